package schema_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/schema"
)

const tree = `{"type":["object","null"],"properties":{"z":{"$ref":"#/$defs/node"},"a":{"anyOf":[{},false]}},` +
	`"$defs":{"node":{"type":"object","properties":{"next":{"type":"object","$ref":"#/$defs/node","title":"T"}}}},` +
	`"additionalProperties":false,"required":["z"],"x-own":[1.50],"items":[{}]}`

func parse(t *testing.T, text string) *schema.Schema {
	s, err := schema.Parse([]byte(text))
	require.NoError(t, err)
	return s
}

func TestParseKeepsOrderAndUnknownKeywords(t *testing.T) {
	assert.Equal(t, tree, string(parse(t, tree).JSON()))
	_, err := schema.Parse([]byte(`{"properties":{"a":{"items":3}}}`))
	assert.EqualError(t, err, "properties: a: items: must be an object")
}

func TestLibrary(t *testing.T) {
	node := parse(t, tree).Definitions.Get("node")
	library := schema.Library{"node": node, "unused": {}}
	root := parse(t, `{"properties":{"z":{"type":"object","$ref":"#/$defs/node"}}}`)
	assert.Equal(t, schema.Named{{Name: "node", Schema: node}}, library.Attach(root).Definitions)

	inlined, isCut := library.Inline(root, 1)
	assert.True(t, isCut)
	assert.JSONEq(t, `{"properties":{"z":{"type":"object","properties":{"next":{"type":"object","description":"Same form as the levels above.","title":"T"}}}}}`, string(inlined.JSON()))
	assert.NotEmpty(t, node.Properties.Get("next").Ref, "the library is shared, so it must not change")
}

// FuzzParse demands that what parses is written as JSON that parses to the same.
func FuzzParse(f *testing.F) {
	f.Add([]byte(tree))
	f.Fuzz(func(t *testing.T, text []byte) {
		if s, err := schema.Parse(text); err == nil {
			require.Equal(t, s.JSON(), parse(t, string(s.JSON())).JSON())
		}
	})
}
