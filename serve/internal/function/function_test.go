package function_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/serve/internal/function"
)

func TestParseReadsEachShape(t *testing.T) {
	const fields = `"name": "get-price", "description": "A price.", "strict": true, "parameters": {"type": "object", "properties": {"b": {}, "a": {}}}`
	for _, raw := range []string{
		`{"type": "function", "function": {` + fields + `}}`,
		`{"type": "function", ` + fields + `}`,
		"\ufeff{" + fields + "}\r\n",
	} {
		d, err := function.Parse([]byte(raw))
		require.NoError(t, err)
		assert.Equal(t, "get-price", d.Name)
		assert.Equal(t, "A price.", d.Description)
		assert.Equal(t, `{"type":"object","properties":{"b":{},"a":{}}}`, string(d.Schema))
	}
}

func TestParseCompletesTheRoot(t *testing.T) {
	for raw, want := range map[string]string{
		`{"name": "f"}`:                     `{"type":"object","properties":{},"additionalProperties":false}`,
		`{"name": "f", "parameters": null}`: `{"type":"object","properties":{},"additionalProperties":false}`,
		`{"name": "f", "parameters": {}}`:   `{"type":"object","properties":{}}`,

		`{"name": "f", "parameters": {"properties": {"a": true, "b": {"uniqueItems": true}, "c": false}}}`: `{"type":"object","properties":{"a":{},"b":{"uniqueItems":true},"c":{"not":{}}}}`,
	} {
		d, err := function.Parse([]byte(raw))
		require.NoError(t, err)
		assert.Equal(t, want, string(d.Schema))
	}
}

func withProperty(schema string) []byte {
	return []byte(`{"name": "f", "parameters": {"type": "object", "required": ["v"], "properties": {"v": ` + schema + `},
		"$defs": {"day": {"type": "string", "format": "date"}, "id": {"type": "integer"}}}}`)
}

func TestParseRefuses(t *testing.T) {
	for raw, want := range map[string]string{
		`[`:                                 "function definition: ",
		`{"type": "web_search"}`:            `"type" is "web_search"`,
		`{"name": "get price"}`:             `function "get price": a name is`,
		`{"name": "f", "input_schema": {}}`: `function "f": the schema belongs under "parameters"`,
		`{"name": "f", "parameters": {"type": "array"}}`: `must be a schema of type "object"`,

		`{"name": "f", "parameters": {"allOf": [{"$ref": "#"}]}}`: "schema /allOf/0: $ref leads into a loop",
	} {
		_, err := function.Parse([]byte(raw))
		assert.ErrorContains(t, err, want)
	}
	for schema, want := range map[string]string{
		`{"type": "string", "maxLenght": 3}`:                   "schema /properties/v/maxLenght: not supported",
		`{"oneOf": [{"maxLenght": 3}]}`:                        "schema /properties/v/oneOf/0/maxLenght: not supported",
		`{"type": "string", "format": "phone"}`:                `schema /properties/v/format: "phone" is not supported`,
		`{"anyOf": [{"not": {"$ref": "#/properties/v"}}, {}]}`: "schema /properties/v/anyOf/0/not: $ref leads into a loop",
		`{"unevaluatedProperties": false}`:                     "schema /properties/v/unevaluatedProperties: not supported",
		`{"$ref": "urn:elsewhere"}`:                            "urn:elsewhere",
		`{"$ref": "#/$defs/gone"}`:                             "leads to no schema",
	} {
		_, err := function.Parse(withProperty(schema))
		assert.ErrorContains(t, err, want, schema)
	}
}

func TestCheck(t *testing.T) {
	const (
		nullableEnum = `{"type": ["string", "null"], "enum": ["celsius", "kelvin"]}`
		optionalDay  = `{"anyOf": [{"$ref": "#/$defs/day"}, {"type": "null"}], "default": null, "x-order": 1}`
		idOrName     = `{"anyOf": [{"type": "integer", "maximum": 9007199254740992}, {"type": "string", "minLength": 2}]}`
		rows         = `{"type": "array", "items": {"type": "object", "properties": {"n": {"$ref": "#/$defs/id"}, "k": {"not": {"const": "secret"}}}}}`
		optionals    = `{"properties": {"either": ` + idOrName + `, "clearable": {"type": ["integer", "string", "null"]}}}`
		patterned    = `{"type": "object", "patternProperties": {"^x": {"type": "integer"}}, "additionalProperties": false}`
	)
	for _, c := range []struct{ schema, sent, want, refusal string }{
		{schema: `{"type": "integer", "format": "int64"}`, sent: `"9007199254740993"`, want: `9007199254740993`},
		{schema: `{"type": "number", "multipleOf": 0.1}`, sent: `0.3`, want: `0.3`},
		{schema: `{"const": 9007199254740993}`, sent: `9007199254740992`, refusal: "v: must be 9007199254740993"},
		{schema: `{"allOf": [{"$ref": "#/$defs/id"}], "description": "An ID."}`, sent: `"7"`, want: `7`},
		{schema: nullableEnum, sent: `null`, want: `null`},
		{schema: nullableEnum, sent: `"Kelvin"`, want: `"kelvin"`},
		{schema: nullableEnum, sent: `"hot"`, refusal: `v: must be one of "celsius", "kelvin"`},
		{schema: optionalDay, sent: `null`, want: `null`},
		{schema: optionalDay, sent: `"today"`, refusal: `v: must be a date such as "2027-01-02"`},
		{schema: idOrName, sent: `9007199254740992`, want: `9007199254740992`},
		{schema: idOrName, sent: `"ab"`, want: `"ab"`},
		{schema: idOrName, sent: `9007199254740993`, refusal: `v: does not satisfy the "anyOf" of its schema`},
		{schema: idOrName, sent: `1e999999999`, refusal: `v: does not satisfy the "anyOf" of its schema`},
		{schema: idOrName, sent: `null`, refusal: `v: does not satisfy the "anyOf" of its schema`},
		{schema: `{"type": ["integer", "boolean"]}`, sent: `"7"`, refusal: `v: does not satisfy the "type" of its schema`},
		{schema: `{"anyOf": [{"$ref": "#/$defs/id"}, {}]}`, sent: `null`, want: `null`},
		{schema: optionals, sent: `{"either": null, "clearable": null}`, want: `{"clearable":null}`},
		{schema: rows, sent: `[{"N": 0.5}]`, refusal: `v[0].N: is not a known key; did you mean "n"?`},
		{schema: `{"properties": {"a": {}}, "additionalProperties": true}`, sent: `{"b": 1}`, want: `{"b":1}`},
		{schema: `{"properties": {"a": {}}, "oneOf": [{"required": ["b"]}]}`, sent: `{"b": 1}`, want: `{"b":1}`},
		{schema: `{"required": ["a"]}`, sent: `{"a": 1, "b": 1}`, want: `{"a":1,"b":1}`},
		{schema: rows, sent: `"[{\"n\": \"7\"}]"`, want: `[{"n":7}]`},
		{schema: rows, sent: `[{"k": "secret"}]`, refusal: `v[0].k: does not satisfy the "not" of its schema`},
		{schema: `{"oneOf": [{"type": "integer"}, {"type": "array", "items": {"$ref": "#/properties/v"}}]}`, sent: `[[1]]`, want: `[[1]]`},
		{schema: `{"oneOf": [{"$ref": "#/$defs/day"}]}`, sent: `"today"`, refusal: `v: does not satisfy the "oneOf" of its schema`},
		{schema: `{"oneOf": [{"maximum": 9007199254740993}]}`, sent: `9007199254740994`, refusal: `v: does not satisfy the "oneOf" of its schema`},
		{schema: `{"oneOf": [{"multipleOf": 0.1}]}`, sent: `0.3`, want: `0.3`},
		{schema: `{"type": "array", "items": [{"type": "string"}]}`, sent: `[1]`, refusal: `v: does not satisfy the "items" of its schema`},
		{schema: patterned, sent: `{"x1": 1}`, want: `{"x1":1}`},
		{schema: patterned, sent: `{"y": 1}`, refusal: `v: does not satisfy the "patternProperties" of its schema`},
	} {
		d, err := function.Parse(withProperty(c.schema))
		require.NoError(t, err, c.schema)
		got, err := d.Rules.Check([]byte(`{"v": `+c.sent+`}`), bind.Options{})
		if c.refusal != "" {
			assert.EqualError(t, err, "invalid arguments: "+c.refusal, c.sent)
			continue
		}
		assert.NoError(t, err, c.sent)
		assert.Equal(t, `{"v":`+c.want+`}`, string(got))
	}
}
