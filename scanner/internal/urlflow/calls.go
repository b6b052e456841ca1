package urlflow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// pass follows the string into a call, as the argument at index or, for -1, as the receiver.
func (t *trace) pass(f *function, at inspector.Cursor, index int, s state, from *frame) {
	call := at.Node().(*ast.CallExpr)
	if f.Info.Types[call.Fun].IsType() {
		t.follow(f, at, s, from)
		return
	}
	switch callee := typeutil.Callee(f.Info, call).(type) {
	case *types.Builtin:
		t.isTested = t.isTested || callee.Name() == "len"
		t.follow(f, at, s, from)
	case *types.Func:
		switch module := t.moduleOf(callee.Pkg()); {
		case module == t.module:
			s.inQuery = s.inQuery || f.formatsIntoQuery(call, callee, index)
			t.enter(callee, index, s, frame{f, at, from})
		case module == "" && callee.Pkg() != nil:
			t.passToStandard(f, at, callee, index, s, from)
		default:
			t.leaveModule(callee.Pkg(), s)
			t.follow(f, at, s, from)
		}
	default:
		t.lose(s)
	}
}

func (t *trace) enter(callee *types.Func, index int, s state, call frame) {
	for outer := call.outer; outer != nil; outer = outer.outer {
		if outer.call == call.call { // recursion
			call = *outer
		}
	}
	if t.frames[call] == nil {
		t.frames[call] = &call
	}
	for _, target := range t.targets(callee, nil) {
		if target == nil {
			t.lose(s)
		} else {
			t.variable(target, parameterAt(target.Func.Signature(), index), 0, s, t.frames[call])
		}
	}
}

func parameterAt(signature *types.Signature, index int) *types.Var {
	if index < 0 {
		return signature.Recv()
	}
	return signature.Params().At(min(index, signature.Params().Len()-1))
}

// textPackages return, changed or not, the text that they are given.
var textPackages = []string{"strings", "bytes", "strconv", "regexp", "slices", "maps", "cmp", "path", "path/filepath", "net/url", "fmt"}

// passToStandard follows the string through the standard library. Most of it, such
// as an encoder, a logger or a header, is an end that is no URL.
func (t *trace) passToStandard(f *function, at inspector.Cursor, callee *types.Func, index int, s state, from *frame) {
	call, path, name := at.Node().(*ast.CallExpr), callee.Pkg().Path(), callee.Name()
	receiver := callee.Signature().Recv()
	switch {
	case receiver != nil && encodes(receiver.Type()):
	case path == "net/url" && (name == "PathEscape" || name == "QueryEscape"):
		if s.escaping == None {
			s.escaping = Escaped
		}
		s.fitsQuery = s.fitsQuery || name == "QueryEscape"
		t.follow(f, at, s, from)
	case path == "net/url" && (strings.HasPrefix(name, "Parse") || name == "JoinPath"),
		path == "net/http" && index >= 0 && parameterAt(callee.Signature(), index).Name() == "url":
		t.reachesURL(s)
	case path == "strings" && strings.HasPrefix(name, "Split") && f.splitsToEscape && s.escaping == None:
		s.escaping = Segments
		t.follow(f, at, s, from)
	case index > 0 && (strings.HasPrefix(name, "Fprint") || callee.FullName() == "io.WriteString" || path == "text/template" && name == "Execute"):
		t.store(f, call.Args[0], call.End(), s.after(unknown), from)
	case index >= 0 && receiver != nil && strings.HasPrefix(name, "Write") && (path == "strings" || path == "bytes"):
		t.store(f, ast.Unparen(call.Fun).(*ast.SelectorExpr).X, call.End(), s.after(unknown), from)
	case name == "Sprintf" && index > 0:
		if before, verb := f.beforeVerb(call.Args, index); !s.isBytes || !strings.EqualFold(verb, "%x") {
			t.follow(f, at, s.after(before), from)
		}
	case strings.HasPrefix(name, "Replace") && index == 2:
		t.follow(f, at, s.after(f.beforePlaceholder(call.Args[0], call.Args[1])), from)
	case name == "Join" && path != "strings", strings.HasPrefix(name, "Sprint"), strings.HasPrefix(name, "Replace") && index > 0:
		t.follow(f, at, s.after(unknown), from)
	case slices.Contains(textPackages, path):
		t.follow(f, at, s, from)
	}
}
