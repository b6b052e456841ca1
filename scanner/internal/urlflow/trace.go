package urlflow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// A state is what has been done to a string on its way so far.
type state struct {
	// escaping is None, Escaped or Segments.
	escaping Use
	// isJoined is set once it is part of a longer string, and inQuery if there it follows a "?".
	isJoined, inQuery bool
	// isPlaced is set once what stands before it tells whether it is inHost.
	isPlaced, inHost bool
	// fitsQuery is set if it was escaped for a query. Escaping for a path leaves "&" and "+".
	fitsQuery bool
	// isPlain is set if, in an interface, its type is string itself.
	isPlain bool
	// isBytes is set if it began as a []byte.
	isBytes bool
}

// as returns the state of the string in a value of type t.
func (s state) as(t types.Type) state {
	if slice, isSlice := t.Underlying().(*types.Slice); !types.IsInterface(t) && (!isSlice || !types.IsInterface(slice.Elem())) {
		s.isPlain = types.Identical(t, types.Typ[types.String])
	}
	return s
}

// A frame is a call that the string went into, and comes back from.
type frame struct {
	caller *function
	call   inspector.Cursor
	outer  *frame
}

// A trace follows one string.
type trace struct {
	*Call
	isField bool
	visited map[visit]bool
	frames  map[frame]*frame

	use      Use
	isTested bool
}

type visit struct {
	at    inspector.Cursor
	state state
	frame *frame
}

func (c *Call) newTrace() *trace {
	return &trace{Call: c, visited: map[visit]bool{}, frames: map[frame]*frame{}}
}

// reachesURL records that the string is in a URL now.
func (t *trace) reachesURL(s state) {
	switch {
	case s.inHost && !s.inQuery:
		t.use = Host
	case s.inQuery && !s.fitsQuery:
		t.use = t.use.and(Query)
	case s.escaping == None:
		t.use = t.use.and(Pasted)
	case !s.inQuery:
		t.use = t.use.and(s.escaping)
	}
}

// lose assumes the worst of a string that goes out of sight. A field is most often
// on its way into a body, unless it has been joined to other text. So are bytes,
// unless they have also become a string.
func (t *trace) lose(s state) {
	if s.isJoined && s.isPlain || !s.isBytes && (!t.isField || s.isJoined) {
		t.reachesURL(s)
	}
}

// follow goes on from an expression that holds the string, to whatever takes its value.
func (t *trace) follow(f *function, at inspector.Cursor, s state, from *frame) {
	if held := f.Info.TypeOf(at.Node().(ast.Expr)); held != nil {
		if basic, isBasic := held.Underlying().(*types.Basic); (isBasic && !carriesText(basic)) || held.String() == "error" {
			return
		}
		s = s.as(held)
	}
	if t.visited[visit{at, s, from}] {
		return
	}
	t.visited[visit{at, s, from}] = true

	parent := at.Parent()
	switch kind, index := at.ParentEdge(); kind {
	case edge.ParenExpr_X, edge.StarExpr_X, edge.UnaryExpr_X, edge.SliceExpr_X, edge.IndexExpr_X, edge.SelectorExpr_X:
		t.follow(f, parent, s, from)
	case edge.TypeAssertExpr_X:
		t.assert(f, parent, s, from)
	case edge.BinaryExpr_X, edge.BinaryExpr_Y:
		binary := parent.Node().(*ast.BinaryExpr)
		t.isTested = t.isTested || binary.Op == token.EQL || binary.Op == token.NEQ
		if s = s.after(""); kind == edge.BinaryExpr_Y {
			s = s.after(f.sketch(binary.X))
		}
		t.follow(f, parent, s, from)
	case edge.CallExpr_Fun:
		t.pass(f, parent, -1, s, from)
	case edge.CallExpr_Args:
		t.pass(f, parent, index, s, from)
	case edge.CompositeLit_Elts:
		t.putInLiteral(f, parent, nil, index, s, from)
	case edge.KeyValueExpr_Key, edge.KeyValueExpr_Value:
		t.putInLiteral(f, parent.Parent(), parent.Node().(*ast.KeyValueExpr).Key, 0, s, from)
	case edge.AssignStmt_Rhs:
		assignment := parent.Node().(*ast.AssignStmt)
		if assignment.Tok == token.ADD_ASSIGN {
			s = s.after(f.sketch(assignment.Lhs[0]))
		}
		storeEach(t, f, assignment.Lhs, len(assignment.Rhs), index, assignment.End(), s, from)
	case edge.ValueSpec_Values:
		spec := parent.Node().(*ast.ValueSpec)
		storeEach(t, f, spec.Names, len(spec.Values), index, spec.End(), s, from)
	case edge.RangeStmt_X:
		loop := parent.Node().(*ast.RangeStmt)
		t.store(f, loop.Key, loop.X.End(), s, from)
		t.store(f, loop.Value, loop.X.End(), s, from)
	case edge.ReturnStmt_Results:
		for range parent.Enclosing((*ast.FuncLit)(nil)) {
			t.lose(s)
			return
		}
		t.leave(f, s, from)
	case edge.SendStmt_Value:
		t.lose(s)
	}
}

func carriesText(t *types.Basic) bool {
	return t.Info()&types.IsString != 0 || t.Kind() == types.Byte || t.Kind() == types.Rune
}

// assert follows the string into the cases of a type switch that it can take.
func (t *trace) assert(f *function, at inspector.Cursor, s state, from *frame) {
	choice, isSwitch := at.Parent().Parent().Node().(*ast.TypeSwitchStmt)
	if !isSwitch || at.Node().(*ast.TypeAssertExpr).Type != nil {
		t.follow(f, at, s, from)
		return
	}
	clauses := choice.Body.List
	if i := slices.IndexFunc(clauses, func(clause ast.Stmt) bool {
		return slices.ContainsFunc(clause.(*ast.CaseClause).List, func(e ast.Expr) bool { return types.Identical(f.Info.TypeOf(e), types.Typ[types.String]) })
	}); i >= 0 && s.isPlain {
		clauses = clauses[i : i+1]
	}
	for _, clause := range clauses {
		t.variable(f, f.Info.Implicits[clause], clause.Pos(), s, from)
	}
}

// leave follows the string out of a function: to the call that it came in by or,
// if it came in a field, to every call.
func (t *trace) leave(f *function, s state, from *frame) {
	if from != nil {
		t.follow(from.caller, from.call, s, from.outer)
		return
	}
	for _, caller := range t.reached {
		if !slices.Contains(caller.callees, f) {
			continue
		}
		for _, m := range caller.mentions {
			if m.callee.Name() != f.Func.Name() || !slices.Contains(t.targets(m.callee, nil), f) {
				continue
			}
			switch {
			case m.isPrinted:
				t.follow(caller, m.at, s, nil)
			case m.at.ParentEdgeKind() == edge.CallExpr_Fun:
				t.follow(caller, m.at.Parent(), s, nil)
			default:
				t.lose(s)
			}
		}
	}
}
