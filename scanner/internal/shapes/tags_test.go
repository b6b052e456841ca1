package shapes

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/internal/schematag"
	"github.com/mcpgraft/mcpgraft/registry"
)

// FuzzTag demands that whatever a tag says is refused, or gives a valid schema.
func FuzzTag(f *testing.F) {
	for _, seed := range []string{"default=1,minimum=0,maximum=1e3", "enum=a,enum=,default=A", "enum=a,enum=,default=", "minItems=1,default=1,default=2", "multipleOf=0.5,example=1"} {
		f.Add(seed)
	}
	number := registry.NumberShape("float32")
	f.Fuzz(func(t *testing.T, tag string) {
		for _, shape := range []registry.Shape{{}, {Type: "string"}, registry.NumberShape("uint8"), {Type: "array", Items: &number}} {
			d, p := &Describer{Types: registry.Types{}}, registry.Property{Name: "p", Shape: shape}
			if settings, err := schematag.Parse(tag); err != nil || d.Apply(&p, settings) != nil {
				continue
			}
			schema := d.Types.Inputs().Schema(registry.Shape{Type: "object", Properties: []registry.Property{p}}).Portable
			_, err := bind.Compile(schema)
			assert.NoError(t, err, string(schema))
		}
	})
}
