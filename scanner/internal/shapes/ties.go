package shapes

import (
	"go/types"
	"slices"

	"github.com/mcpgraft/mcpgraft/internal/ties"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
)

// tiedProperties returns a property for each embedded struct that promotes a name
// which another does too. It has just those fields, which would otherwise be lost.
func (d *Describer) tiedProperties(t types.Type, at site) (properties []registry.Property) {
	candidates := candidateFields(t)
	fields := make([]ties.Field, len(candidates))
	for i, f := range candidates {
		fields[i] = f.claim()
	}
	// embeddedAt returns the embedded struct at an index, as a field of t.
	embeddedAt := func(index []int) field {
		within := candidates[slices.IndexFunc(candidates, func(f field) bool { return len(f.index) > len(index) && slices.Equal(f.index[:len(index)], index) })]
		return field{Var: within.embedded[len(index)-1], embedded: within.embedded[:len(index)-1], hidden: within.hidden}
	}
	for _, group := range ties.Groups(fields, func(index []int) string { return embeddedAt(index).Name() }) {
		embedded := embeddedAt(group.Index)
		inner := slices.DeleteFunc(jsonFields(embedded.Type()), func(f field) bool {
			return !slices.Contains(group.Fields, f.name) || f.hidden || isNoArgument(f.tag)
		})
		if embedded.hidden || len(inner) == 0 {
			continue
		}
		p := registry.Property{Name: group.Name, Field: selectors(t, embedded)}
		p.Shape = registry.Shape{Type: registry.TypeObject, Nullable: gotypes.IsPointer(embedded.Type()), Properties: d.properties(gotypes.Deref(embedded.Type()), inner, at.within("."+group.Name))}
		if p.Field != nil {
			p.GoType, _ = GoType(embedded.Type())
		}
		properties = append(properties, p)
	}
	return properties
}
