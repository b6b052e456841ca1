package registry

import (
	"iter"

	"github.com/mcpgraft/mcpgraft/internal/dotted"
)

// The suffixes of the paths of an array's items and a map's values.
const (
	ItemsSuffix  = "[]"
	ValuesSuffix = ".*"
)

// Within yields each value inside root with its path, such as filter.tags[], the
// shallowest first. A named type is entered once. Items and a map's values have no Name.
func (t Types) Within(root Shape) iter.Seq2[string, Property] {
	type place struct {
		path string
		Property
	}
	return func(yield func(string, Property) bool) {
		queue, entered := []place{{Property: Property{Shape: root}}}, map[string]bool{}
		for i := 0; i < len(queue); i++ {
			at := queue[i]
			if i > 0 && !yield(at.path, at.Property) {
				return
			}
			if at.Ref != "" && entered[at.Ref] {
				continue
			}
			entered[at.Ref] = true
			s := t.Expand(at.Shape)
			if s.Items != nil {
				queue = append(queue, place{at.path + ItemsSuffix, Property{Shape: *s.Items}})
			}
			if s.Values != nil {
				queue = append(queue, place{at.path + ValuesSuffix, Property{Shape: *s.Values}})
			}
			for _, p := range s.Properties {
				queue = append(queue, place{dotted.Join(at.path, p.Name), p})
			}
		}
	}
}
