package source

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
)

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
