package compat

import (
	"maps"
	"reflect"

	"github.com/mcpgraft/mcpgraft/registry"
)

// verdicts says of two definitions of a type whether they, and all that they lead
// to, are equal. Many tools share types, which are then not compared for each.
type verdicts map[pair[registry.Shape]]bool

// isUnchanged reports whether ref has the same structure in both versions, at every depth.
func (c comparer) isUnchanged(ref string) bool {
	// A type may lead back to itself, so those met are only assumed equal until all are.
	assumed := verdicts{}
	var isEqual func(ref string) bool
	isEqual = func(ref string) bool {
		key := pair[registry.Shape]{c.oldTypes[ref], c.types[ref]}
		if verdict, isKnown := c.verdicts[key]; isKnown {
			return verdict
		}
		if assumed[key] {
			return true
		}
		assumed[key] = true
		if key.after == nil || !reflect.DeepEqual(key.before, key.after) || !everyRef(key.after, isEqual) {
			c.verdicts[key] = false
			return false
		}
		return true
	}
	if !isEqual(ref) {
		return false
	}
	maps.Copy(c.verdicts, assumed)
	return true
}

// everyRef reports whether holds is true of each type that s refers to itself.
func everyRef(s *registry.Shape, holds func(ref string) bool) bool {
	if s == nil {
		return true
	}
	for i := range s.Properties {
		if !everyRef(&s.Properties[i].Shape, holds) {
			return false
		}
	}
	return (s.Ref == "" || holds(s.Ref)) && everyRef(s.Items, holds) && everyRef(s.Values, holds)
}
