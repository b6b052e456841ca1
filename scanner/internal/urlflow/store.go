package urlflow

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// storeEach follows the string into the target of one of several values, or into
// every target of a call with several results.
func storeEach[T ast.Expr](t *trace, f *function, targets []T, values, index int, after token.Pos, s state, from *frame) {
	if values == len(targets) {
		targets = targets[index : index+1]
	}
	for _, target := range targets {
		t.store(f, target, after, s, from)
	}
}

// store follows the string into what an assignment sets. A list or a map stands
// for all that it holds.
func (t *trace) store(f *function, target ast.Expr, after token.Pos, s state, from *frame) {
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		t.variable(f, f.Info.ObjectOf(target), after, s, from)
	case *ast.StarExpr:
		t.store(f, target.X, after, s, from)
	case *ast.UnaryExpr:
		t.store(f, target.X, after, s, from)
	case *ast.IndexExpr:
		if !encodes(f.Info.TypeOf(target.X)) {
			t.store(f, target.X, after, s, from)
		}
	case *ast.SelectorExpr:
		if field, isVar := f.Info.Uses[target.Sel].(*types.Var); isVar && field.IsField() {
			t.field(field, s)
		} else {
			t.lose(s)
		}
	}
}

// encodes reports whether a map escapes what it is given, or keeps it out of the URL.
func encodes(t types.Type) bool {
	return t != nil && (t.String() == "net/url.Values" || t.String() == "net/http.Header")
}

// variable follows the string to each use of a variable that holds it from a
// position on, until the function's top level gives the variable another value.
func (t *trace) variable(f *function, variable types.Object, after token.Pos, s state, from *frame) {
	if variable == nil {
		return
	}
	if variable.Pkg() != nil && variable.Parent() == variable.Pkg().Scope() {
		t.lose(s)
	}
	if results := f.Decl.Type.Results; results != nil && results.Pos() <= variable.Pos() && variable.Pos() < results.End() {
		t.leave(f, s, from)
	}
	end := f.Decl.End()
	for _, use := range f.variables[variable] {
		if use.Node().Pos() >= end {
			break
		}
		if kind, _ := use.ParentEdge(); kind != edge.AssignStmt_Lhs {
			t.follow(f, use, s, from)
		} else if assignment := use.Parent().Node().(*ast.AssignStmt); assignment.Tok != token.ADD_ASSIGN &&
			assignment.Pos() >= after && use.Parent().Parent().Node() == f.Decl.Body {
			end = assignment.End()
		}
	}
}

func (t *trace) putInLiteral(f *function, literal inspector.Cursor, key ast.Expr, index int, s state, from *frame) {
	held := f.Info.TypeOf(literal.Node().(ast.Expr))
	if pointer, isPointer := held.Underlying().(*types.Pointer); isPointer {
		held = pointer.Elem()
	}
	switch structure, isStruct := held.Underlying().(*types.Struct); {
	case isStruct && key != nil:
		t.field(f.Info.Uses[key.(*ast.Ident)].(*types.Var), s)
	case isStruct:
		t.field(structure.Field(index), s)
	case !encodes(held):
		s.isPlaced = s.isPlaced || index > 0 // the items before it may be joined to it
		t.follow(f, literal, s, from)
	}
}

// field follows the string into a field. One field stands for that of every value of its type.
func (t *trace) field(field *types.Var, s state) {
	switch path := field.Pkg().Path(); {
	case path == "net/url":
		if field.Name() == "Path" && !s.isJoined && s.escaping == None {
			s.escaping = Segments
		}
		s.inQuery, s.inHost = s.inQuery || field.Name() == "RawQuery", field.Name() == "Host"
		t.reachesURL(s)
	case t.moduleOf(field.Pkg()) != t.module:
		t.leaveModule(field.Pkg(), s)
	case !t.reads(field, s) && !field.Exported():
		t.lose(s) // no encoder can see it, so code that is out of sight reads it
	}
}

// reads follows the string from each place that reads a field, and reports whether there is one.
func (t *trace) reads(field *types.Var, s state) (isRead bool) {
	key := t.keyOf(field)
	for _, f := range t.reached {
		for _, at := range f.fieldReads[key] {
			if kind, _ := at.ParentEdge(); kind != edge.AssignStmt_Lhs {
				isRead = true
				t.follow(f, at, s, nil)
			}
		}
	}
	return isRead
}

// leaveModule loses a string that goes to another module which may send requests.
func (t *trace) leaveModule(pkg *types.Package, s state) {
	if t.moduleOf(pkg) != "" && t.importsHTTP(t.index.Package(pkg.Path()), "") {
		t.lose(s)
	}
}
