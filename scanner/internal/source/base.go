package source

import (
	"go/types"
	"strings"
)

// Base returns the named struct that a type is defined as, or nil.
func (x *Index) Base(object *types.TypeName) *types.TypeName {
	structure, isStruct := object.Type().Underlying().(*types.Struct)
	if !isStruct || object.IsAlias() {
		return nil
	}
	name, homes := x.DefinedAs(object), []*types.Package{object.Pkg()}
	if _, after, isQualified := strings.Cut(name, "."); isQualified {
		name, homes = after, object.Pkg().Imports()
	}
	for _, home := range homes {
		if found := home.Scope().Lookup(name); found != nil {
			base, isNamed := types.Unalias(found.Type()).(*types.Named)
			if isNamed && base.Obj() != object && (base.TypeParams() != nil || types.Identical(base.Underlying(), structure)) {
				return base.Obj()
			}
		}
	}
	return nil
}
