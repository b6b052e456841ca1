package profile

import (
	"maps"
	"slices"

	"github.com/mcpgraft/mcpgraft/registry"
)

// checkRecursion refuses a restriction in a type that holds itself, as a filter
// does that has a list of alternatives: callers could escape it one level down.
// restricted has the objects on the way to this one that hold a restriction.
func (r *resolver) checkRecursion(it *item, object registry.Shape, e *Edit, prefix string, restricted []registry.Shape) {
	if e.holdsLimits() {
		restricted = append(slices.Clip(restricted), object)
	}
	isRestricted := func(s *registry.Shape) bool {
		return slices.ContainsFunc(restricted, func(holder registry.Shape) bool { return haveSameFields(holder, *s) })
	}
	for _, p := range object.Properties {
		child, expanded := e.Field(p.Name), it.registry.Types.Expand(p.Shape)
		within := registry.Types{}
		within.Collect(it.registry.Types, &p.Shape)
		switch isDecided := child.enabled() != nil; {
		case child.isPinned() || (isDecided && !child.holdsLimits()):
		case child.HasFields() && (isDecided || !isRestricted(&expanded)):
			r.checkRecursion(it, expanded, child, prefix+p.Name+".", restricted)
		case slices.ContainsFunc(slices.Collect(maps.Values(within)), isRestricted):
			r.breaches.Addf(it.at, `callers of %s could escape its restrictions inside %s, which holds the same type`, it.name, prefix+p.Name).
				Advise(HoldsItself, `in the tool's properties, give %q {"enabled": false} to leave it out, or {"enabled": true} to allow that`, prefix+p.Name)
		}
	}
}

// haveSameFields compares structs by their Go fields, since one that is spread
// over the arguments has no name in the registry.
func haveSameFields(a, b registry.Shape) bool {
	fields := func(s registry.Shape) (all []registry.Step) {
		for _, p := range s.Properties {
			all = append(all, p.Field...)
		}
		return all
	}
	return fields(a) != nil && slices.Equal(fields(a), fields(b))
}

// holdsLimits reports whether the values of any field within a property are limited.
func (e *Edit) holdsLimits() bool {
	return e.has(func(field *Edit) bool { return field != e && field.limitsValues() })
}
