package scanner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/schematag"
	"github.com/mcpgraft/mcpgraft/internal/suggest"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
	"github.com/mcpgraft/mcpgraft/scanner/internal/shapes"
)

func (s *scan) applyParamDirective(f *declaration, params []registry.Param, d *directive.Directive) {
	param, property, err := s.findProperty(params, s.pathOf(f, d))
	if err != nil {
		s.problems.Addf(d.Position, "%s%v", f.Name(), err)
		return
	}
	if isNested := property != &param.Property; isNested && d.Has("name") {
		s.problems.Addf(d.Position, "%s: name is for an argument, and %s is a field within one; to make it an argument, use a profile", f.Name(), d.Argument)
		return
	}
	if d.Has("name") && d.Text("name") != param.Name {
		if param.GoType == nil {
			s.problems.Addf(d.At("name"), "generated code cannot set the field %s by itself; rename it with its json tag", d.Argument)
		}
		param.Name, param.Renamed = d.Text("name"), param.Field != nil
	}
	if d.Has("optional") {
		property.Required = !d.Flag("optional")
	}
	if d.Flag("text") {
		err = shapes.AsText(&property.Shape)
	} else if d.Has("type") {
		err = shapes.NarrowOpen(&property.Shape, d.Text("type"))
	}
	if err == nil {
		err = s.inputs.Apply(property, settingsOf(d))
	}
	if err != nil {
		s.problems.Addf(d.Position, "%s: %s: %v", f.Name(), d.Argument, err)
	} else if d.Has("default") {
		s.keepDefault(params, s.pathOf(f, d))
	}
}

// keepDefault has a field's default hold even if the objects around it are left out.
func (s *scan) keepDefault(params []registry.Param, path string) {
	for end := strings.LastIndex(path, "."); end > 0; end = strings.LastIndex(path[:end], ".") {
		if _, parent, err := s.findProperty(params, path[:end]); err == nil && parent.Default == nil {
			isNullable := parent.Nullable
			parent.Nullable = false
			s.inputs.Types.Relax(parent)
			parent.Nullable = isNullable
		}
	}
}

// pathOf returns what a //mcp:param names, with a parameter's name for its position.
func (s *scan) pathOf(f *declaration, d *directive.Directive) string {
	first, _, _ := strings.Cut(d.Argument, ".")
	for _, p := range s.parametersOf(f) {
		if p.role != registry.RoleContext && first == fmt.Sprint(p.position) {
			return p.name + strings.TrimPrefix(d.Argument, first)
		}
	}
	return d.Argument
}

// findProperty follows a dotted path to a property, and returns it with the
// argument that holds it. Its error completes the function's name.
func (s *scan) findProperty(params []registry.Param, path string) (*registry.Param, *registry.Property, error) {
	if i := slices.IndexFunc(params, func(p registry.Param) bool { return p.Name == path && strings.Contains(path, ".") }); i >= 0 {
		return &params[i], &params[i].Property, nil
	}
	steps := strings.Split(path, ".")
	if len(params) > 0 && params[0].Field != nil && params[0].TargetParam == steps[0] && len(steps) > 1 {
		steps = steps[1:] // the fields of this struct are the arguments
	}
	properties := make([]*registry.Property, len(params))
	for i := range params {
		properties[i] = &params[i].Property
	}
	i, steps := shapes.FindField(properties, steps)
	if direct := slices.IndexFunc(params, func(p registry.Param) bool {
		return p.Field == nil && p.TargetParam == strings.Split(path, ".")[0] && p.GoType != nil
	}); direct >= 0 {
		i, steps = direct, strings.Split(path, ".")[1:]
	}
	if i < 0 {
		return nil, nil, unknownParam(params, steps[0])
	}
	property, err := s.inputs.Descend(&params[i].Property, steps)
	if err != nil {
		err = fmt.Errorf(": %s: %w", path, err)
	}
	return &params[i], property, err
}

func unknownParam(params []registry.Param, name string) error {
	var names []string
	for _, param := range params {
		if param.TargetParam == name {
			return fmt.Errorf(": the fields of %s are the arguments, so name one of them; or add name=… to keep it one argument", name)
		}
		names = append(names, goName(param))
	}
	return fmt.Errorf(" has no parameter %q%s", name, suggest.Hint(name, names))
}

// settingsOf returns the keys of a //mcp:param that are schema keywords.
func settingsOf(d *directive.Directive) schematag.Settings {
	settings := schematag.Settings{}
	for _, key := range d.Spec.Keys {
		switch {
		case !d.Has(key.Name) || !shapes.IsKeyword(key.Name):
		case key.Kind == directive.List:
			settings[key.Name] = d.List(key.Name)
		default:
			settings[key.Name] = []string{d.Text(key.Name)}
		}
	}
	return settings
}
