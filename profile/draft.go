package profile

import (
	"fmt"
	"maps"
	"slices"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/internal/selector"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
)

// A draft is a server as the profiles so far leave it. What they left out stays
// in it, turned off, so that later profiles cannot bring it back.
type draft struct {
	layer layer

	title, version, instructions, host string
	extras                             Extras
	ignoredArguments                   []string
	items                              []*item
	functions                          []functionSource
	functionNames                      []string
	silenced                           []Silence
	resultBudget                       int
	maxListBytes                       int
}

type functionSource struct {
	Functions
	registry *registry.Registry
}

// An item is a tool, a resource or a prompt: one of the three is set.
type item struct {
	tool     *registry.Service
	resource *registry.Resource
	prompt   *registry.Prompt
	registry *registry.Registry
	inputs   *registry.Inputs
	outputs  *registry.Outputs

	name, title, description string
	extras                   Extras
	off                      bool
	at                       diag.Position

	// toolOnMethod is the one that a resource or prompt follows, if any.
	toolOnMethod *registry.Service
	// family is shared by a registry's tool and the routes that follow it.
	family string
	// lineage has the entries that led from that tool to this one, if it is added.
	lineage []*profilefile.ToolEntry
	addedIn layer
	edits   *edit
	hides   []resultChange

	silenced []Silence
}

func (r *resolver) newDraft(source *registry.Registry) *draft {
	d := &draft{instructions: source.Instructions}
	d.resultBudget, _ = r.set.Config.ResultBudget.Bytes()
	schemas := r.cache.schemasOf(source)
	add := func(name string, next item) *item {
		next.name, next.family, next.registry, next.edits = name, next.kind()+" "+name, source, &edit{}
		next.at, next.inputs, next.outputs = next.method().Implementation.Position, schemas.inputs, schemas.outputs
		next.pinFromDirectives()
		d.items = append(d.items, &next)
		return &next
	}
	for _, name := range slices.Sorted(maps.Keys(source.Services)) {
		tool := source.Services[name]
		add(name, item{tool: tool, title: tool.Metadata.Title, description: tool.Metadata.Description})
	}
	for _, name := range slices.Sorted(maps.Keys(source.Resources)) {
		r.joinTool(add(name, item{resource: new(*source.Resources[name])}))
	}
	for _, name := range slices.Sorted(maps.Keys(source.Prompts)) {
		r.joinTool(add(name, item{prompt: new(*source.Prompts[name])}))
	}
	for _, implementation := range source.Functions {
		d.functions = append(d.functions, functionSource{Functions{Implementation: implementation}, source})
	}
	return d
}

func (d *draft) clone() *draft {
	copied := *d
	copied.items = make([]*item, len(d.items))
	for i, original := range d.items {
		copied.items[i] = new(*original)
		copied.items[i].edits = original.edits.clone()
	}
	copied.functions, copied.functionNames = slices.Clone(d.functions), slices.Clone(d.functionNames)
	return &copied
}

// addStep puts the tools that are added at start through one more step.
func (d *draft) addStep(step FunctionStep) {
	for i := range d.functions {
		d.functions[i].Steps = append(slices.Clone(d.functions[i].Steps), step)
	}
}

func (i *item) isAdded() bool { return i.addedIn > 0 }

// follows reports whether i was added over a tool, or over one that was.
func (i *item) follows(tool *item) bool {
	return i.family == tool.family && len(i.lineage) > len(tool.lineage) && slices.Equal(i.lineage[:len(tool.lineage)], tool.lineage)
}

func (i *item) String() string {
	return fmt.Sprintf("the %s %q", i.kind(), i.name)
}

func (i *item) kind() string {
	switch {
	case i.tool != nil:
		return "tool"
	case i.resource != nil:
		return "resource"
	}
	return "prompt"
}

func (i *item) method() *registry.Method {
	switch {
	case i.tool != nil:
		return &i.tool.Method
	case i.resource != nil:
		return &i.resource.Method
	}
	return &i.prompt.Method
}

// selectable returns what include and exclude see. Resources and prompts change
// nothing, and have neither category nor tags.
func (i *item) selectable() selector.Item {
	if i.tool == nil {
		return selector.Item{Name: i.name, ReadOnly: true}
	}
	return i.tool.Metadata.Selectable(i.name)
}
