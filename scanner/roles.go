package scanner

import (
	"go/types"
	"slices"
	"strconv"

	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
)

// A parameter is one of a Go signature, with where its value comes from.
type parameter struct {
	*types.Var
	role registry.Role
	// position counts from 1, after the context.
	position int
	// name is unique in the signature. If isUnnamed, it is made of the position.
	name      string
	isUnnamed bool
}

const unnamedPrefix = "arg"

// parametersOf gives a role to each parameter that a call fills.
func (s *scan) parametersOf(f *declaration) []parameter {
	signature := f.Signature()
	parameters := make([]parameter, f.arity())
	for i := range parameters {
		p := parameter{Var: signature.Params().At(i), role: registry.RoleValue, position: i + 1 - len(leadingContext(signature))}
		if p.name = p.Name(); p.name == "" && p.position > 0 {
			if implementation := s.soleImplementation(f); implementation != nil {
				p.name = implementation.Signature().Params().At(i).Name()
			}
		}
		if p.isUnnamed = p.name == "" || p.name == "_"; p.isUnnamed {
			p.name = unnamedPrefix + strconv.Itoa(p.position)
		}
		switch isVariadic := signature.Variadic() && i == signature.Params().Len()-1; {
		case i == 0 && isContext(p.Type()):
			p.role = registry.RoleContext
		case gotypes.Is(gotypes.Deref(p.Type()), sdkPath, "ServerRequest"):
			p.role = registry.RoleRequest
		case isVariadic && s.holdsOptions(p.Var):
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
	if slices.ContainsFunc(f.params, f.omitsVariadic) {
		return f.Signature().Params().Len() - 1
	}
	return f.Signature().Params().Len()
}

func (f *declaration) omitsVariadic(d *directive.Directive) bool {
	params := f.Signature().Params()
	return f.Signature().Variadic() && d.Flag("omit") && d.Argument == params.At(params.Len()-1).Name()
}

// holdsOptions reports whether a variadic parameter's items are functions,
// interfaces with methods, or structs that hide their fields.
func (s *scan) holdsOptions(variadic *types.Var) bool {
	item := gotypes.Deref(variadic.Type().(*types.Slice).Elem())
	switch underlying := item.Underlying().(type) {
	case *types.Signature:
		return true
	case *types.Interface:
		return underlying.NumMethods() > 0
	}
	return s.inputs.IsOpaque(item)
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

func isAny(t types.Type) bool {
	methods, isInterface := types.Unalias(t).(*types.Interface)
	return isInterface && methods.Empty()
}

func isContext(t types.Type) bool {
	return gotypes.Is(t, "context", "Context")
}
