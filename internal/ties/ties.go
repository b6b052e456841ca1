// Package ties settles which of a struct's fields has each JSON name, for the
// generator and the runtime alike. Where two embedded structs promote the same
// name, encoding/json drops both; we take them under the names of those structs.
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
	// IsTagged is set if its name is from a tag.
	IsTagged bool
}

// rank is lower for the field that wins a name.
func (f Field) rank() int {
	if f.IsTagged {
		return 2 * len(f.Index)
	}
	return 2*len(f.Index) + 1
}

// Winners returns, in their order, the candidates that encoding/json chooses. Of
// those with one name the shallowest wins, then the tagged one; a tie drops them all.
func Winners[T any](candidates []T, field func(T) Field) []T {
	type lead struct{ rank, holders int }
	leads := make(map[string]lead, len(candidates))
	for _, candidate := range candidates {
		f := field(candidate)
		switch best, ok := leads[f.Name]; {
		case !ok || f.rank() < best.rank:
			leads[f.Name] = lead{f.rank(), 1}
		case f.rank() == best.rank:
			leads[f.Name] = lead{best.rank, best.holders + 1}
		}
	}
	return slices.DeleteFunc(candidates, func(candidate T) bool {
		f := field(candidate)
		return leads[f.Name] != lead{f.rank(), 1}
	})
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
		if other.rank() < f.rank() {
			return nil
		}
		if other.rank() == f.rank() && !slices.Equal(other.Index, f.Index) {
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
