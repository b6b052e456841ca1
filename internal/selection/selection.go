// Package selection says which parts of a result are sent. The generator applies
// a selection to shapes and the runtime to values, by the same steps.
package selection

import (
	"slices"

	"github.com/mcpgraft/mcpgraft/internal/dotted"
)

// All stands for every path in Reveal.
const All = "*"

// A Selection is a tree of JSON names, written as its dotted paths. A path to an
// object stands for all of it. The zero Selection sends all but credentials.
//
// A name may itself hold dots, so a path is split only by [Selection.Member].
type Selection struct {
	// Fields are all that is sent, unless it is nil. Empty, it sends nothing.
	Fields []string `json:"fields,omitzero"`
	// Omit is never sent.
	Omit []string `json:"omit,omitempty"`
	// Reveal is sent as it is, although it looks like a credential.
	Reveal []string `json:"reveal,omitempty"`
}

// IsZero reports whether s says nothing.
func (s Selection) IsZero() bool { return s.Fields == nil && len(s.Omit) == 0 && len(s.Reveal) == 0 }

// RevealsAll reports whether credentials are sent here, and at every depth below.
func (s Selection) RevealsAll() bool { return slices.Contains(s.Reveal, All) }

// Member returns the selection inside the member of an object that has this
// name, and whether it is sent at all. Lists and pointers take no step, and nor
// does a map of structs.
func (s Selection) Member(name string) (inner Selection, isSent bool) {
	if slices.Contains(s.Omit, name) {
		return inner, false
	}
	if s.Fields != nil && !slices.Contains(s.Fields, name) {
		if inner.Fields = below(s.Fields, name); inner.Fields == nil {
			return inner, false
		}
	}
	inner.Omit, inner.Reveal = below(s.Omit, name), below(s.Reveal, name)
	if s.RevealsAll() || slices.Contains(s.Reveal, name) {
		inner.Reveal = []string{All}
	}
	return inner, true
}

func below(paths []string, name string) (rests []string) {
	for _, path := range paths {
		if rest, ok := dotted.Below(path, name); ok {
			rests = append(rests, rest)
		}
	}
	return rests
}

// Narrow returns the intersection: it sends only what both send, and reveals
// what either does. Its paths are sorted, and none lies inside another.
func (s Selection) Narrow(other Selection) Selection {
	both := Selection{Omit: outermost(slices.Concat(s.Omit, other.Omit)), Reveal: outermost(slices.Concat(s.Reveal, other.Reveal))}
	if both.RevealsAll() {
		both.Reveal = []string{All}
	}
	if s.Fields != nil || other.Fields != nil {
		both.Fields = append([]string{}, outermost(slices.Concat(within(s.Fields, other.Fields), within(other.Fields, s.Fields)))...)
	}
	return both
}

// within returns the paths that fields keep whole.
func within(paths, fields []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return fields != nil && !dotted.Covers(fields, path)
	})
}

func outermost(paths []string) (kept []string) {
	slices.Sort(paths)
	for _, path := range paths {
		if !dotted.Covers(kept, path) {
			kept = append(kept, path)
		}
	}
	return kept
}

// Names returns each name for which [Selection.Member] may answer otherwise than
// for all the rest. It may repeat one.
func (s Selection) Names() (names []string) {
	for _, path := range slices.Concat(s.Fields, s.Omit, s.Reveal) {
		for i := range len(path) {
			if path[i] == '.' {
				names = append(names, path[:i])
			}
		}
		names = append(names, path)
	}
	return names
}
