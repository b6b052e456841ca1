package clientconfig

import (
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/mcpgraft/mcpgraft/internal/jsonedit"
	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
)

// A jsonFormat is how one client spells an entry in JSON.
type jsonFormat struct {
	section string
	// typed is set if the entry names its transport.
	typed bool
	// reference is the value that forwards the variable NAME. Where a client
	// has no such syntax it is empty, and so leaves a blank to fill in.
	reference string
	// hyphenate is set for Gemini CLI, which splits a tool's qualified name at
	// the first underscore after its prefix.
	hyphenate bool
}

func (f jsonFormat) merge(text []byte, e Entry) ([]byte, error) {
	name := e.Name
	if f.hyphenate {
		name = strings.ReplaceAll(name, "_", "-")
	}
	doc, err := jsonedit.Parse(text)
	if err != nil {
		return nil, err
	}
	members := [][]string{{"type"}, {"command"}, {"args"}}
	for _, variable := range e.Env {
		members = append(members, []string{"env", variable})
	}
	for _, member := range members {
		if err := doc.CheckPath(append([]string{f.section, name}, member...)...); err != nil {
			return nil, err
		}
	}
	args, err := json.Marshal(e.Args)
	if err != nil {
		return nil, err
	}

	section := doc.Root().Object(f.section)
	entry := section.Object(name)
	if entry.Get("url") != nil || entry.Get("httpUrl") != nil {
		return nil, remoteEntryError(name)
	}
	if f.typed {
		entry.Set("type", jsonstring.Quote("stdio"))
	}
	entry.Set("command", jsonstring.Quote(e.Command))
	entry.Set("args", args)
	for _, variable := range e.Env {
		if env := entry.Object("env"); env.Get(variable) == nil {
			env.Set(variable, jsonstring.Quote(strings.Replace(f.reference, "NAME", variable, 1)))
			env.Keep(true)
		}
	}
	entry.Keep(true)
	section.Keep(true)
	return doc.Bytes()
}
