// Package source finds what type information lacks: comments, and how constants
// were declared. It reads a dependency's files only when asked about them.
package source

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"

	"golang.org/x/tools/go/packages"

	"github.com/mcpgraft/mcpgraft/internal/diag"
)

// An Index answers questions about the source of one load.
type Index struct {
	root     string
	fset     *token.FileSet
	packages map[string]*packages.Package
	files    map[string]*ast.File
	checked  map[*packages.Package]*types.Package
	comments map[origin]fileComments
	// constants is by package path, then by type name.
	constants map[string]map[string][]Constant
	// functions is by package, then by receiver and name.
	functions map[*packages.Package]map[[2]string]*ast.FuncDecl
	// These two are by interface.
	implementers          map[types.Object][]*types.Named
	implementersElsewhere map[*types.Named][]*types.Named
}

// An origin is a file as positions name it.
type origin struct {
	pkg  *types.Package
	file string
}

type fileComments struct {
	of       map[declaration]*ast.CommentGroup
	importsC bool
}

// A declaration is a name on a line, since export data has no columns.
type declaration struct {
	line int
	name string
}

// NewIndex indexes loaded packages and all that they import.
func NewIndex(root string, fset *token.FileSet, loaded []*packages.Package) *Index {
	x := &Index{
		root: root, fset: fset,
		packages:              map[string]*packages.Package{},
		files:                 map[string]*ast.File{},
		checked:               map[*packages.Package]*types.Package{},
		comments:              map[origin]fileComments{},
		functions:             map[*packages.Package]map[[2]string]*ast.FuncDecl{},
		implementers:          map[types.Object][]*types.Named{},
		implementersElsewhere: map[*types.Named][]*types.Named{},
		constants:             map[string]map[string][]Constant{},
	}
	for pkg := range packages.Postorder(loaded) {
		x.packages[pkg.PkgPath] = pkg
		for _, file := range pkg.Syntax {
			x.files[fset.Position(file.Package).Filename] = file
		}
	}
	return x
}

// Position returns a position as errors show it.
func (x *Index) Position(pos token.Pos) diag.Position {
	position := x.fset.Position(pos)
	return diag.Position{File: Relative(x.root, position.Filename), Line: position.Line, Column: position.Column}
}

// Relative returns a file's name from the root, or as it is if it lies outside.
func Relative(root, name string) string {
	if relative, err := filepath.Rel(root, name); err == nil && filepath.IsLocal(relative) {
		name = relative
	}
	return filepath.ToSlash(name)
}

// Comment returns the comment above or beside a type, function, field or constant, or nil.
func (x *Index) Comment(object types.Object) *ast.CommentGroup {
	position := x.fset.Position(object.Pos())
	in := origin{object.Pkg(), position.Filename}
	comments, ok := x.comments[in]
	if !ok {
		if file := x.File(object); file != nil {
			comments = fileComments{x.collectComments(file), importsC(file)}
		}
		x.comments[in] = comments
	}
	if comments.importsC {
		position = x.fset.Position(x.asDeclared(object).Pos())
	}
	return comments.of[declaration{position.Line, object.Name()}]
}

// DefinedAs returns the source of what a type is defined as, or "". Type
// information has only the underlying type.
func (x *Index) DefinedAs(object *types.TypeName) string {
	if file := x.File(object); file != nil {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok {
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.TypeSpec); ok && spec.Name.Name == object.Name() {
						return types.ExprString(spec.Type)
					}
				}
			}
		}
	}
	return ""
}

// parse returns a file's syntax. The compiler has already read it, so the one
// way to fail is a name from a //line directive, which has no comments to give.
func (x *Index) parse(name string) *ast.File {
	if x.files[name] == nil {
		file, _ := parser.ParseFile(x.fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		x.files[name] = cmp.Or(file, &ast.File{Name: &ast.Ident{}})
	}
	return x.files[name]
}

func (x *Index) collectComments(file *ast.File) map[declaration]*ast.CommentGroup {
	comments := map[declaration]*ast.CommentGroup{}
	add := func(comment *ast.CommentGroup, names ...*ast.Ident) {
		if comment == nil {
			return
		}
		for _, name := range names {
			comments[declaration{x.fset.Position(name.Pos()).Line, name.Name}] = comment
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt:
			return false
		case *ast.FuncDecl:
			add(node.Doc, node.Name)
		case *ast.Field:
			add(cmp.Or(node.Doc, node.Comment), node.Names...)
		case *ast.GenDecl:
			for _, spec := range node.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(cmp.Or(spec.Doc, SoleDoc(node), spec.Comment), spec.Name)
				case *ast.ValueSpec:
					// A comment above a constant often heads a group of them.
					add(cmp.Or(spec.Comment, spec.Doc, SoleDoc(node)), spec.Names...)
				}
			}
		}
		return true
	})
	return comments
}

// SoleDoc returns the comment of a declaration that is not a group, or nil.
func SoleDoc(decl *ast.GenDecl) *ast.CommentGroup {
	if decl.Lparen.IsValid() {
		return nil
	}
	return decl.Doc
}
