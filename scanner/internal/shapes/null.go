package shapes

import (
	"go/types"

	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/pbgo"
)

// TakesNull reports whether a t can tell an explicit null from no value, as a
// three-state patch value and json.RawMessage can. A string or a number whose
// shape is stated has no third state, nor has a type whose form is known, such as time.Time.
func (d *Describer) TakesNull(t types.Type, shape registry.Shape) bool {
	if _, isBasic := t.Underlying().(*types.Basic); isBasic && shape.Type != "" || d.jsonMethod(t) == nil {
		return false
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		known, _ := d.known(named)
		return known.Type == "" && !pbgo.IsMessage(named)
	}
	return true
}
