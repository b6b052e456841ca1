// Package form describes a struct as the form that a client shows its user.
package form

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/schematag"
)

// Of returns the schema of a question whose answer is a t. The protocol
// allows only flat forms.
func Of(t reflect.Type) ([]byte, error) {
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("a question's answer must be a struct, not %v", t)
	}
	var properties, required []string
	for _, f := range fieldsOf(t) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		name = cmp.Or(name, f.Name)
		tags := schematag.Parse(f.Tag.Get("jsonschema"))
		if description := f.Tag.Get("jsonschema_description"); description != "" && tags["description"] == nil {
			tags["description"] = []string{description}
		}
		schema, err := describe(f.Type, tags)
		if err != nil {
			return nil, fmt.Errorf("a form cannot ask for %q of %v: %w", name, t, err)
		}
		properties = append(properties, quote(name)+":"+schema)
		// As in a tool's arguments, a pointer may be left out.
		isOptional := f.Type.Kind() == reflect.Pointer || strings.Contains(options, "omitempty") || strings.Contains(options, "omitzero")
		if !isOptional || tags["required"] != nil {
			required = append(required, quote(name))
		}
	}
	schema := fmt.Appendf(nil, `{"type":"object","properties":{%s}`, strings.Join(properties, ","))
	if len(required) > 0 {
		schema = fmt.Appendf(schema, `,"required":[%s]`, strings.Join(required, ","))
	}
	return append(schema, '}'), nil
}

// fieldsOf returns the fields to ask for, those of embedded structs among them.
func fieldsOf(t reflect.Type) []reflect.StructField {
	var fields []reflect.StructField
	var entered [][]int
	for _, f := range reflect.VisibleFields(t) {
		parent := f.Index[:len(f.Index)-1]
		isReached := len(parent) == 0 || slices.ContainsFunc(entered, func(index []int) bool { return slices.Equal(index, parent) })
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case !isReached, f.Tag.Get("json") == "-", f.Tag.Get("jsonschema") == "-":
		case f.Anonymous && name == "" && pointee(f.Type).Kind() == reflect.Struct:
			entered = append(entered, f.Index)
		case f.IsExported():
			fields = append(fields, f)
		}
	}
	return fields
}

// A field is the schema of one entry of a form.
type field struct {
	Type     string                    `json:"type"`
	Items    *field                    `json:"items,omitzero"`
	Keywords map[string]jsontext.Value `json:",embed"`
}

func describe(t reflect.Type, tags map[string][]string) (string, error) {
	f := fieldOf(pointee(t))
	if f == nil || f.Items != nil && tags["enum"] == nil {
		return "", errors.New("a field must be a string, a number, a boolean or a list of enum values")
	}
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		if err := f.set(key, tags[key]); err != nil {
			return "", fmt.Errorf("%s=%s does not fit its type", key, strings.Join(tags[key], ","))
		}
	}
	schema, err := json.Marshal(f, json.Deterministic(true))
	return string(schema), err
}

// fieldOf returns nil for a type that no form can hold.
func fieldOf(t reflect.Type) *field {
	f := &field{Type: "string", Keywords: map[string]jsontext.Value{}}
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[time.Time]():
		f.Keywords["format"] = jsontext.Value(`"date-time"`)
	case t == reflect.TypeFor[time.Duration](), reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()), kind == reflect.String:
	case kind == reflect.Bool:
		f.Type = "boolean"
	case kind <= reflect.Uint64:
		f.Type = "integer"
	case kind == reflect.Float32, kind == reflect.Float64:
		f.Type = "number"
	case kind == reflect.Slice && t.Elem().Kind() == reflect.String:
		f.Type, f.Items = "array", fieldOf(t.Elem())
	default:
		return nil
	}
	return f
}

// set adds the keyword that a key of a tag stands for, if there is one.
func (f *field) set(key string, texts []string) error {
	last := texts[len(texts)-1]
	var value string
	switch key {
	case "enum", "pattern", "format", "minLength", "maxLength":
		if f.Items != nil {
			return f.Items.set(key, texts)
		}
	}
	switch key {
	case "title", "description", "pattern", "format":
		value = quote(last)
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength", "minItems", "maxItems":
		value = last
	case "uniqueItems":
		value = cmp.Or(last, "true")
	case "enum":
		value = f.list(texts)
	case "example":
		key, value = "examples", f.list(texts)
	case "default":
		if value = f.literal(last); f.Items != nil {
			value = f.list(texts)
		}
	default:
		return nil
	}
	f.Keywords[key] = jsontext.Value(value)
	return json.Unmarshal(f.Keywords[key], new(any))
}

// literal returns the JSON of a value that a tag spells as text.
func (f *field) literal(text string) string {
	if f.Type == "string" || f.Items != nil {
		return quote(text)
	}
	return text
}

func (f *field) list(texts []string) string {
	literals := make([]string, len(texts))
	for i, text := range texts {
		literals[i] = f.literal(text)
	}
	return "[" + strings.Join(literals, ",") + "]"
}

func quote(text string) string {
	quoted, _ := jsontext.AppendQuote(nil, text) // A bad byte becomes U+FFFD.
	return string(quoted)
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
