package scanner

import (
	"go/types"
	"slices"

	"github.com/mcpgraft/mcpgraft/internal/suggest"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
	"github.com/mcpgraft/mcpgraft/scanner/internal/shapes"
)

// requests has, for each feature, the name of the SDK's request and of the
// parameters that it is generic in.
var requests = map[string]struct{ name, params string }{
	directive.Service:  {"CallToolRequest", "CallToolParamsRaw"},
	directive.Resource: {"ReadResourceRequest", "ReadResourceParams"},
	directive.Prompt:   {"GetPromptRequest", "GetPromptParams"},
}

// parameters returns a function's Go arguments and the properties that feed them.
func (s *scan) parameters(f *declaration, feature *directive.Directive) ([]registry.Argument, []registry.Param) {
	before := len(s.problems)
	var arguments []registry.Argument
	var params []registry.Param
	for _, p := range s.parametersOf(f) {
		switch p.role {
		case registry.RoleContext:
			arguments = append(arguments, registry.Argument{Role: p.role})
		case registry.RoleRequest:
			arguments = append(arguments, s.request(f, p.Var, feature))
		case registry.RoleOptions:
			s.problems.Addf(s.placeOf(f, p.Var), "%s: %s holds funcs or interfaces, which JSON cannot fill; to pass none, add //mcp:param %[2]s omit", f.Name(), p.Name())
		default:
			param := s.param(f, p.Var)
			param.Required = param.Required && p.role != registry.RoleVariadic
			arguments, params = append(arguments, registry.Argument{Name: p.Name(), Role: p.role, Type: param.GoType}), append(params, param)
		}
	}
	if len(s.problems) > before {
		return arguments, nil
	}
	if len(params) == 1 && s.spreads(f, params[0]) {
		whole := params[0]
		arguments[slices.IndexFunc(arguments, func(a registry.Argument) bool { return a.Role == registry.RoleValue })].Role = registry.RoleFields
		fields := s.inputs.Types.Expand(whole.Shape).Properties
		params = make([]registry.Param, len(fields))
		for i, field := range fields {
			params[i] = registry.Param{Property: field, TargetParam: whole.TargetParam}
		}
	}
	for _, d := range f.params {
		s.applyParamDirective(f, params, d)
	}
	for i := range params {
		s.inputs.Types.Relax(&params[i].Property)
		s.checkParamName(f, params[i])
	}
	return arguments, params
}

// spreads reports whether a function's only parameter gives its fields as the
// properties. A struct does, unless a directive gives it a name of its own.
func (s *scan) spreads(f *declaration, only registry.Param) bool {
	hasOwnName := slices.ContainsFunc(f.params, func(d *directive.Directive) bool { return d.Argument == only.TargetParam && d.Has("name") })
	return !hasOwnName && only.HasSelectableFields() && new(s.inputs.Types.Expand(only.Shape)).IsStruct()
}

func (s *scan) request(f *declaration, variable *types.Var, feature *directive.Directive) registry.Argument {
	want := requests[feature.Spec.Name]
	params := shapes.Deref(variable.Type()).(*types.Named).TypeArgs().At(0)
	if !shapes.IsPointer(variable.Type()) || !isNamed(shapes.Deref(params), sdkPath, want.params) {
		s.problems.Addf(s.placeOf(f, variable), "%s: under %s, the request is a *mcp.%s", f.Name(), feature, want.name)
	}
	request := &registry.GoType{Path: sdkPath, Package: "mcp", Name: want.name}
	return registry.Argument{Name: variable.Name(), Role: registry.RoleRequest, Type: &registry.GoType{Kind: registry.Pointer, Elem: request}}
}

func (s *scan) param(f *declaration, variable *types.Var) registry.Param {
	at := s.placeOf(f, variable)
	param := registry.Param{TargetParam: variable.Name(), Property: registry.Property{Name: registry.SnakeCase(variable.Name())}}
	if isNamed(variable.Type(), "context", "Context") {
		s.problems.Addf(at, "%s: the context must be the first parameter", f.Name())
		return param
	}
	var ok bool
	if param.Shape, ok = s.inputs.Describe(variable.Type(), f.Name()+": "+variable.Name(), at, &s.problems); !ok {
		return param
	}
	var err error
	if param.GoType, err = shapes.GoType(variable.Type()); err != nil {
		s.problems.Addf(at, "%s: %s: %v", f.Name(), variable.Name(), err)
	}
	param.Required = !param.Nullable && !shapes.IsSQLNull(variable.Type())
	param.TakesNull = s.inputs.TakesNull(variable.Type())
	return param
}

func (s *scan) checkParamName(f *declaration, param registry.Param) {
	at := f.at
	if param.Name == "" {
		s.problems.Addf(at, "%s: its %s parameter has no name, and a model needs one; name it", f.Name(), param.GoType)
	} else if err := registry.CheckPropertyName(param.Name); err != nil {
		s.problems.Addf(at, "%s: %v; give it another with //mcp:param %s name=…", f.Name(), err, goName(param))
	}
}

// goName returns the name of the Go parameter or field that a property feeds.
func goName(param registry.Param) string {
	if param.Field != nil {
		return param.Field[len(param.Field)-1].Name
	}
	return param.TargetParam
}

func (s *scan) applyParamDirective(f *declaration, params []registry.Param, d *directive.Directive) {
	if d.Flag("omit") {
		if all := f.Signature().Params(); f.arity() == all.Len() || d.Argument != all.At(f.arity()).Name() {
			s.problems.Addf(d.At("omit"), "%s has no variadic parameter %q to omit; to hide another argument, make it internal in a profile", f.Name(), d.Argument)
		} else if len(d.Keys()) > 1 {
			s.problems.Addf(d.Position, "%s is omitted, so its other keys would do nothing; remove them", d.Argument)
		}
		return
	}
	i := slices.IndexFunc(params, func(p registry.Param) bool { return goName(p) == d.Argument })
	if i < 0 {
		i = slices.IndexFunc(params, func(p registry.Param) bool { return p.Name == d.Argument })
	}
	if i < 0 {
		s.reportUnknownParam(f, params, d)
		return
	}
	param := &params[i]
	if d.Has("name") && d.Text("name") != param.Name {
		if param.GoType == nil {
			s.problems.Addf(d.At("name"), "generated code cannot set the field %s by itself; rename it with its json tag", d.Argument)
		}
		param.Name, param.Renamed = d.Text("name"), param.Field != nil
	}
	if d.Has("optional") {
		param.Required = !d.Flag("optional")
	}
	settings := shapes.Settings{}
	for _, key := range d.Spec.Keys {
		switch {
		case !d.Has(key.Name) || key.Name == "name" || key.Kind == directive.Flag:
		case key.Kind == directive.List:
			settings[key.Name] = d.List(key.Name)
		default:
			settings[key.Name] = []string{d.Text(key.Name)}
		}
	}
	if err := s.inputs.Apply(&param.Property, settings); err != nil {
		s.problems.Addf(d.Position, "%s: %s: %v", f.Name(), d.Argument, err)
	}
}

func (s *scan) reportUnknownParam(f *declaration, params []registry.Param, d *directive.Directive) {
	var names []string
	for _, param := range params {
		if param.TargetParam == d.Argument {
			s.problems.Addf(d.Position, "%s: the fields of %s are the arguments, so name one of them; or add name=… to keep it one argument", f.Name(), d.Argument)
			return
		}
		names = append(names, goName(param))
	}
	s.problems.Addf(d.Position, "%s has no parameter %q%s", f.Name(), d.Argument, suggest.Hint(d.Argument, names))
}
