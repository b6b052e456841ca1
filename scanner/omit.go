package scanner

import (
	"go/types"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/internal/dotted"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
	"github.com/mcpgraft/mcpgraft/scanner/internal/shapes"
)

// shapeOf describes a parameter or a result, and reports whether JSON can carry
// all of it that is not omitted.
func (s *scan) shapeOf(f *declaration, describer *shapes.Describer, t types.Type, name string, at diag.Position) (registry.Shape, bool) {
	shape, faults := describer.Describe(t, name)
	before := len(s.problems)
	for _, fault := range faults {
		path := strings.ReplaceAll(fault.Path, "[]", "")
		isField := describer == s.inputs && strings.Contains(path, ".")
		// The usual advice is to change the type, which the user of a library cannot.
		switch {
		case fault.At != nil:
			s.problems.Addf(*fault.At, "%s", fault.Cause)
			continue
		case isField && s.omits(f, path):
			continue
		case isField && f.isGrafted:
			fault.Advice = "to leave it unset, write //mcp:param " + path + " omit" + f.howToAnnotate()
		case f.isGrafted:
			fault.Advice = "annotate a function of your own that calls it"
		}
		s.problems.Addf(at, "%s: %s %s", f.Name(), fault.Path, strings.TrimSuffix(fault.Cause+"; "+fault.Advice, "; "))
	}
	return shape, len(s.problems) == before
}

// omits reports whether a directive omits the field at a path, or one that holds it.
func (s *scan) omits(f *declaration, path string) bool {
	_, inStruct, _ := strings.Cut(path, ".")
	return slices.ContainsFunc(f.params, func(d *directive.Directive) bool {
		omitted := s.pathOf(f, d)
		return d.Flag("omit") && (dotted.IsWithin(path, omitted) || dotted.IsWithin(inStruct, omitted))
	})
}

// omit returns the arguments without the field that a directive omits. A variadic
// parameter that it omits was never among them.
func (s *scan) omit(f *declaration, params []registry.Param, d *directive.Directive) []registry.Param {
	if len(d.Keys()) > 1 {
		s.problems.Addf(d.Position, "%s is omitted, so its other keys would do nothing; remove them", d.Argument)
	}
	if f.omitsVariadic(d) {
		return params
	}
	path := s.pathOf(f, d)
	param, field, err := s.findProperty(params, path)
	switch {
	case err != nil:
		s.problems.Addf(d.Position, "%s%v", f.Name(), err)
	case field != &param.Property:
		shapes.Remove(&param.Shape, field)
	case param.Field != nil:
		name := param.Name
		return slices.DeleteFunc(params, func(p registry.Param) bool { return p.Name == name })
	default:
		s.problems.Addf(d.At("omit"), "%s: omit is for a field or a variadic parameter; to hide %s, make it internal in a profile", f.Name(), d.Argument)
	}
	return params
}
