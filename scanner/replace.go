package scanner

import (
	"go/types"
	"slices"

	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
)

// replaceGrafted lets each tool that is declared by itself take the place of a
// graft's tool for the same method and server, with that tool's settings.
func replaceGrafted(all []*annotatedPackage) {
	type grafted struct {
		*declaration
		pkg *annotatedPackage
	}
	byMethod, replaced := map[string][]grafted{}, map[*declaration]bool{}
	for _, pkg := range all {
		for _, f := range pkg.declarations {
			if f.graft != nil {
				byMethod[f.fullName()] = append(byMethod[f.fullName()], grafted{f, pkg})
			}
		}
	}
	for _, pkg := range all {
		for _, f := range pkg.declarations {
			own := f.directives[directive.Service]
			if own == nil || f.graft != nil {
				continue
			}
			for _, base := range byMethod[f.fullName()] {
				tool := base.directives[directive.Service]
				if (base.pkg == pkg && !own.Has("server_name")) || memberOf(pkg, own).server == memberOf(base.pkg, tool).server {
					f.inherit(base.declaration)
					replaced[base.declaration] = true
				}
			}
		}
	}
	for _, pkg := range all {
		pkg.declarations = slices.DeleteFunc(pkg.declarations, func(f *declaration) bool { return replaced[f] })
	}
}

func (f *declaration) inherit(grafted *declaration) {
	own := f.directives[directive.Service]
	var except []string
	// These three exclude each other, so one that is set takes the place of all.
	if slices.ContainsFunc(exclusiveEffects, own.Flag) {
		except = slices.Clone(exclusiveEffects)
	}
	if f.hasOwnName {
		except = append(except, "tool_name")
	}
	own.Inherit(grafted.directives[directive.Service], except...)
	f.anyType, f.replacesGraft = grafted.anyType, true
}

// withoutCopies drops the tool of an interface's method if a class of the package
// implements it under the same directive, as in the code that sqlc writes.
func withoutCopies(declarations []*declaration) []*declaration {
	concrete := map[string][]*declaration{}
	for _, f := range declarations {
		if !f.isGrafted && f.class != nil && !types.IsInterface(f.class) {
			concrete[f.Name()] = append(concrete[f.Name()], f)
		}
	}
	return slices.DeleteFunc(declarations, func(f *declaration) bool {
		return !f.isGrafted && f.class != nil && types.IsInterface(f.class) && slices.ContainsFunc(concrete[f.Name()], func(other *declaration) bool {
			return types.Implements(types.NewPointer(other.class), f.class.Underlying().(*types.Interface)) &&
				slices.EqualFunc(f.written, other.written, (*directive.Directive).Equal)
		})
	})
}
