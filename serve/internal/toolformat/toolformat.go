// Package toolformat prints tool definitions in the shapes that model APIs take.
package toolformat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/internal/lazyregexp"
	"github.com/mcpgraft/mcpgraft/internal/schema"
	"github.com/mcpgraft/mcpgraft/internal/suggest"
)

// A Tool is the part of a tool's definition that model APIs know.
type Tool struct {
	Name        string
	Description string
	InputSchema []byte
}

type format struct {
	name string
	// toolName and propertyName are what the API accepts; nil is anything.
	toolName     lazyregexp.Regexp
	propertyName lazyregexp.Regexp
	// notAtRoot are keywords that the API refuses at the top of a schema.
	notAtRoot []string
	// entry is one tool, given its name and description as members, and its schema.
	// list, if set, is what holds the entries in place of a plain array.
	entry, list string
}

var plainName = lazyregexp.New(`^[a-zA-Z0-9_-]{1,64}$`)

const strictEntry = `{"type":"function","function":{%s,"parameters":%s,"strict":true}}`

var formats = []format{
	{
		name:      "openai",
		toolName:  plainName,
		notAtRoot: []string{"oneOf", "anyOf", "allOf", "enum", "not"},
		entry:     `{"type":"function","function":{%s,"parameters":%s}}`, // as Chat Completions has it
	},
	{
		name:         "anthropic",
		toolName:     plainName,
		propertyName: lazyregexp.New(`^[a-zA-Z0-9_.-]{1,64}$`),
		notAtRoot:    []string{"oneOf", "anyOf", "allOf"},
		entry:        `{%s,"input_schema":%s}`,
	},
	{
		name:     "gemini",
		toolName: lazyregexp.New(`^[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}$`),
		// Its "parameters" takes a subset of OpenAPI that has no additionalProperties.
		entry: `{%s,"parametersJsonSchema":%s}`,
		list:  `[{"functionDeclarations":[%s]}]`,
	},
	{
		name:     "bedrock",
		toolName: plainName,
		entry:    `{"toolSpec":{%s,"inputSchema":{"json":%s}}}`, // as Converse has it
	},
}

// Formats returns the names that [Export] takes.
func Formats() []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = f.name
	}
	return names
}

// Export returns, as indented JSON, the value of "tools" in a request to the
// named API. The error names every tool that the format cannot express.
func Export(format string, tools []Tool, strict bool) ([]byte, error) {
	index := slices.Index(Formats(), format)
	if index < 0 {
		return nil, fmt.Errorf("unknown format %q%s", format, suggest.Hint(format, Formats()))
	}
	if strict && format != "openai" {
		return nil, fmt.Errorf("strict mode is for the openai format, not %s", format)
	}

	f := formats[index]
	entries := make([]string, len(tools))
	var problems []error
	for i, tool := range tools {
		root := parsed(tool.InputSchema)
		reasons := f.check(tool.Name, root)
		if strict && len(reasons) == 0 {
			tool.InputSchema, reasons = strictSchema(root)
		}
		entries[i] = f.entryOf(tool, strict)
		for _, reason := range reasons {
			problems = append(problems, fmt.Errorf("%s cannot express tool %q: %s", format, tool.Name, reason))
		}
	}
	if len(problems) > 0 {
		return nil, errors.Join(problems...)
	}
	text := jsontext.Value("[]")
	if len(entries) > 0 {
		text = fmt.Appendf(nil, cmp.Or(f.list, "[%s]"), strings.Join(entries, ","))
	}
	err := text.Format(jsontext.WithIndent("  "))
	return append(text, '\n'), err
}

// entryOf leaves out an empty description, which Bedrock refuses.
func (f format) entryOf(tool Tool, strict bool) string {
	members := jsonstring.Append([]byte(`"name":`), tool.Name)
	if tool.Description != "" {
		members = jsonstring.Append(append(members, `,"description":`...), tool.Description)
	}
	if strict {
		return fmt.Sprintf(strictEntry, members, tool.InputSchema)
	}
	return fmt.Sprintf(f.entry, members, tool.InputSchema)
}

// check returns the reasons why the API would refuse a tool.
func (f format) check(name string, root *schema.Schema) (reasons []string) {
	if !f.toolName().MatchString(name) {
		reasons = append(reasons, "its name must match "+f.toolName().String())
	}
	if !slices.Equal(root.Type, []string{"object"}) {
		return append(reasons, "its input schema must describe an object")
	}
	for _, keyword := range f.notAtRoot {
		if root.Keywords.Get(keyword) != nil || keyword == "anyOf" && root.AnyOf != nil {
			reasons = append(reasons, keyword+" is not allowed at the top of its input schema")
		}
	}
	for _, property := range root.Properties {
		if f.propertyName != nil && !f.propertyName().MatchString(property.Name) {
			reasons = append(reasons, fmt.Sprintf("the name of property %q must match %s", property.Name, f.propertyName()))
		}
	}
	return reasons
}
