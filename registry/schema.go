package registry

import (
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/invopop/jsonschema"
)

// Portable schemas have no references, so they are cut off: where a type is
// inside itself this often, and at the depth that keeps them to this size.
const (
	maxRepeats = 3
	maxNodes   = 1000
)

// InputSchema returns the portable schema that clients see and, where that
// cannot say it all, the rules that the server enforces in its place.
func (t Types) InputSchema(root Shape) (schema, rules jsontext.Value) {
	built, builder := t.inline(root, (*schemaBuilder).input)
	if builder.lossy {
		rules = t.rules(root, false)
	}
	return encodeSchema(built), rules
}

// ValueRules returns the rules for a value that is checked without being
// decoded, and so must spell out the range of every Go number.
func (t Types) ValueRules(s Shape) jsontext.Value {
	s.Default = nil // there is a value
	return t.rules(s, true)
}

// OutputSchema returns the schema of a tool's structured result, or nil if it
// has none. A nil pointer is sent as {}, so then nothing is required.
func (t Types) OutputSchema(result Result) jsontext.Value {
	if result.Kind != ObjectResult && result.Kind != ValueResult {
		return nil
	}
	built, _ := t.inline(t.Output(result), (*schemaBuilder).output)
	if result.Shape.Nullable || result.Shape.Type == "" {
		built.Required = nil
	}
	return encodeSchema(built)
}

// Output returns the object that a JSON result is sent as.
func (t Types) Output(result Result) Shape {
	if result.Kind == ValueResult {
		return Shape{Type: TypeObject, Properties: []Property{{Name: "result", Required: true, Shape: *result.Shape}}}
	}
	root := t.Expand(*result.Shape)
	root.Nullable = false
	return root
}

// A decorator adds a shape's keywords to its schema, for one use of schemas.
type decorator func(*schemaBuilder, *jsonschema.Schema, Shape, bool)

type schemaBuilder struct {
	types    Types
	decorate decorator

	// definitions is nil if references are inlined.
	definitions jsonschema.Definitions
	names       map[string]string
	withRanges  bool

	maxDepth int
	nodes    int
	inside   map[string]int
	lossy    bool
}

func (t Types) inline(root Shape, decorate decorator) (*jsonschema.Schema, *schemaBuilder) {
	for maxDepth := 16; ; maxDepth-- {
		builder := &schemaBuilder{types: t, decorate: decorate, maxDepth: maxDepth, inside: map[string]int{}}
		if schema := builder.build(root, 0, false); builder.nodes <= maxNodes || maxDepth == 1 {
			return schema, builder
		}
	}
}

func (t Types) rules(root Shape, withRanges bool) jsontext.Value {
	builder := &schemaBuilder{
		types: t, decorate: (*schemaBuilder).rules, withRanges: withRanges,
		definitions: jsonschema.Definitions{}, names: map[string]string{},
	}
	schema := builder.build(t.Expand(root), 0, false)
	schema.Definitions = builder.definitions
	return encodeSchema(schema)
}

func (b *schemaBuilder) build(s Shape, depth int, nullIsValue bool) *jsonschema.Schema {
	b.nodes++
	schema := &jsonschema.Schema{Type: s.Type}
	if ref := s.Ref; ref != "" && b.definitions != nil {
		schema.Type, schema.Ref = "", "#/$defs/"+b.define(ref)
		b.decorate(b, schema, s, nullIsValue)
		return schema
	} else if ref != "" {
		if b.inside[ref] == maxRepeats || depth > b.maxDepth || (b.nodes > maxNodes && b.maxDepth > 1) {
			return b.leaveOpen(schema, s, nullIsValue)
		}
		b.inside[ref]++
		defer func() { b.inside[ref]-- }()
		s = b.types.Expand(s)
	}
	switch {
	case s.Items != nil:
		schema.Items = b.build(*s.Items, depth, true)
	case s.Values != nil:
		schema.AdditionalProperties = b.build(*s.Values, depth, true)
	case s.Type == TypeObject:
		schema.Properties = jsonschema.NewProperties()
		for _, property := range s.Properties {
			// Where it is optional, null is otherwise taken for no value.
			takesNull := property.TakesNull && !property.Required
			property.Nullable = property.Nullable || takesNull
			schema.Properties.Set(property.Name, b.build(property.Shape, depth+1, takesNull))
			if property.Required {
				schema.Required = append(schema.Required, property.Name)
			}
		}
	}
	b.decorate(b, schema, s, nullIsValue)
	return schema
}

func (b *schemaBuilder) leaveOpen(schema *jsonschema.Schema, s Shape, nullIsValue bool) *jsonschema.Schema {
	b.lossy = true
	if s.Type == TypeArray {
		schema.Items = &jsonschema.Schema{}
	}
	if b.inside[s.Ref] > 0 {
		s.Hint = "Same form as the levels above."
	}
	b.decorate(b, schema, s, nullIsValue)
	return schema
}

func (b *schemaBuilder) define(ref string) string {
	if _, ok := b.names[ref]; !ok {
		name := fmt.Sprintf("type%d", len(b.names)+1)
		b.names[ref] = name
		b.definitions[name] = b.build(*b.types[ref], 0, false)
	}
	return b.names[ref]
}
