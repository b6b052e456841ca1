package shapes

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
)

// streamMethods mark a value that is used up by reading it, and so has no JSON.
var streamMethods = []string{"Recv", "RecvMsg", "Receive", "Next", "Close"}

// anything describes an interface, whose JSON is that of the value that it holds.
func (d *Describer) anything(t types.Type, methods *types.Interface, at site) registry.Shape {
	has := func(name string) bool { return gotypes.HasMethod(t, name) }
	switch {
	case methods.NumMethods() == 0:
	case d.direction == Input:
		return at.refuse(fmt.Sprintf("is the interface %s, which JSON cannot fill", gotypes.Display(t)), usualAdvice)
	case has("MarshalJSON") || has("MarshalJSONTo") || has("MarshalText"):
	case has("Error") || has("Read"):
		return at.refuse(fmt.Sprintf("is the interface %s, which JSON would write as {}", gotypes.Display(t)), "return its text instead")
	case slices.ContainsFunc(streamMethods, has):
		return at.refuse(fmt.Sprintf("is the stream %s, which JSON cannot carry", gotypes.Display(t)), "return a slice of its items instead")
	case !d.hasJSONImplementation(t, methods):
		return at.refuse(fmt.Sprintf("is the interface %s, and no type that is known to implement it has a JSON form", gotypes.Display(t)),
			"return a concrete type or any, or state the form with //mcp:schema type=…")
	}
	return registry.Shape{}
}

// hasJSONImplementation reports whether a type that JSON can carry implements an
// interface, in the interface's own package or in the user's modules.
func (d *Describer) hasJSONImplementation(t types.Type, methods *types.Interface) bool {
	var home *types.Package
	if named, isNamed := t.(*types.Named); isNamed {
		home = named.Obj().Pkg()
	}
	return slices.ContainsFunc(d.index.Implementations(methods, home), func(candidate *types.Named) bool {
		switch candidate.Underlying().(type) {
		case *types.Signature, *types.Chan:
			return false
		}
		return !d.IsOpaque(candidate)
	})
}
