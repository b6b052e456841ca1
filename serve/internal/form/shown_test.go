package form

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFormShowsOnlyKeywordsThatFormsAllow(t *testing.T) {
	rules, err := Of(reflect.TypeFor[struct {
		Order string  `json:"order" jsonschema:"description=Which one?,format=uuid"`
		Email string  `json:"email" jsonschema:"format=email,maxLength=80"`
		Price float64 `json:"price" jsonschema:"exclusiveMinimum=0,maximum=9"`
	}]())
	require.NoError(t, err)

	shown := Shown(rules)
	assert.Contains(t, string(rules.JSON()), `"format":"uuid"`)
	assert.JSONEq(t, `{"type": "object", "required": ["order", "email", "price"], "properties": {
		"order": {"type": "string", "description": "Which one? (format: \"uuid\")"},
		"email": {"type": "string", "format": "email", "maxLength": 80},
		"price": {"type": "number", "description": "(exclusiveMinimum: 0)", "maximum": 9}}}`, string(shown.JSON()))
}
