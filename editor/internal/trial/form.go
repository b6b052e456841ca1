package trial

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/editor/internal/toolform"
	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/internal/schema"
	"github.com/mcpgraft/mcpgraft/profile"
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

// Objects that nest deeper than this are easier to type as JSON.
const maxFormDepth = 2

// Fields returns the form for a tool's arguments.
func Fields(tool *profile.Tool) []Field {
	shown := tool.InputSchema.Shown
	root, _ := shown.Library.Portable(shown.Root)
	return fieldsOf(root, "", 0)
}

func fieldsOf(object *schema.Schema, parent jsontext.Pointer, depth int) (fields []Field) {
	if depth > maxFormDepth {
		return nil
	}
	for _, property := range object.Properties {
		id := parent.AppendToken(property.Name)
		fields = append(fields, Field{
			ID: string(id), Name: property.Name, Type: typeOf(property.Schema), Description: property.Description, Required: object.Requires(property.Name),
			Placeholder: placeholderOf(property.Schema), Choices: choicesOf(property.Schema), Fields: fieldsOf(property.Schema, id, depth+1),
		})
	}
	return fields
}

// typeOf returns "" for a value of any type. An argument never has several.
func typeOf(s *schema.Schema) string { return cmp.Or(s.Type...) }

func choicesOf(s *schema.Schema) (choices []string) {
	if s.Is(registry.TypeBoolean) {
		return []string{"true", "false"}
	}
	for _, value := range s.Enum() {
		choices = append(choices, toolform.Format(value, typeOf(s)))
	}
	return choices
}

func placeholderOf(s *schema.Schema) string {
	switch value := s.Keywords.Get("default"); {
	case value != nil:
		return toolform.Format(value, typeOf(s))
	case s.Text("format") == "date-time":
		return "2030-01-31T09:00:00Z"
	case s.Items != nil && s.Items.Is(registry.TypeString):
		return `["…", "…"]`
	case s.Items != nil:
		return "[…]"
	case s.Is(registry.TypeObject):
		return "{…}"
	}
	return s.Text("format")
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
