package profile

import (
	"maps"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
)

// Unpinned is an argument that callers give to a tool, resource or prompt,
// although a tool of the same server pins it.
type Unpinned struct {
	Kind, Name, Path string
	Position         diag.Position
	Silenced         []Silence
	// PinnedAt is the place of that pin.
	PinnedAt diag.Position
}

// A pinnedPath is one of an item's pins.
type pinnedPath struct {
	*profilefile.InternalArg
	path   []string
	dotted string
}

func (i *item) pins() (pins []pinnedPath) {
	i.edits.walk(nil, func(path []string, e *edit) {
		if e.isPinned() {
			pins = append(pins, pinnedPath{e.pin, path, strings.Join(path, ".")})
		}
	})
	return pins
}

// checkIdentities refuses an argument that one item takes from the caller's
// identity and another from the model. With a variable, it is left to lint.
func (r *resolver) checkIdentities(server *Server, d *draft, served []*item) {
	type argument struct{ path, goType string }
	pins := map[argument]pinnedPath{}
	for _, it := range served {
		for _, p := range it.pins() {
			key := argument{p.dotted, it.goTypeAt(p.path)}
			if first, ok := pins[key]; p.IsBoundary() && (!ok || p.IsIdentity() && !first.IsIdentity()) {
				pins[key] = p
			}
		}
	}
	identities := map[string]bool{}
	for key, p := range pins {
		if p.IsIdentity() {
			identities[p.dotted] = true
		}
		for _, it := range served {
			switch {
			case !it.leavesToCaller(p.path) || it.goTypeAt(p.path) != key.goType:
			case p.IsIdentity():
				r.breaches.Addf(it.at, `in %s, %s lets the model choose %s, which comes from the caller's identity at %s; `+
					`pin it for "*" or for %q, give it {"exposed": true} there, or exclude it`, server.Key, it, p.dotted, p.Start(), it.name)
			default:
				server.Unpinned = append(server.Unpinned, Unpinned{it.kind(), it.name, p.dotted, it.at, it.silenced, p.Start()})
			}
		}
	}
	slices.SortStableFunc(server.Unpinned, func(a, b Unpinned) int { return strings.Compare(a.Name+" "+a.Path, b.Name+" "+b.Path) })
	if len(identities) > 0 {
		d.addStep(FunctionStep{Pinned: slices.Sorted(maps.Keys(identities))})
	}
}

// leavesToCaller reports whether callers can set a path that no profile has exposed.
func (i *item) leavesToCaller(path []string) bool {
	e, isOff := i.edits, false
	for depth, name := range path {
		if e = e.peek(name); e.isPinned() || e.isExposed {
			return false
		}
		isOff = e.isOff() || (isOff && (depth == 0 || e.name == ""))
	}
	return !isOff
}

// goTypeAt names the type of the property at a path, pointers aside. It is "" if there is none.
func (i *item) goTypeAt(path []string) string {
	property := registry.Property{Shape: inputOf(i.method())}
	for _, name := range path {
		fields := i.registry.Types.Expand(property.Shape).Properties
		index := slices.IndexFunc(fields, func(field registry.Property) bool { return field.Name == name })
		if index < 0 {
			return ""
		}
		property = fields[index]
	}
	if property.GoType == nil {
		return property.Type
	}
	return strings.TrimLeft(property.GoType.Source(func(importPath, _ string) string { return importPath }), "*")
}
