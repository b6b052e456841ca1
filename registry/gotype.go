package registry

import (
	"fmt"
	"strconv"
	"strings"
)

// A GoType refers to a Go type by its structure, so that the file that prints
// it can choose its own import names.
type GoType struct {
	Kind TypeKind `json:"kind,omitzero"`

	// Path and Package are empty for a predeclared type.
	Path     string    `json:"path,omitzero"`
	Package  string    `json:"package,omitzero"`
	Name     string    `json:"name,omitzero"`
	TypeArgs []*GoType `json:"type_args,omitempty"`

	Len    int64     `json:"len,omitzero"`
	Key    *GoType   `json:"key,omitzero"`
	Elem   *GoType   `json:"elem,omitzero"`
	Fields []GoField `json:"fields,omitempty"`
}

// A GoField is a field of an unnamed struct type.
type GoField struct {
	Name     string  `json:"name"`
	Type     *GoType `json:"type"`
	Tag      string  `json:"tag,omitzero"`
	Embedded bool    `json:"embedded,omitzero"`
}

// A TypeKind is the outermost form of a GoType.
type TypeKind string

// The kinds of type.
const (
	Named   TypeKind = ""
	Pointer TypeKind = "pointer"
	Slice   TypeKind = "slice"
	Array   TypeKind = "array"
	Map     TypeKind = "map"
	Struct  TypeKind = "struct"
)

// A Qualifier returns the name by which a file knows a package.
type Qualifier func(path, name string) string

// Source returns the type as Go source.
func (t *GoType) Source(qualify Qualifier) string {
	switch t.Kind {
	case Pointer:
		return "*" + t.Elem.Source(qualify)
	case Slice:
		return "[]" + t.Elem.Source(qualify)
	case Array:
		return fmt.Sprintf("[%d]%s", t.Len, t.Elem.Source(qualify))
	case Map:
		return fmt.Sprintf("map[%s]%s", t.Key.Source(qualify), t.Elem.Source(qualify))
	case Struct:
		return "struct{" + joinSources(t.Fields, qualify, "; ") + "}"
	}
	name := t.Name
	if t.Path != "" {
		name = qualify(t.Path, t.Package) + "." + name
	}
	if len(t.TypeArgs) > 0 {
		name += "[" + joinSources(t.TypeArgs, qualify, ", ") + "]"
	}
	return name
}

// String returns the type qualified by package names.
func (t *GoType) String() string {
	return t.Source(func(_, name string) string { return name })
}

// Source returns the field as Go source.
func (f GoField) Source(qualify Qualifier) string {
	source := f.Type.Source(qualify)
	if !f.Embedded {
		source = f.Name + " " + source
	}
	switch {
	case f.Tag == "":
		return source
	case strconv.CanBackquote(f.Tag):
		return source + " `" + f.Tag + "`"
	}
	return source + " " + strconv.Quote(f.Tag)
}

func joinSources[T interface{ Source(Qualifier) string }](items []T, qualify Qualifier, separator string) string {
	sources := make([]string, len(items))
	for i, item := range items {
		sources[i] = item.Source(qualify)
	}
	return strings.Join(sources, separator)
}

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
