package draft

import (
	"github.com/mcpgraft/mcpgraft/internal/jsonedit"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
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
// be absent.
func openToolFile(from files, name string) (*jsonedit.Document, error) {
	content := from[name]
	if content == nil {
		content = profilefile.NewToolFile(name)
	}
	return jsonedit.Parse(content)
}

func (p pair) entry(tool string) *jsonedit.Node {
	return p.templates.Element("name", tool)
}

func (p pair) remove(tool string) {
	p.entry(tool).Keep(false)
	p.internalArgs.Object(tool).Keep(false)
}
