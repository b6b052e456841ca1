// Package ties finds the fields that encoding/json drops because two embedded
// structs promote the same name. The generator describes them, and the runtime
// decodes them, under the names of those structs.
package ties

import (
	"slices"
	"unicode"
)

// A Field is one that a struct declares or promotes.
type Field struct {
	Name string
	// Index leads to it, as in package reflect.
	Index []int
	// Rank is lower for a field that wins a name.
	Rank int
}

// A Group is an embedded struct, and the names that only it can give a value to.
type Group struct {
	Name   string
	Index  []int
	Fields []string
}

// Groups returns the embedded structs with tied fields, in order. nameAt gives the
// Go name of an embedded field. A struct whose own name is taken is left out.
func Groups(fields []Field, nameAt func(index []int) string) []Group {
	byName := map[string][]Field{}
	for _, f := range fields {
		byName[f.Name] = append(byName[f.Name], f)
	}
	var groups []Group
	for _, f := range fields {
		index := tiedIn(f, byName[f.Name])
		if index == nil {
			continue
		}
		name := nameAt(index)
		switch i := slices.IndexFunc(groups, func(g Group) bool { return g.Name == name }); {
		case byName[name] != nil || !isExported(name):
		case i < 0:
			groups = append(groups, Group{name, index, []string{f.Name}})
		case slices.Equal(groups[i].Index, index):
			groups[i].Fields = append(groups[i].Fields, f.Name)
		}
	}
	return groups
}

// tiedIn returns the outermost struct that promotes f and none of the fields that
// it ties with, or nil if it wins or loses its name.
func tiedIn(f Field, namesakes []Field) []int {
	shared := -1
	for _, other := range namesakes {
		if other.Rank < f.Rank {
			return nil
		}
		if other.Rank == f.Rank && !slices.Equal(other.Index, f.Index) {
			common := 0
			for f.Index[common] == other.Index[common] {
				common++
			}
			shared = max(shared, common)
		}
	}
	if shared < 0 || shared+1 == len(f.Index) {
		return nil
	}
	return f.Index[:shared+1]
}

func isExported(name string) bool {
	return unicode.IsUpper([]rune(name)[0])
}
