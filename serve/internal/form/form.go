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

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/internal/schema"
	"github.com/mcpgraft/mcpgraft/internal/schematag"
	"github.com/mcpgraft/mcpgraft/internal/wire"
)

// Of returns the schema of a question whose answer is a t. The protocol
// allows only flat forms.
func Of(t reflect.Type) (*schema.Schema, error) {
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("a question's answer must be a struct, not %v", t)
	}
	form := &schema.Schema{Type: []string{"object"}, Properties: schema.Named{}}
	for _, f := range wire.Fields(t) {
		if f.IsHidden {
			continue
		}
		tags, tagErr := schematag.Read(f.Tag)
		field, err := describe(f.Type, tags)
		if err := cmp.Or(tagErr, err); err != nil {
			return nil, fmt.Errorf("a form cannot ask for %q of %v: %w", f.Name, t, err)
		}
		form.Properties = append(form.Properties, schema.Entry{Name: f.Name, Schema: field})
		// As in a tool's arguments, a pointer may be left out.
		isOptional := f.Type.Kind() == reflect.Pointer || f.MayBeOmitted
		if tags.Flag("required") || !isOptional && !tags.Flag("optional") {
			form.Required = append(form.Required, f.Name)
		}
	}
	return form, nil
}

func describe(t reflect.Type, tags schematag.Settings) (*schema.Schema, error) {
	field := fieldOf(pointee(t))
	if field == nil || field.Items != nil && tags["enum"] == nil {
		return nil, errors.New("a field must be a string, a number, a boolean or a list of enum values")
	}
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		if !set(field, key, tags[key]) {
			return nil, fmt.Errorf("%s=%s does not fit its type", key, strings.Join(tags[key], ","))
		}
	}
	return field, nil
}

// fieldOf returns nil for a type that no form can hold.
func fieldOf(t reflect.Type) *schema.Schema {
	field := &schema.Schema{Type: []string{"string"}}
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[time.Time]():
		field.Keywords.Set("format", jsonstring.Quote("date-time"))
	case t == reflect.TypeFor[time.Duration](), reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()), kind == reflect.String:
	case kind == reflect.Bool:
		field.Type[0] = "boolean"
	case kind <= reflect.Uint64:
		field.Type[0] = "integer"
	case kind == reflect.Float32, kind == reflect.Float64:
		field.Type[0] = "number"
	case kind == reflect.Slice && t.Elem().Kind() == reflect.String:
		field.Type[0], field.Items = "array", fieldOf(t.Elem())
	default:
		return nil
	}
	return field
}

// set adds the keyword that a key of a tag stands for, if there is one, and reports whether its value is JSON.
func set(field *schema.Schema, key string, texts []string) bool {
	if field.Items != nil && slices.Contains([]string{"enum", "pattern", "format", "minLength", "maxLength"}, key) {
		field = field.Items
	}
	literals := make([]jsontext.Value, len(texts))
	for i, text := range texts {
		if literals[i] = jsontext.Value(text); field.Is("string") || field.Is("array") {
			literals[i] = jsonstring.Quote(text)
		}
	}
	last, value := texts[len(texts)-1], schema.List(literals)
	switch key {
	case "description":
		field.Description = last
		return true
	case "title", "pattern", "format":
		value = jsonstring.Quote(last)
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength", "minItems", "maxItems":
		value = jsontext.Value(last)
	case "uniqueItems":
		value = jsontext.Value(cmp.Or(last, "true"))
	case "enum":
	case "example":
		key = "examples"
	case "default":
		if field.Items == nil {
			value = literals[len(literals)-1]
		}
	default:
		return true
	}
	field.Keywords.Set(key, value)
	return value.IsValid()
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// What the protocol lets a form's fields have. A client refuses a question with anything else.
var (
	allowedKeywords = []string{"title", "default", "enum", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"}
	allowedFormats  = []string{`"email"`, `"uri"`, `"date"`, `"date-time"`}
)

// Shown returns a form that [Of] has made as a client is to get it: with the
// rules that forms lack in words.
func Shown(rules *schema.Schema) *schema.Schema {
	form := rules.Copy()
	for _, child := range form.Children() {
		field := (*child).Copy()
		words := takeDisallowed(field)
		if field.Items != nil {
			field.Items = field.Items.Copy()
			words = append(words, takeDisallowed(field.Items)...)
		}
		if len(words) > 0 {
			field.Description = strings.TrimSpace(field.Description + " (" + strings.Join(words, ", ") + ")")
		}
		*child = field
	}
	return form
}

func takeDisallowed(field *schema.Schema) (words []string) {
	field.Keywords = slices.DeleteFunc(field.Keywords, func(keyword schema.Member) bool {
		if slices.Contains(allowedKeywords, keyword.Name) || keyword.Name == "format" && slices.Contains(allowedFormats, string(keyword.Value)) {
			return false
		}
		words = append(words, keyword.Name+": "+string(keyword.Value))
		return true
	})
	return words
}
