package trial

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	orderedmap "github.com/pb33f/ordered-map/v2"

	"github.com/mcpgraft/mcpgraft/editor/internal/toolform"
	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/registry"
)

// A Field is one property of an input schema, as a form asks for it.
type Field struct {
	// ID is its name in the form.
	ID, Name, Type, Description string
	Required                    bool
	// Placeholder is the default, or else shows how to write a value.
	Placeholder string
	// Choices are all the values that it takes, if they are few.
	Choices []string
	// Fields are those of an object. Any other object is typed as JSON.
	Fields []Field
}

type schema struct {
	Type, Description, Format string
	Default                   jsontext.Value
	Enum, Required            []string
	Items                     *schema
	Properties                *orderedmap.OrderedMap[string, *schema]
}

// Objects that nest deeper than this are easier to type as JSON.
const maxFormDepth = 2

// Fields returns the form for a tool's input schema.
func Fields(inputSchema []byte) ([]Field, error) {
	var root schema
	if err := json.Unmarshal(inputSchema, &root); err != nil {
		return nil, err
	}
	return root.fields("", 0), nil
}

func (s *schema) fields(parent jsontext.Pointer, depth int) []Field {
	if s.Properties == nil || depth > maxFormDepth {
		return nil
	}
	var fields []Field
	for name, property := range s.Properties.FromOldest() {
		id := parent.AppendToken(name)
		field := Field{
			ID: string(id), Name: name, Type: property.Type, Description: property.Description, Required: slices.Contains(s.Required, name),
			Placeholder: property.placeholder(), Choices: property.Enum, Fields: property.fields(id, depth+1),
		}
		if property.Type == registry.TypeBoolean {
			field.Choices = []string{"true", "false"}
		}
		fields = append(fields, field)
	}
	return fields
}

func (s *schema) placeholder() string {
	switch {
	case s.Default != nil:
		return toolform.Format(s.Default, s.Type)
	case s.Format == "date-time":
		return "2030-01-31T09:00:00Z"
	case s.Items != nil && s.Items.Type == registry.TypeString:
		return `["…", "…"]`
	case s.Items != nil:
		return "[…]"
	case s.Type == registry.TypeObject:
		return "{…}"
	}
	return s.Format
}

// IsJSON reports whether the field's value is typed as JSON.
func (f Field) IsJSON() bool {
	return f.Type == "" || f.Type == registry.TypeArray || f.Type == registry.TypeObject
}

// Arguments returns the JSON object that a filled form stands for. It leaves out
// each empty field, and passes on what does not parse as a string, so that the
// server says what it would say to a model.
func Arguments(fields []Field, form toolform.Form) (jsontext.Value, error) {
	rest := maps.Clone(form)
	arguments := takeObject(fields, rest)
	for _, id := range slices.Sorted(maps.Keys(rest)) {
		if path, isField := strings.CutPrefix(id, "/"); isField && rest[id] != "" {
			return nil, fmt.Errorf("the tool no longer takes %s, so it was not called", strings.ReplaceAll(path, "/", "."))
		}
	}
	return arguments, nil
}

// takeObject removes from the form each field that it uses.
func takeObject(fields []Field, form toolform.Form) jsontext.Value {
	var members []string
	for _, field := range fields {
		var value jsontext.Value
		if text := form[field.ID]; field.Fields != nil {
			if value = takeObject(field.Fields, form); string(value) == "{}" && !field.Required {
				continue
			}
		} else if delete(form, field.ID); text == "" {
			continue
		} else if value, _ = toolform.Parse(text, field.Type); value == nil {
			value = jsonstring.Quote(text)
		}
		members = append(members, fmt.Sprintf("%s:%s", jsonstring.Quote(field.Name), value))
	}
	arguments := jsontext.Value("{" + strings.Join(members, ",") + "}")
	_ = arguments.Compact() // each part is valid, and a request must be one line
	return arguments
}
