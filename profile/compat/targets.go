package compat

import (
	"github.com/mcpgraft/mcpgraft/internal/dotted"
	"github.com/mcpgraft/mcpgraft/profile"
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
