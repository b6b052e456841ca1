package registry

import (
	"cmp"

	"github.com/go-json-experiment/json/jsontext"
)

// Types holds the shapes that others refer to, by full name.
type Types map[string]*Shape

// Expand returns s with the structure that it refers to in place, and shared.
func (t Types) Expand(s Shape) Shape {
	if named := t[s.Ref]; named != nil {
		s.Ref = ""
		s.Description = cmp.Or(s.Description, named.Description)
		s.Items, s.Keys, s.Values, s.Properties = named.Items, named.Keys, named.Values, named.Properties
		s.Withheld = named.Withheld
	}
	return s
}

// Collect copies into t the entries of from that s leads to.
func (t Types) Collect(from Types, s *Shape) {
	if s == nil {
		return
	}
	if s.Ref != "" && t[s.Ref] == nil {
		t[s.Ref] = from[s.Ref]
		t.Collect(from, from[s.Ref])
	}
	t.Collect(from, s.Items)
	t.Collect(from, s.Values)
	for i := range s.Properties {
		t.Collect(from, &s.Properties[i].Shape)
	}
}

// Relax makes a property optional where it has a default, and gives an optional
// struct the empty default, so that leaving it out still applies its fields' own.
func (t Types) Relax(p *Property) {
	if p.Default != nil {
		p.Required = false
		return
	}
	expanded := t.Expand(p.Shape)
	if p.Required || p.Nullable || !expanded.IsStruct() {
		return
	}
	hasDefaults := false
	for _, field := range expanded.Properties {
		if field.Required {
			return
		}
		hasDefaults = hasDefaults || field.Default != nil
	}
	if hasDefaults {
		p.Default = jsontext.Value("{}")
	}
}
