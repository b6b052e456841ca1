package source

import (
	"go/types"
	"maps"
	"slices"
)

// Implementations returns the concrete types that implement an interface, or whose
// pointers do. It looks in home, which may be nil, and in the user's own modules.
func (x *Index) Implementations(methods *types.Interface, home *types.Package) []*types.Named {
	var found []*types.Named
	for _, path := range slices.Sorted(maps.Keys(x.packages)) {
		pkg := x.packages[path]
		declared := pkg.Types
		switch {
		case home != nil && path == home.Path():
			declared = home
		case pkg.Module == nil || !pkg.Module.Main || declared == nil:
			continue
		}
		for _, name := range declared.Scope().Names() {
			object, isType := declared.Scope().Lookup(name).(*types.TypeName)
			if !isType {
				continue
			}
			named, isNamed := object.Type().(*types.Named)
			if isNamed && named.TypeParams().Len() == 0 && !types.IsInterface(named) && types.Implements(types.NewPointer(named), methods) {
				found = append(found, named)
			}
		}
	}
	return found
}
