package urlflow

import (
	"go/types"
	"slices"
	"strings"
)

// Calls are those that one method may stand for. There are none if it is not an HTTP client's.
type Calls []*Call

// Calls returns the call of a function, or of a method on a class. For an interface
// of the user's own, it adds that of each library's type that could be behind it.
func (a *Analyzer) Calls(callee *types.Func, class *types.Named) Calls {
	calls := Calls{a.call(callee, class)}
	if class != nil && types.IsInterface(class) && a.index.IsOwn(class.Obj().Pkg()) {
		for _, method := range a.index.ImplementingElsewhere(class, callee.Name()) {
			calls = append(calls, a.call(method, nil))
		}
	}
	return slices.DeleteFunc(calls, func(c *Call) bool { return c == nil })
}

// A Finding is what the clients do with a string.
type Finding struct {
	Use Use
	// MayBeEmpty is set if they look whether it is empty.
	MayBeEmpty bool
}

// Parameter follows the string, or the strings, in a parameter.
func (calls Calls) Parameter(index int, declared types.Type) Finding {
	return calls.find(func(t *trace) {
		for _, root := range t.roots {
			if root == nil {
				t.lose(startOf(declared))
				continue
			}
			parameter := root.Func.Signature().Params().At(index)
			t.variable(root, parameter, 0, startOf(declared).as(parameter.Type()), nil)
		}
	})
}

// Field follows a field of an argument.
func (calls Calls) Field(field *types.Var) Finding {
	calls = slices.DeleteFunc(slices.Clone(calls), func(c *Call) bool { return !c.fieldNames[field.Name()] })
	return calls.find(func(t *trace) {
		t.isField = true
		t.reads(field, startOf(field.Type()))
	})
}

func startOf(t types.Type) state {
	return state{isPlain: true, isBytes: HoldsBytes(t)}
}

// HoldsBytes reports whether t is a []byte, or a list of them.
func HoldsBytes(t types.Type) bool {
	written := t.Underlying().String()
	return strings.HasSuffix(written, "[]byte") || strings.HasSuffix(written, "[]uint8")
}

func (calls Calls) find(follow func(*trace)) Finding {
	found := Finding{MayBeEmpty: true}
	for _, c := range calls {
		t := c.newTrace()
		if follow(t); t.use != None {
			found = Finding{found.Use.and(t.use), found.MayBeEmpty && t.isTested}
		}
	}
	return found
}
