package shapes

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/registry"
)

func TestParseTag(t *testing.T) {
	for tag, want := range map[string]Settings{
		``:                                         {},
		`required,enum=a,enum=b`:                   {"required": {""}, "enum": {"a", "b"}},
		`description=One\, two,minimum=1`:          {"description": {"One, two"}, "minimum": {"1"}},
		`description=One, two,minimum=1`:           {"description": {"One, two"}, "minimum": {"1"}},
		`pattern=^a{1,3}$`:                         {"pattern": {"^a{1,3}$"}},
		`the city, as the SDK describes it`:        {"description": {"the city, as the SDK describes it"}},
		`How many,maximum=5`:                       {"description": {"How many"}, "maximum": {"5"}},
		`How many, at most, maximum = 5, required`: {"description": {"How many, at most"}, "maximum": {"5"}, "required": {""}},
		`How many,maximun=5`:                       {"description": {"How many"}, "maximun": {"5"}},
		`Labels such as env=prod, team=core`:       {"description": {"Labels such as env=prod, team=core"}},
		`The name, required by the API`:            {"description": {"The name, required by the API"}},
		`reqiured`:                                 {"reqiured": {""}},
		`enum=a,b`:                                 {"enum": {"a"}, "b": {""}},
		`description=Sorted, default=newest`:       {"description": {"Sorted"}, "default": {"newest"}},
	} {
		settings, err := parseTag(tag)
		assert.NoError(t, err, tag)
		assert.Equal(t, want, settings, tag)
	}
}

// FuzzTag demands that whatever a tag says is refused, or gives a valid schema.
func FuzzTag(f *testing.F) {
	for _, seed := range []string{"default=1,minimum=0,maximum=1e3", "enum=a,enum=,default=A", "enum=a,enum=,default=", "minItems=1,default=1,default=2", "multipleOf=0.5,example=1"} {
		f.Add(seed)
	}
	number := registry.NumberShape("float32")
	f.Fuzz(func(t *testing.T, tag string) {
		for _, shape := range []registry.Shape{{}, {Type: "string"}, registry.NumberShape("uint8"), {Type: "array", Items: &number}} {
			d, p := &Describer{Types: registry.Types{}}, registry.Property{Name: "p", Shape: shape}
			if settings, err := parseTag(tag); err != nil || d.Apply(&p, settings) != nil {
				continue
			}
			schema, _ := d.Types.InputSchema(registry.Shape{Type: "object", Properties: []registry.Property{p}})
			_, err := bind.Compile(schema)
			assert.NoError(t, err, string(schema))
		}
	})
}
