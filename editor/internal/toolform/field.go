// Package toolform turns a tool's settings into the texts of a form, and back.
package toolform

import (
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/registry"
)

// FieldName returns the name in the form of one of an argument's fields.
func FieldName(field, path string) string {
	return field + ":" + path
}

// A Keyword is a schema keyword that the form has a field for.
type Keyword struct {
	Name, Label string
	// Type is the JSON type of its value. If empty, it is the argument's own.
	Type string
	// suits lists the types of argument that it applies to, if not to all.
	suits []string
}

var (
	numbers = []string{registry.TypeInteger, registry.TypeNumber}
	texts   = []string{registry.TypeString}
	arrays  = []string{registry.TypeArray}
)

var keywords = []Keyword{
	{"description", "Description", registry.TypeString, nil},
	{"default", "Default", "", nil},
	{"minimum", "Minimum", registry.TypeNumber, numbers},
	{"maximum", "Maximum", registry.TypeNumber, numbers},
	{"minLength", "Min length", registry.TypeNumber, texts},
	{"maxLength", "Max length", registry.TypeNumber, texts},
	{"pattern", "Pattern", registry.TypeString, texts},
	{"minItems", "Min items", registry.TypeNumber, arrays},
	{"maxItems", "Max items", registry.TypeNumber, arrays},
	{"enum", "Allowed values", registry.TypeArray, slices.Concat(texts, numbers)},
}

// Keywords returns those that apply to an argument.
func Keywords(argument registry.Property) []Keyword {
	var suited []Keyword
	for _, keyword := range keywords {
		if keyword.suits == nil || slices.Contains(keyword.suits, argument.Type) {
			if keyword.Type == "" {
				keyword.Type = argument.Type
			}
			suited = append(suited, keyword)
		}
	}
	return suited
}

// Format returns a value as it is typed: a string as itself, and the rest as JSON.
func Format(value jsontext.Value, jsonType string) string {
	var text string
	if jsonType == registry.TypeString && json.Unmarshal(value, &text) == nil {
		return text
	}
	value = value.Clone()
	_ = value.Format(jsontext.SpaceAfterComma(true), jsontext.SpaceAfterColon(true)) // an absent value stays empty
	return string(value)
}

var examples = map[string]string{
	registry.TypeInteger: "a whole number",
	registry.TypeNumber:  "a number",
	registry.TypeBoolean: "true or false",
	registry.TypeArray:   `a JSON list, such as ["a", "b"] or [1, 2]`,
	registry.TypeObject:  `a JSON object, such as {"key": "value"}`,
	"":                   `JSON, such as "text" or 7`,
}

// Parse is the reverse of Format. It leaves checking the value's type to the binder.
func Parse(text, jsonType string) (jsontext.Value, error) {
	if jsonType == registry.TypeString {
		return jsonstring.Quote(strings.ReplaceAll(text, "\r\n", "\n")), nil
	}
	value := jsontext.Value(strings.TrimSpace(text))
	if !value.IsValid() {
		return nil, errors.New("must be " + examples[jsonType])
	}
	return value, nil
}
