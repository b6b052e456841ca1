package source

import (
	"go/ast"
	"go/importer"
	"go/types"
	"io"
	"io/fs"
	"os"
	"path/filepath"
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

// File returns the syntax of the file that declares an object, or nil.
func (x *Index) File(object types.Object) *ast.File {
	if object.Pkg() == nil || x.packages[object.Pkg().Path()] == nil {
		return nil
	}
	// Export data may abbreviate the folder, so only the base name is trusted.
	return x.parse(filepath.Join(x.packages[object.Pkg().Path()].Dir, x.FileName(object)))
}

// FileName returns the name, without its folder, of the file that declares an object.
func (x *Index) FileName(object types.Object) string {
	return filepath.Base(x.fset.Position(object.Pos()).Filename)
}

// FileNamed returns the syntax of a package's file, or nil if it has no such file.
func (x *Index) FileNamed(pkg *types.Package, name string) *ast.File {
	loaded := x.packages[pkg.Path()]
	if loaded == nil || !slices.Contains(loaded.GoFiles, filepath.Join(loaded.Dir, name)) {
		return nil
	}
	return x.parse(filepath.Join(loaded.Dir, name))
}
