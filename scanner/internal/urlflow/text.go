package urlflow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// unknown stands in a sketch for text that is not constant.
const unknown = "*"

var (
	// addressName matches what holds a server's address, which may not end in a slash.
	addressName = regexp.MustCompile(`((?i:url|host|endpoint|addr|address|server|\bbase)|Base)(\(\))?(\.String\(\))?$`)
	inHost      = regexp.MustCompile(`^[^/]*//[^/?#]*$`)
	verb        = regexp.MustCompile(`%[^%]`)
)

// sketch returns what is known of a string's value.
func (f *function) sketch(e ast.Expr) string {
	if value := f.Info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		return join(f.sketch(e.X), f.sketch(e.Y))
	case *ast.CallExpr:
		if strings.HasPrefix(types.ExprString(e.Fun), "strings.Trim") && len(e.Args) > 0 {
			return strings.TrimRight(f.sketch(e.Args[0]), "/")
		}
	case *ast.Ident:
		if object := f.Info.ObjectOf(e); object != nil && f.Decl.Pos() <= object.Pos() && object.Pos() < f.Decl.End() {
			return f.sketchLocal(object, e.Pos())
		}
	}
	if addressName.MatchString(types.ExprString(e)) {
		return address
	}
	return unknown
}

// hideQuery keeps a "?" that only one branch may have added from loosening a guard.
var hideQuery = strings.NewReplacer("?", "./", "&", "./")

// sketchLocal goes by the last assignment to a variable that is written before a position.
func (f *function) sketchLocal(variable types.Object, at token.Pos) string {
	for _, a := range slices.Backward(f.assignments[variable]) {
		if a.end <= at {
			return hideQuery.Replace(f.sketch(a.value))
		}
	}
	return unknown
}

const address = "//" + unknown

// join takes an address for a host only at the start.
func join(before, after string) string {
	if before != "" && after == address {
		after = unknown
	}
	return before + after
}

// beforeVerb sketches what a format and the arguments after it print before one of those,
// counted from 1, and returns its verb. Nothing is known if the format numbers them itself.
func (f *function) beforeVerb(args []ast.Expr, argument int) (text, itsVerb string) {
	format := strings.ReplaceAll(f.sketch(args[0]), "%%", "")
	verbs := verb.FindAllString(format, argument)
	if len(verbs) < argument || strings.Contains(format, "%[") {
		return unknown, ""
	}
	between := verb.Split(format, argument+1)
	for i, arg := range args[1:argument] {
		text = join(text+between[i], f.sketch(arg))
	}
	return text + between[argument-1], verbs[argument-1]
}

// beforePlaceholder sketches a text up to a constant that is replaced in it, as {id} is.
func (f *function) beforePlaceholder(text, placeholder ast.Expr) string {
	if before, _, isFound := strings.Cut(f.sketch(text), f.sketch(placeholder)); isFound && f.Info.Types[placeholder].Value != nil {
		return hideQuery.Replace(before)
	}
	return unknown
}

// formatsIntoQuery reports whether a call of a function like Sprintf has the verb of an argument in a query.
func (f *function) formatsIntoQuery(call *ast.CallExpr, callee *types.Func, index int) bool {
	format := callee.Signature().Params().Len() - 2
	if !callee.Signature().Variadic() || format < 0 || format >= index {
		return false
	}
	before, _ := f.beforeVerb(call.Args[format:], index-format)
	return startsQuery(before)
}

func startsQuery(text string) bool {
	return strings.ContainsAny(text, "?&")
}

// after returns the state of a string that has been joined to the sketch before it.
func (s state) after(before string) state {
	s.isJoined, s.inQuery = true, s.inQuery || startsQuery(before)
	if !s.isPlaced {
		s.inHost = inHost.MatchString(before)
		s.isPlaced = s.inHost || strings.ContainsAny(before, "/"+unknown)
	} else if s.inHost && strings.Contains(before, "/") {
		// What was taken for an address is none if a path or another address precedes it.
		s.inHost = inHost.MatchString(before) && !strings.HasPrefix(before, address)
	}
	return s
}
