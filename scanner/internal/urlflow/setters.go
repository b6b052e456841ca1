package urlflow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

// ChangesClient reports whether a method configures a library's HTTP client, as SetHeader
// does: it takes no context, and has no result or assigns to its receiver.
func (a *Analyzer) ChangesClient(method *types.Func, class *types.Named) bool {
	for parameter := range method.Signature().Params().Variables() {
		if parameter.Type().String() == "context.Context" {
			return false
		}
	}
	c := a.start(method, class)
	return c != nil && !a.index.IsOwn(method.Pkg()) && slices.ContainsFunc(c.roots, func(root *function) bool {
		return root != nil && (method.Signature().Results().Len() == 0 || root.assignsToReceiver())
	})
}

func (f *function) assignsToReceiver() bool {
	for _, use := range f.variables[f.Func.Signature().Recv()] {
		for use.ParentEdgeKind() == edge.SelectorExpr_X || use.ParentEdgeKind() == edge.IndexExpr_X {
			use = use.Parent()
		}
		if use.ParentEdgeKind() == edge.AssignStmt_Lhs {
			return true
		}
	}
	return false
}
