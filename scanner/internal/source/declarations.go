package source

import (
	"go/ast"
	"go/importer"
	"go/types"
	"io"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/objectpath"
)

// declarations returns a package as its source declares it. What the load holds of
// a dependency lacks unexported constants and, if it is only imported indirectly,
// all of them.
func (x *Index) declarations(pkg *packages.Package) *types.Package {
	if len(pkg.Syntax) > 0 {
		return pkg.Types
	}
	if x.checked[pkg] == nil {
		config := types.Config{
			IgnoreFuncBodies: true,
			FakeImportC:      true,
			Error:            func(error) {}, // the compiler has accepted these files
			Importer: importer.ForCompiler(x.fset, "gc", func(path string) (io.ReadCloser, error) {
				if imported := pkg.Imports[path]; imported != nil {
					return os.Open(imported.ExportFile)
				}
				return nil, fs.ErrNotExist
			}),
		}
		x.checked[pkg], _ = config.Check(pkg.PkgPath, x.fset, x.parseAll(pkg), nil)
	}
	return x.checked[pkg]
}

// Whole returns a package with all that it exports, which one that is only
// imported indirectly lacks.
func (x *Index) Whole(pkg *types.Package) *types.Package {
	if loaded := x.packages[pkg.Path()]; loaded != nil && !pkg.Complete() {
		return x.declarations(loaded)
	}
	return pkg
}

func (x *Index) parseAll(pkg *packages.Package) []*ast.File {
	var files []*ast.File
	for _, name := range slices.Sorted(slices.Values(pkg.GoFiles)) {
		files = append(files, x.parse(name))
	}
	return files
}

func importsC(file *ast.File) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}

// asDeclared returns an object with its true line. For a dependency's file that
// imports "C", export data has the line in cgo's copy.
func (x *Index) asDeclared(object types.Object) types.Object {
	if field, ok := object.(*types.Var); ok {
		object = field.Origin()
	}
	if path, err := objectpath.For(object); err == nil {
		if declared, err := objectpath.Object(x.declarations(x.packages[object.Pkg().Path()]), path); err == nil {
			return declared
		}
	}
	return object
}
