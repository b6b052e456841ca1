package compat

import (
	"github.com/mcpgraft/mcpgraft/internal/dotted"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/registry"
)

// targets reports an argument that keeps its name and feeds something else. If
// what it fed is gone, the source was renamed and a profile keeps the old name.
func (r reporter) targets(before, after profile.Call) {
	for _, name := range before.Input.PropertyNames() {
		old, current := targetOf(before, name), targetOf(after, name)
		if old != current && after.Input.Property(name) != nil && after.HasTarget(old) {
			r.add(breaking, dotted.Join(inputPath, name), "now feeds %s, not %s", current, old)
		}
	}
}

// targetOf returns the target path that an argument feeds.
func targetOf(call profile.Call, argument string) string {
	for _, field := range call.Fields {
		if field.Name == argument {
			return field.Path
		}
	}
	return argument
}

// visiblePath returns the path by which callers would give a target path.
func visiblePath(call profile.Call, target string) string {
	visible := target
	// A field comes after those that hold it, so the last match is the nearest.
	for _, field := range call.Fields {
		if rest, ok := dotted.Below(target, field.Path); ok {
			visible = field.Name + "." + rest
		} else if target == field.Path {
			visible = field.Name
		}
	}
	return visible
}

// argumentFor returns the argument that feeds a target path, or nil.
func argumentFor(call profile.Call, target string) *registry.Property {
	visible := visiblePath(call, target)
	for object := call.Input; ; {
		index, rest := object.Find(visible)
		if index < 0 {
			return nil
		} else if rest == "" {
			return &object.Properties[index]
		}
		object, visible = call.Types.Expand(object.Properties[index].Shape), rest
	}
}
