// Package function reads OpenAI-style function definitions.
package function

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/internal/lazyregexp"
	"github.com/mcpgraft/mcpgraft/internal/schema"
)

// A Definition is a function as a tool.
type Definition struct {
	Name        string
	Description string
	// Schema has an object root with "properties".
	Schema []byte

	// Rules check a call's arguments.
	Rules *bind.Schema

	properties schema.Named
}

// declaration is both of OpenAI's shapes: Chat Completions nests the fields
// under "function", and Responses does not.
type declaration struct {
	Type        string         `json:"type"`
	Function    *declaration   `json:"function"`
	Name        string         `json:"name"`
	Description string         `json:"description"`
	Parameters  jsontext.Value `json:"parameters"`

	// A schema under another API's key must not pass for a function without parameters.
	AnthropicSchema jsontext.Value `json:"input_schema"`
	MCPSchema       jsontext.Value `json:"inputSchema"`
}

var validName = lazyregexp.New(`^[A-Za-z0-9_-]{1,64}$`)

// Parse reads one definition. It fails if any rule of the schema would go unenforced.
func Parse(raw []byte) (*Definition, error) {
	declared := new(declaration)
	if err := json.Unmarshal(bytes.TrimPrefix(raw, []byte("\ufeff")), declared); err != nil {
		return nil, fmt.Errorf("function definition: %w", err)
	}
	if declared.Type != "" && declared.Type != "function" {
		return nil, fmt.Errorf(`function definition: "type" is %q, not "function"`, declared.Type)
	}
	if declared.Function != nil {
		declared = declared.Function
	}
	if !validName().MatchString(declared.Name) {
		return nil, fmt.Errorf("function %q: a name is 1 to 64 letters, digits, underscores or hyphens", declared.Name)
	}
	d := &Definition{Name: declared.Name, Description: declared.Description}
	if err := d.compile(declared); err != nil {
		return nil, fmt.Errorf("function %q: %w", d.Name, err)
	}
	return d, nil
}

func (d *Definition) compile(declared *declaration) error {
	if declared.AnthropicSchema != nil || declared.MCPSchema != nil {
		return errors.New(`the schema belongs under "parameters"`)
	}
	root, err := objectSchema(declared.Parameters)
	if err != nil {
		return err
	}
	text := root.JSON()
	if err := text.Compact(); err != nil {
		return err
	}
	d.Schema, d.properties = text, root.Properties
	d.Rules, err = bind.CompileForeign(text)
	return err
}

// MayTake reports whether the schema has the first name of a dotted path at its
// root, and the others anywhere, since a reference may lead to them.
func (d *Definition) MayTake(path string) bool {
	names := strings.Split(path, ".")
	return d.properties.Get(names[0]) != nil &&
		!slices.ContainsFunc(names[1:], func(name string) bool { return !bytes.Contains(d.Schema, []byte(`"`+name+`"`)) })
}

// objectSchema adds what MCP clients need of a root and OpenAI lets one leave out.
func objectSchema(parameters jsontext.Value) (*schema.Schema, error) {
	if parameters == nil || parameters.Kind() == jsontext.KindNull {
		parameters = jsontext.Value(`{"additionalProperties":false}`)
	}
	root, err := schema.Parse(parameters)
	if err != nil {
		return nil, fmt.Errorf("schema: %w", err)
	}
	if parameters.Kind() != jsontext.KindBeginObject || root.Type != nil && !slices.Equal(root.Type, []string{"object"}) {
		return nil, errors.New(`"parameters" must be a schema of type "object"`)
	}
	root.Type, root.Properties = []string{"object"}, append(schema.Named{}, root.Properties...)
	for _, property := range root.Properties {
		// For a property that is true or false, the TypeScript client rejects the whole list of tools.
		if property.IsFalse {
			*property.Schema = schema.Schema{Keywords: schema.Object{{Name: "not", Value: jsontext.Value("{}")}}}
		}
	}
	return root, nil
}
