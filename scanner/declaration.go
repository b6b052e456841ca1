package scanner

import (
	"errors"
	"fmt"
	"go/types"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
)

// A declaration is a Go function or method with its directives, wherever they
// were written. Nothing after this point knows of comments.
type declaration struct {
	*types.Func
	// class is the type that the method is called on, or nil for a function.
	class *types.Named
	// title is the Go name that default names come from: a variable's, if hasOwnName.
	title       string
	hasOwnName  bool
	description string
	// at is the place in the user's source that stands for the function.
	at diag.Position
	// isGrafted is set if the directives are not on the function itself.
	isGrafted bool

	// written has every directive. The other two have them by kind.
	written    []*directive.Directive
	directives map[string]*directive.Directive
	params     []*directive.Directive
	results    *directive.Directive

	// graft is the directive that selected the method, if one did: by a wildcard,
	// or by name. skip says why a wildcard passes over it in any case.
	graft      *directive.Directive
	isWildcard bool
	skip       string
	// replacesGraft is set if its tool takes the place of a graft's.
	replacesGraft bool
	// anyType is the JSON type of its parameters of type any, or "".
	anyType string
}

// declare returns the declaration of a function at its own place.
func (s *scan) declare(object *types.Func, directives ...*directive.Directive) *declaration {
	f := &declaration{Func: object, title: object.Name(), at: s.index.Position(object.Pos()), written: directives, directives: map[string]*directive.Directive{}}
	if receiver := object.Signature().Recv(); receiver != nil {
		f.class, _ = gotypes.Deref(receiver.Type()).(*types.Named)
	}
	for _, d := range directives {
		switch d.Spec.Name {
		case directive.Param:
			f.params = append(f.params, d)
		case directive.Result:
			f.results = d
		default:
			f.directives[d.Spec.Name] = d
		}
	}
	return f
}

// fullName tells a method on its class from any other.
func (f *declaration) fullName() string {
	if f.class == nil {
		return f.FullName()
	}
	return gotypes.FullName(f.class.Obj()) + "." + f.Name()
}

// home returns the package that generated code names: that of the class, which a
// promoted method may not share.
func (f *declaration) home() *types.Package {
	if f.class == nil {
		return f.Pkg()
	}
	return f.class.Obj().Pkg()
}

// check says why generated code cannot call f, or why nothing would, or returns nil.
func (f *declaration) check() error {
	switch class := f.class; {
	case !f.Exported():
		return errUnexported
	case f.home().Name() == "main":
		return fmt.Errorf("%s is in package main, which generated code cannot import; move it to another package", f.Name())
	case class != nil && !class.Obj().Exported():
		return fmt.Errorf("%s is a method of the unexported type %s; export the type, or annotate an exported interface that it implements", f.Name(), class.Obj().Name())
	case f.Signature().TypeParams().Len() > 0 || (class != nil && class.TypeParams().Len() > 0):
		return fmt.Errorf("%s has type parameters, and a tool needs concrete types; annotate a function or method that calls it with them", f.Name())
	case class != nil && isConstraint(class):
		return fmt.Errorf("%s is a method of the type constraint %s, which no value can have; annotate a plain interface or a concrete type", f.Name(), class.Obj().Name())
	case len(f.directives) == 0:
		return fmt.Errorf("%s needs //mcp:service, //mcp:resource, //mcp:prompt or //mcp:instance in the same comment", f.written[0])
	}
	return nil
}

var errUnexported = errors.New("generated code cannot call an unexported function or method; export it")

func isConstraint(class *types.Named) bool {
	methods, ok := class.Underlying().(*types.Interface)
	return ok && !methods.IsMethodSet()
}

// howToAnnotate ends a message that advises a directive, which a graft has no place for.
func (f *declaration) howToAnnotate() string {
	if f.graft == nil {
		return ""
	}
	receiver := gotypes.Display(f.class)
	if !types.IsInterface(f.class) {
		receiver = "(*" + receiver + ")"
	}
	return fmt.Sprintf(" (it goes with //mcp:service above var _ = %s.%s)", receiver, f.Name())
}

// placeOf returns where a fault in a parameter is reported: in the user's source.
func (s *scan) placeOf(f *declaration, parameter *types.Var) diag.Position {
	if f.isGrafted {
		return f.at
	}
	return s.index.Position(parameter.Pos())
}
