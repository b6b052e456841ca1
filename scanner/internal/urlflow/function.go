package urlflow

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/mcpgraft/mcpgraft/scanner/internal/source"
)

// A function is a body, indexed by what it mentions.
type function struct {
	*source.Body
	variables   map[types.Object][]inspector.Cursor
	assignments map[types.Object][]assignment
	fieldReads  map[fieldKey][]inspector.Cursor
	// mentions has where it names another function, to call it or to pass it on.
	mentions []mention
	// splitsToEscape is set if it escapes a path segment by segment.
	splitsToEscape bool

	callees    []*function
	isResolved bool
}

type mention struct {
	callee *types.Func
	at     inspector.Cursor
	// isPrinted is set if callee is the String method of the value at, which fmt may call.
	isPrinted bool
}

// A fieldKey is the same for a field in export data and in source.
type fieldKey struct {
	pkg, name string
	line      int
}

func (a *Analyzer) keyOf(field *types.Var) fieldKey {
	at := a.index.Position(field.Origin().Pos())
	return fieldKey{field.Pkg().Path(), field.Name(), at.Line}
}

// read returns a function's body, or nil if it has no source.
func (a *Analyzer) read(object *types.Func) *function {
	name := object.Origin().FullName()
	if f, isRead := a.functions[name]; isRead {
		return f
	}
	var f *function
	if body := a.index.Body(object.Origin()); body != nil {
		f = &function{
			Body: body, variables: map[types.Object][]inspector.Cursor{},
			assignments: map[types.Object][]assignment{}, fieldReads: map[fieldKey][]inspector.Cursor{},
		}
		// The inspector sizes its tables by the file's extent, so that is the function's.
		root := inspector.New([]*ast.File{{Package: body.Decl.Pos(), Name: &ast.Ident{}, Decls: []ast.Decl{body.Decl}}}).Root()
		for name := range root.Preorder((*ast.Ident)(nil)) {
			a.note(f, name)
			f.noteAssigned(name)
		}
		for call := range root.Preorder((*ast.CallExpr)(nil)) {
			f.notePrinted(call)
		}
	}
	a.functions[name] = f
	return f
}

func (a *Analyzer) note(f *function, name inspector.Cursor) {
	whole := name
	if selector, isSelected := name.Parent().Node().(*ast.SelectorExpr); isSelected && selector.Sel == name.Node() {
		whole = name.Parent()
	}
	switch object := f.Info.Uses[name.Node().(*ast.Ident)].(type) {
	case *types.Func:
		f.mentions = append(f.mentions, mention{callee: object, at: whole})
		f.splitsToEscape = f.splitsToEscape || object.FullName() == "net/url.PathEscape" || object.Name() == "PathEscape"
	case *types.Var:
		if !object.IsField() {
			f.variables[object] = append(f.variables[object], whole)
		} else if whole != name { // else it is a key in a literal
			f.fieldReads[a.keyOf(object)] = append(f.fieldReads[a.keyOf(object)], whole)
		}
	}
}

// An assignment gives a string variable a value from its end on.
type assignment struct {
	value ast.Expr
	end   token.Pos
}

func (f *function) noteAssigned(at inspector.Cursor) {
	kind, index := at.ParentEdge()
	if kind != edge.AssignStmt_Lhs {
		return
	}
	name, statement := at.Node().(*ast.Ident), at.Parent().Node().(*ast.AssignStmt)
	if variable := f.Info.ObjectOf(name); variable != nil && variable.Type() == types.Typ[types.String] {
		value := statement.Rhs[min(index, len(statement.Rhs)-1)]
		if statement.Tok == token.ADD_ASSIGN {
			value = &ast.BinaryExpr{X: name, Op: token.ADD, Y: value}
		}
		f.assignments[variable] = append(f.assignments[variable], assignment{value, statement.End()})
	}
}

// notePrinted notes the String methods of a call's variadic arguments.
func (f *function) notePrinted(at inspector.Cursor) {
	call := at.Node().(*ast.CallExpr)
	signature, isFunc := f.Info.TypeOf(call.Fun).(*types.Signature)
	if !isFunc || !signature.Variadic() {
		return
	}
	for i := signature.Params().Len() - 1; i < len(call.Args); i++ {
		method, _, _ := types.LookupFieldOrMethod(f.Info.TypeOf(call.Args[i]), false, nil, "String")
		if method, isMethod := method.(*types.Func); isMethod {
			f.mentions = append(f.mentions, mention{method, at.ChildAt(edge.CallExpr_Args, i), true})
		}
	}
}

// targets returns the bodies that a call can run, with nil for one that is out of sight.
func (c *Call) targets(callee *types.Func, class *types.Named) []*function {
	if c.moduleOf(callee.Pkg()) != c.module {
		return []*function{nil}
	}
	receiver := callee.Signature().Recv()
	if receiver == nil || !types.IsInterface(receiver.Type()) {
		return []*function{c.read(callee)}
	}
	if class == nil || !types.IsInterface(class) {
		class, _ = types.Unalias(receiver.Type()).(*types.Named)
	}
	var targets []*function
	if class != nil {
		for _, implementation := range c.index.Implementing(class, callee.Name()) {
			targets = append(targets, c.targets(implementation, nil)...)
		}
	}
	if targets == nil {
		return []*function{nil}
	}
	return targets
}

func (c *Call) calleesOf(f *function) []*function {
	if !f.isResolved {
		f.isResolved = true
		for _, m := range f.mentions {
			f.callees = append(f.callees, c.targets(m.callee, nil)...)
		}
	}
	return f.callees
}
