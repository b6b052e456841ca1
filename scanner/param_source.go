package scanner

import (
	"errors"
	"go/types"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
)

// A parameter that no caller gives is another instance, or is pinned to a
// variable, a header or a claim.

// asInstance returns the argument of a parameter that is an instance. For a
// constructor it does not yet say which, as not all are known.
func (s *scan) asInstance(f *declaration, p parameter, feature *directive.Directive) (_ registry.Argument, isInstance bool) {
	isFlagged := slices.ContainsFunc(f.params, func(d *directive.Directive) bool { return d.Flag("instance") && s.pathOf(f, d) == p.name })
	if p.role != registry.RoleValue || isContext(p.Type()) || !isFlagged && s.isPinned(f, p.name) {
		return registry.Argument{}, false
	}
	shape, isJSON := registry.Shape{}, false
	if !isFlagged && (feature.Spec.Name != directive.Instance || feature.Has("key")) {
		described, faults := s.inputs.Describe(p.Type(), p.name)
		shape, isJSON = described, len(faults) == 0
	}
	if feature.Spec.Name == directive.Instance {
		return registry.Argument{Name: p.name, Role: registry.RoleInstance}, !isJSON || !isKey(p.Type(), shape)
	}
	if isJSON || !isFlagged && !s.looksLikeInstance(p.Type()) {
		return registry.Argument{}, false
	}
	in, err := s.provide(p.Type())
	switch {
	case err == nil:
		// In a.Merge(b), b is some other one than a.
		return instanceArgument(p, in), isFlagged || f.class == nil || in != s.instanceOf(f.class)
	case errors.Is(err, errNoProvider) && !isFlagged:
		return registry.Argument{}, false
	}
	s.problems.Addf(s.placeOf(f, p.Var), "%s", explainUnmet(f, p, err))
	return registry.Argument{}, true
}

// looksLikeInstance tells a client or a store from an argument that has one field
// which JSON cannot carry. That must be an error, not a default value.
func (s *scan) looksLikeInstance(t types.Type) bool {
	in := s.instanceOf(t)
	return in != nil && (in.isDeclared() || types.IsInterface(t) || s.inputs.IsOpaque(in.class))
}

// isOnInstance reports whether a //mcp:param is about an instance, and if so checks it.
func (s *scan) isOnInstance(f *declaration, arguments []registry.Argument, d *directive.Directive) bool {
	name, _, _ := strings.Cut(s.pathOf(f, d), ".")
	isInstance := slices.ContainsFunc(arguments, func(a registry.Argument) bool { return a.Role == registry.RoleInstance && a.Name == name })
	switch {
	case !isInstance && d.Flag("instance"):
		s.problems.Addf(d.At("instance"), "%s has no parameter %q that could be an instance", f.Name(), d.Argument)
	case !isInstance:
		return false
	case !d.Flag("instance") || len(d.Keys()) > 1:
		s.reportIdleParam(f, d)
	}
	return true
}

func (s *scan) reportIdleParam(f *declaration, d *directive.Directive) {
	s.problems.Addf(d.Position, "no caller gives %s to %s, so its keys would do nothing; add env=…, or remove them", d.Argument, f.Name())
}

func hasSource(d *directive.Directive) bool {
	return d.Has("env") || d.Has("header") || d.Has("claim")
}

// isPinned reports whether a directive gives a source to a parameter or to a field of it.
func (s *scan) isPinned(f *declaration, name string) bool {
	return slices.ContainsFunc(f.params, func(d *directive.Directive) bool {
		first, _, _ := strings.Cut(s.pathOf(f, d), ".")
		return hasSource(d) && first == name
	})
}

// pinsOf returns the sources that directives give to params.
func (s *scan) pinsOf(f *declaration, params []registry.Param) (pins []registry.Pin) {
	for _, d := range f.params {
		source := registry.Source{Env: d.Text("env"), Header: d.Text("header"), Claim: d.Text("claim"), Secret: d.Choice("secret")}
		if key, fault := source.Fault(d.Argument); fault != "" {
			s.problems.Addf(d.At(key), "%s", fault)
			continue
		}
		if !hasSource(d) {
			continue
		}
		param, property, err := s.findProperty(params, s.pathOf(f, d))
		if err != nil {
			continue // It was reported when the directive was applied.
		}
		pin := registry.Pin{Path: pathTo(&param.Property, property), Source: source, Optional: d.Flag("optional") || d.Has("default"), Position: d.Position}
		if pin.Path == nil {
			s.problems.Addf(d.Position, "%s is within a list or a map, which only a caller can fill; pin all of it", d.Argument)
		}
		pins = append(pins, pin)
	}
	return pins
}

// pathTo returns the names that lead through objects to a property, or nil.
func pathTo(from, to *registry.Property) []string {
	if from == to {
		return []string{from.Name}
	}
	for i := range from.Properties {
		if rest := pathTo(&from.Properties[i], to); rest != nil {
			return append([]string{from.Name}, rest...)
		}
	}
	return nil
}
