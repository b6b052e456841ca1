package draft

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/jsonedit"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/registry"
)

// A pair is the "tools" of a profile's two files, open for editing.
type pair struct {
	templates, internalArgs *jsonedit.Node
}

// editPair returns from, after edit has changed a profile's two files. A file
// comes into being with its first entry.
func (d *Draft) editPair(from files, key string, edit func(pair)) (files, error) {
	templatesPath, argsPath := d.current.Profiles.Profile(key).Paths(key)
	templates, err := openToolFile(from, templatesPath)
	if err != nil {
		return nil, err
	}
	args, err := openToolFile(from, argsPath)
	if err != nil {
		return nil, err
	}
	p := pair{templates.Root().Array("tools"), args.Root().Object("tools")}
	edit(p)
	for _, file := range []struct {
		path  string
		doc   *jsonedit.Document
		tools *jsonedit.Node
	}{{templatesPath, templates, p.templates}, {argsPath, args, p.internalArgs}} {
		var content []byte
		if file.tools.Len() > 0 {
			file.tools.Keep(true)
		}
		if file.tools.Len() > 0 || d.base[file.path] != nil {
			if content, err = file.doc.Bytes(); err != nil {
				return nil, err
			}
		}
		from = from.with(file.path, content)
	}
	return from, nil
}

// openToolFile parses one of a profile's two files. Only at its usual path can it
// be absent, so the way from there to its schema is fixed.
func openToolFile(from files, name string) (*jsonedit.Document, error) {
	content := from[name]
	if content == nil {
		schema := path.Join("..", path.Base(profile.SchemaDir), strings.TrimSuffix(path.Base(name), ".json")+".schema.json")
		content = fmt.Appendf(nil, "{\n  \"$schema\": %q,\n  \"format_version\": %d\n}\n", schema, registry.FormatVersion)
	}
	return jsonedit.Parse(content)
}

func (p pair) entry(tool string) *jsonedit.Node {
	return p.templates.Element("name", tool)
}

func (p pair) add(name, origin string) {
	entry := p.entry(name)
	entry.Set("mcp_service", jsonedit.Quote(origin))
	entry.Keep(true)
}

// rename gives a tool's entry a new name. A profile cannot rename a tool that it
// did not add, so it adds a copy and turns the tool off. The old entries stay: what
// inherits from them keeps its restrictions, and so does the tool if it is turned on.
func (p pair) rename(tool *profile.Inspection, name string) {
	old := p.entry(tool.Name)
	if tool.Added {
		old.Set("name", jsonedit.Quote(name))
		p.internalArgs.Object(tool.Name).Rename(name)
		return
	}
	p.add(name, tool.Origin)
	p.handDown(tool, name)
	for _, key := range old.Keys() {
		if !slices.Contains([]string{"name", "mcp_service", "properties"}, key) {
			p.entry(name).Set(key, old.Get(key))
		}
	}
	if !tool.Inherited.Off {
		old.Set("enabled", boolean(false))
		old.Keep(true)
	}
}

// handDown gives a tool that is added over another its own copy of the internal
// arguments that it has from that one's entry, so that they outlast the entry.
func (p pair) handDown(tool *profile.Inspection, heir string) {
	internals := p.internalArgs.Object(heir)
	for _, argument := range tool.Arguments {
		own, inherited := tool.Current.Arguments[argument.Path].Internal, tool.Inherited.Arguments[argument.Path].Internal
		if node := internals.Object(argument.Path).Inline(); own != nil && own != inherited && node.Len() == 0 {
			writeInternal(node, own, nil)
		}
	}
	internals.Keep(internals.Len() > 0)
}
