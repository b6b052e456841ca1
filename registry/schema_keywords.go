package registry

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/invopop/jsonschema"

	"github.com/mcpgraft/mcpgraft/internal/bind"
)

func (b *schemaBuilder) input(schema *jsonschema.Schema, s Shape, nullIsValue bool) {
	b.constrain(schema, s)
	schema.Title, schema.Examples = s.Title, asAny(s.Examples)
	schema.Description = describeInput(s)
	// Some model APIs take only enums of strings, and no empty one.
	listed := slices.DeleteFunc(slices.Clone(s.Enum), func(v jsontext.Value) bool { return s.Type != TypeString || !isListable(v) })
	schema.Enum = asAny(listed)
	if len(listed) > 0 && !isListable(s.Default) {
		schema.Default = nil
	}
	b.lossy = b.lossy || len(listed) < len(s.Enum) || (nullIsValue && s.Nullable) || privateFormat(s) != ""
}

// privateFormat returns the format, if any, that only the server knows and needs.
func privateFormat(s Shape) string {
	switch {
	case s.Format != "":
		return ""
	case s.Range == "float32" && cmp.Or(s.ExclusiveMinimum, s.ExclusiveMaximum) != "":
		return bind.FormatFloat32
	}
	return s.GoFormat
}

func (b *schemaBuilder) rules(schema *jsonschema.Schema, s Shape, nullIsValue bool) {
	if limits, ok := ranges[s.Range]; ok && b.withRanges {
		if s.Minimum == "" || s.Minimum.Compare(limits[0]) < 0 {
			s.Minimum = limits[0]
		}
		if s.Maximum == "" || s.Maximum.Compare(limits[1]) > 0 {
			s.Maximum = limits[1]
		}
	}
	b.constrain(schema, s)
	schema.Enum, schema.Format = asAny(s.Enum), cmp.Or(s.Format, privateFormat(s))
	if nullIsValue && s.Nullable {
		schema.Extras = map[string]any{nullableKeyword: true}
	}
}

func (b *schemaBuilder) constrain(schema *jsonschema.Schema, s Shape) {
	if s.Default != nil {
		schema.Default = s.Default
	}
	schema.Minimum, schema.Maximum = json.Number(s.Minimum), json.Number(s.Maximum)
	schema.ExclusiveMinimum, schema.ExclusiveMaximum = json.Number(s.ExclusiveMinimum), json.Number(s.ExclusiveMaximum)
	schema.MultipleOf = json.Number(s.MultipleOf)
	schema.MinLength, schema.MaxLength, schema.Pattern, schema.Format = s.MinLength, s.MaxLength, s.Pattern, s.Format
	schema.MinItems, schema.MaxItems, schema.UniqueItems = s.MinItems, s.MaxItems, s.UniqueItems
	if s.Base64 {
		schema.ContentEncoding = "base64"
	}
	if s.Keys != nil {
		schema.PropertyNames = b.build(*s.Keys, 0, false)
	}
	if schema.Properties != nil {
		schema.AdditionalProperties = jsonschema.FalseSchema
	}
}

// output enforces only what every Go value satisfies, its zero value included,
// and puts the rest into words.
func (b *schemaBuilder) output(schema *jsonschema.Schema, s Shape, _ bool) {
	schema.Title, schema.Description = s.Title, describeOutput(s)
	if s.Base64 {
		schema.ContentEncoding = "base64"
	}
	limits := NumberShape(s.Range)
	schema.Format, schema.Minimum, schema.Maximum = s.Format, json.Number(limits.Minimum), json.Number(limits.Maximum)
	if s.Nullable && s.Type != "" {
		schema.Extras = map[string]any{typeListKeyword: []string{s.Type, "null"}}
	}
}

func isListable(value jsontext.Value) bool {
	return string(value) != `""`
}

func asAny(values []jsontext.Value) []any {
	var boxed []any
	for _, value := range values {
		boxed = append(boxed, value)
	}
	return boxed
}
