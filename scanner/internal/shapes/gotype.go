package shapes

import (
	"cmp"
	"fmt"
	"go/types"

	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
)

// GoType returns how generated code in another package can name a type, or says
// why it cannot. An exported alias is kept: what it stands for may be internal.
func GoType(t types.Type) (*registry.GoType, error) {
	switch t := t.(type) {
	case *types.Basic:
		return &registry.GoType{Name: t.Name()}, nil
	case *types.Alias:
		// A pointer is spelled out, so that generated code can take it apart.
		if actual, err := GoType(t.Rhs()); t.Obj().Pkg() != nil && (!t.Obj().Exported() || (err == nil && actual.Kind == registry.Pointer)) {
			return actual, err
		}
		return declared(t.Obj(), t.TypeArgs())
	case *types.Named:
		return declared(t.Obj(), t.TypeArgs())
	case *types.Pointer:
		return composite(registry.GoType{Kind: registry.Pointer}, t.Elem())
	case *types.Slice:
		return composite(registry.GoType{Kind: registry.Slice}, t.Elem())
	case *types.Array:
		return composite(registry.GoType{Kind: registry.Array, Len: t.Len()}, t.Elem())
	case *types.Map:
		key, err := GoType(t.Key())
		if err != nil {
			return nil, err
		}
		return composite(registry.GoType{Kind: registry.Map, Key: key}, t.Elem())
	case *types.Struct:
		return structType(t)
	case *types.Interface:
		if t.Empty() {
			return &registry.GoType{Name: "any"}, nil
		}
	}
	return nil, fmt.Errorf("generated code cannot spell the type %s; give it an exported name", gotypes.Display(t))
}

func declared(object *types.TypeName, args *types.TypeList) (*registry.GoType, error) {
	named := &registry.GoType{Name: object.Name()}
	if pkg := object.Pkg(); pkg != nil {
		if !object.Exported() {
			return nil, fmt.Errorf("generated code cannot name the unexported type %s.%s; export it", pkg.Name(), object.Name())
		}
		named.Path, named.Package = pkg.Path(), pkg.Name()
	}
	for arg := range args.Types() {
		argType, err := GoType(arg)
		if err != nil {
			return nil, err
		}
		named.TypeArgs = append(named.TypeArgs, argType)
	}
	return named, nil
}

func composite(outer registry.GoType, elem types.Type) (_ *registry.GoType, err error) {
	if outer.Elem, err = GoType(elem); err != nil {
		return nil, err
	}
	return &outer, nil
}

func structType(t *types.Struct) (*registry.GoType, error) {
	structure := &registry.GoType{Kind: registry.Struct}
	for i := range t.NumFields() {
		f := t.Field(i)
		fieldType, err := GoType(f.Type())
		if err != nil || !f.Exported() {
			return nil, cmp.Or(err, fmt.Errorf("generated code cannot spell a struct with the unexported field %s; give the struct an exported name", f.Name()))
		}
		structure.Fields = append(structure.Fields, registry.GoField{Name: f.Name(), Type: fieldType, Tag: t.Tag(i), Embedded: f.Embedded()})
	}
	return structure, nil
}
