package draft

import (
	"slices"

	"github.com/mcpgraft/mcpgraft/editor/internal/inspect"
	"github.com/mcpgraft/mcpgraft/internal/jsonedit"
	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
)

// addCopy adds a tool that starts as another is, restrictions included.
func (p pair) addCopy(tool *inspect.Inspection, name string) {
	entry := p.entry(name)
	entry.Set("mcp_service", jsonstring.Quote(tool.Origin))
	copyEntry(p.entry(tool.Name), entry)
	entry.Keep(true)
	// The pins of its mcp_service reach it by themselves.
	p.copyPins(tool.Name, name, func(pin *jsonedit.Node) bool { return tool.Added || pin.Get("exposed") != nil })
}

// rename gives a tool's entry a new name. A profile cannot rename a tool that it
// did not add, so it adds a copy and turns the tool off. The old entries stay: what
// inherits from them keeps its restrictions, and so does the tool if it is turned on.
func (p pair) rename(tool *inspect.Inspection, name string) {
	old := p.entry(tool.Name)
	switch {
	case tool.Added && name == tool.Over:
		origin := p.entry(name)
		copyEntry(old, origin)
		origin.Keep(origin.Len() > 1)
		p.copyPins(tool.Name, name, everyPin)
		p.remove(tool.Name)
	case tool.Added:
		old.Set("name", jsonstring.Quote(name))
		p.internalArgs.Object(tool.Name).Rename(name)
	default:
		p.addCopy(tool, name)
		p.copyPins(tool.Name, name, everyPin)
		old.Set("enabled", boolean(false))
		old.Keep(true)
	}
}

func everyPin(*jsonedit.Node) bool { return true }

func (p pair) copyPins(from, to string, wants func(*jsonedit.Node) bool) {
	source, target := p.internalArgs.Object(from), p.internalArgs.Object(to)
	for _, path := range source.Keys() {
		if pin, copied := source.Object(path), target.Object(path).Inline(); wants(pin) {
			copyMembers(pin, copied)
			copied.Keep(true)
		}
	}
	target.Keep(target.Len() > 0)
}

// copyEntry makes one tool's entry say what another's does.
func copyEntry(from, to *jsonedit.Node) {
	copyMembers(from, to, "name", "mcp_service", "properties")
	properties := to.Object("properties")
	copyMembers(from.Object("properties"), properties)
	properties.Keep(properties.Len() > 0)
}

// copyMembers gives an object just the members of another, some keys aside.
func copyMembers(from, to *jsonedit.Node, except ...string) {
	for _, key := range slices.Concat(from.Keys(), to.Keys()) {
		if !slices.Contains(except, key) {
			to.Set(key, from.Get(key))
		}
	}
}
