package scanner

import (
	"go/types"
	"slices"

	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
	"github.com/mcpgraft/mcpgraft/scanner/internal/shapes"
)

// A parameter is one of a Go signature, with where its value comes from.
type parameter struct {
	*types.Var
	role registry.Role
}

// parametersOf gives a role to each parameter that a call fills.
func (s *scan) parametersOf(f *declaration) []parameter {
	signature := f.Signature()
	parameters := make([]parameter, f.arity())
	for i := range parameters {
		p := parameter{Var: signature.Params().At(i), role: registry.RoleValue}
		switch isVariadic := signature.Variadic() && i == signature.Params().Len()-1; {
		case i == 0 && isContext(p.Type()):
			p.role = registry.RoleContext
		case isNamed(shapes.Deref(p.Type()), sdkPath, "ServerRequest"):
			p.role = registry.RoleRequest
		case isVariadic && holdsOptions(p.Var):
			p.role = registry.RoleOptions
		case isVariadic:
			p.role = registry.RoleVariadic
		}
		parameters[i] = p
	}
	return parameters
}

// arity returns how many parameters a call fills: all but a variadic one that a
// directive omits.
func (f *declaration) arity() int {
	params := f.Signature().Params()
	if f.Signature().Variadic() && slices.ContainsFunc(f.params, func(d *directive.Directive) bool {
		return d.Flag("omit") && d.Argument == params.At(params.Len()-1).Name()
	}) {
		return params.Len() - 1
	}
	return params.Len()
}

func holdsOptions(variadic *types.Var) bool {
	switch item := variadic.Type().(*types.Slice).Elem().Underlying().(type) {
	case *types.Signature:
		return true
	case *types.Interface:
		return item.NumMethods() > 0
	}
	return false
}

// leadingContext returns the argument for a signature's context, if it has one.
func leadingContext(signature *types.Signature) []registry.Argument {
	if signature.Params().Len() > 0 && isContext(signature.Params().At(0).Type()) {
		return []registry.Argument{{Role: registry.RoleContext}}
	}
	return nil
}

// splitError returns a signature's results without a last one of type error.
func splitError(signature *types.Signature) (results []types.Type, returnsError bool) {
	for result := range signature.Results().Variables() {
		results = append(results, result.Type())
	}
	if last := len(results) - 1; last >= 0 && types.Identical(results[last], errorType) {
		return results[:last], true
	}
	return results, false
}

var errorType = types.Universe.Lookup("error").Type()

func isContext(t types.Type) bool {
	return isNamed(t, "context", "Context")
}

func isNamed(t types.Type, path, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && shapes.FullName(named.Obj()) == path+"."+name
}
