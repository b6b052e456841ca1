package registry

import "strings"

// MayImport reports whether Go's rule for internal packages lets the package
// from import another.
func MayImport(from, importPath string) bool {
	owner, isInternal := InternalOwner(importPath)
	return !isInternal || strings.HasPrefix(from+"/", owner+"/")
}

// InternalOwner returns the tree that an internal package is confined to.
func InternalOwner(importPath string) (owner string, isInternal bool) {
	index := strings.LastIndex("/"+importPath+"/", "/internal/")
	return importPath[:max(index-1, 0)], index >= 0
}
