package compat

import (
	"slices"

	"github.com/mcpgraft/mcpgraft/profile"
)

// loosen adds a change that loses a restriction.
func (r reporter) loosen(isBreaking bool, path, format string, args ...any) {
	r.add(isBreaking, path, format, args...)
	r.last().Loosens = true
}

func (r reporter) last() *Change {
	return &(*r.changes)[len(*r.changes)-1]
}

// losses returns the changes that lose a restriction, of those that compare reports.
func (r reporter) losses(compare func(reporter)) []Change {
	var changes []Change
	r.changes = &changes
	compare(r)
	return slices.DeleteFunc(changes, func(c Change) bool { return !c.Loosens })
}

// movedArguments looks again at the changes from start on. An argument that was
// added may be an old one under a new name, and then loosens only by how they differ.
func (r reporter) movedArguments(start int, before, after profile.Call) {
	for _, field := range slices.Concat(before.Fields, after.Fields) {
		name, was, is := visiblePath(after, field.Path), argumentFor(before, field.Path), argumentFor(after, field.Path)
		if was == nil || is == nil || name == visiblePath(before, field.Path) {
			continue
		}
		path := inputPath + "." + name
		losses := r.losses(func(r reporter) { newComparer(r, jsonInput, before.Types, after.Types).property(path, was, is) })
		for i := start; i < len(*r.changes); i++ {
			if change := &(*r.changes)[i]; change.Path == path {
				change.Loosens, change.Losses = len(losses) > 0, losses
			}
		}
	}
}

// addedTool reports a new tool. It loosens by how it differs from the tool that it
// replaces or, if there is none, from the nearest earlier one over its method.
func (r reporter) addedTool(tool *profile.Tool, before, after *profile.Server) {
	earlier := slices.DeleteFunc(slices.Clone(before.Tools), func(old *profile.Tool) bool {
		return old.Source.ToolName != tool.Source.ToolName || old.Source.Implementation.String() != tool.Source.Implementation.String()
	})
	if replaced := slices.DeleteFunc(slices.Clone(earlier), func(old *profile.Tool) bool {
		return slices.ContainsFunc(after.Tools, func(t *profile.Tool) bool { return t.Name == old.Name })
	}); len(replaced) > 0 {
		earlier = replaced
	}
	var fewest []Change
	for i, old := range earlier {
		if losses := r.losses(func(r reporter) { r.tool(old, tool) }); i == 0 || len(losses) < len(fewest) {
			fewest = losses
		}
	}
	r.add(safe, "", "added")
	r.last().Loosens, r.last().Losses = len(earlier) == 0 || len(fewest) > 0, fewest
}
