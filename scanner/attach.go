package scanner

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
	"github.com/mcpgraft/mcpgraft/scanner/internal/source"
)

// An annotatedPackage is a package's directives, with what they stand above.
type annotatedPackage struct {
	*packages.Package
	server       *directive.Directive
	declarations []*declaration
}

func (s *scan) attach(pkg *packages.Package) *annotatedPackage {
	annotated := &annotatedPackage{Package: pkg}
	for _, file := range pkg.Syntax {
		owners := docOwners(pkg.Types, file)
		for _, group := range file.Comments {
			owner := owners[group]
			switch directives := s.parseGroup(group, owner.target); {
			case len(directives) == 0:
			case owner.target == directive.OnPackage:
				if annotated.server != nil {
					s.problems.Addf(directives[0].Position, "the package already has %s, at %s", annotated.server, annotated.server.Position)
				}
				annotated.server = directives[0]
			case owner.target == directive.OnType:
				annotated.declarations = append(annotated.declarations, s.declareType(owner.typeName, directives)...)
			case owner.variable != nil:
				annotated.declarations = append(annotated.declarations, s.declareVariable(pkg, owner.variable, group, directives))
			default:
				annotated.declarations = append(annotated.declarations, s.declareDocumented(owner.function, group, directives))
			}
		}
	}
	annotated.declarations = withoutCopies(slices.DeleteFunc(annotated.declarations, func(f *declaration) bool { return f == nil }))
	return annotated
}

// declareType returns the declarations that the directives above a type make.
func (s *scan) declareType(object *types.TypeName, directives []*directive.Directive) (declarations []*declaration) {
	for _, d := range directives {
		switch {
		case object == nil:
			s.problems.Addf(d.Position, "%s is above a type with no name; give it one", d)
		case d.Spec.Name == directive.Graft:
			declarations = s.declareGraft(object, d)
		case object.IsAlias():
			s.problems.Addf(d.Position, "%s is above an alias; put it above the type itself, or put its keys under types in mcp_editor/editor_config.json", d)
		default:
			s.annotatedTypes = append(s.annotatedTypes, object)
		}
	}
	return declarations
}

// parseGroup returns the directives of a comment that suit what it is attached to.
func (s *scan) parseGroup(group *ast.CommentGroup, target directive.Target) []*directive.Directive {
	var directives []*directive.Directive
	for _, comment := range group.List {
		if !directive.Meant(comment.Text) {
			continue
		}
		d := directive.Parse(comment.Text, s.index.Position(comment.Pos()), &s.problems)
		switch {
		case d == nil:
		case target == "":
			s.problems.Addf(d.Position, "%s is attached to nothing; put it directly above %s, with no blank line between", d, d.Spec.On)
		case target != d.Spec.On:
			s.problems.Addf(d.Position, "%s is above %s; it belongs above %s", d, target, d.Spec.On)
		case slices.ContainsFunc(directives, func(other *directive.Directive) bool { return other.Spec == d.Spec && other.Argument == d.Argument }):
			s.problems.Addf(d.Position, "this repeats a %s above it; put all keys on one line, or use a profile for a second tool", d)
		default:
			directives = append(directives, d)
		}
	}
	// Any line may be the rest of a directive: gofmt moves directives below the others.
	for _, comment := range group.List {
		if i := slices.IndexFunc(directives, func(d *directive.Directive) bool { return d.WrapsOnto(comment.Text) }); i >= 0 {
			s.problems.Addf(s.index.Position(comment.Pos()), "a directive is one line, so these keys would be ignored; move them onto the %s line, or reword this one", directives[i])
		}
	}
	return directives
}

// declareDocumented returns the declaration that a function's own comment makes, or nil.
func (s *scan) declareDocumented(object *types.Func, doc *ast.CommentGroup, directives []*directive.Directive) *declaration {
	if object == nil { // init, or _
		s.problems.Addf(directives[0].Position, "%v", errUnexported)
		return nil
	}
	f := s.declare(object, directives...)
	if err := f.check(); err != nil {
		s.problems.Addf(directives[0].Position, "%v", err)
		return nil
	}
	f.description = source.Describe(doc, f.Name())
	return f
}
