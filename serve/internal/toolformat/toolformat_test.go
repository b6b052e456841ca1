package toolformat

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const idSchema = `{"type":"object","properties":{"id":{"type":"integer","maximum":9007199254740993}},"additionalProperties":false}`

func compact(t *testing.T, text string) string {
	t.Helper()
	value := jsontext.Value(text)
	require.NoError(t, value.Compact())
	return string(value)
}

func TestShapes(t *testing.T) {
	tools := []Tool{{"find", "Finds <one>.", []byte(idSchema)}, {"bare", "", []byte(idSchema)}}
	for format, want := range map[string]string{
		"openai": `[{"type":"function","function":{"name":"find","description":"Finds <one>.","parameters":SCHEMA}},
			{"type":"function","function":{"name":"bare","parameters":SCHEMA}}]`,
		"anthropic": `[{"name":"find","description":"Finds <one>.","input_schema":SCHEMA},{"name":"bare","input_schema":SCHEMA}]`,
		"gemini": `[{"functionDeclarations":[{"name":"find","description":"Finds <one>.","parametersJsonSchema":SCHEMA},
			{"name":"bare","parametersJsonSchema":SCHEMA}]}]`,
		"bedrock": `[{"toolSpec":{"name":"find","description":"Finds <one>.","inputSchema":{"json":SCHEMA}}},
			{"toolSpec":{"name":"bare","inputSchema":{"json":SCHEMA}}}]`,
	} {
		t.Run(format, func(t *testing.T) {
			got, err := Export(format, tools, false)
			require.NoError(t, err)
			assert.Equal(t, compact(t, strings.ReplaceAll(want, "SCHEMA", idSchema)), compact(t, string(got)))

			got, err = Export(format, nil, false)
			require.NoError(t, err)
			assert.Equal(t, "[]\n", string(got))
		})
	}
}

func TestEveryInexpressibleToolIsNamed(t *testing.T) {
	_, err := Export("anthropic", []Tool{
		{"fine", "", []byte(idSchema)},
		{"files.read", "", []byte(idSchema)},
		{"korean", "", []byte(`{"type":"object","properties":{"종목":{"type":"string"}}}`)},
		{"either", "", []byte(`{"type":"object","anyOf":[{"required":["a"]}]}`)},
		{"list", "", []byte(`{"type":"array"}`)},
	}, false)
	assert.EqualError(t, err, `anthropic cannot express tool "files.read": its name must match ^[a-zA-Z0-9_-]{1,64}$
anthropic cannot express tool "korean": the name of property "종목" must match ^[a-zA-Z0-9_.-]{1,64}$
anthropic cannot express tool "either": anyOf is not allowed at the top of its input schema
anthropic cannot express tool "list": its input schema must describe an object`)
}

func TestWrongUsage(t *testing.T) {
	_, err := Export("opnai", nil, false)
	assert.ErrorContains(t, err, `did you mean "openai"`)
	_, err = Export("gemini", nil, true)
	assert.ErrorContains(t, err, "strict mode is for the openai format")
}

func TestStrict(t *testing.T) {
	got, err := Export("openai", []Tool{{"find", "", []byte(`{"type":"object","required":["zone","by"],"properties":{
		"zone":   {"type":"string","format":"uri"},
		"top":    {"type":"integer","description":"How many.","default":50,"minimum":1},
		"state":  {"type":"string","enum":["open","shipped"]},
		"since":  {"type":["string","null"],"format":"date-time"},
		"owner":  {"$ref":"#/$defs/user"},
		"by":     {"$ref":"#/$defs/user","description":"Who asks.","x-order":1},
		"filters":{"type":"array","items":{"type":"object","properties":{"default":{"type":"boolean"}}}}},
		"$defs":{"user":{"type":"object","properties":{"id":{"type":"string"}},"required":["id"]}}}`)}}, true)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)"zone".*"top".*"state".*"since".*"owner".*"by".*"filters".*"required"`, string(got))
	assert.JSONEq(t, `[{"type":"function","function":{"name":"find","parameters":{"type":"object",
		"required":["zone","top","state","since","owner","by","filters"],"properties":{
		"zone":   {"type":"string","description":"(format: \"uri\")"},
		"top":    {"type":["integer","null"],"description":"How many. (default: 50)","minimum":1},
		"state":  {"type":["string","null"],"enum":["open","shipped",null]},
		"since":  {"type":["string","null"],"format":"date-time"},
		"owner":  {"anyOf":[{"$ref":"#/$defs/user"},{"type":"null"}]},
		"by":     {"anyOf":[{"$ref":"#/$defs/user"}],"description":"Who asks."},
		"filters":{"type":["array","null"],"items":{"type":"object","properties":{"default":{"type":["boolean","null"]}},
			"required":["default"],"additionalProperties":false}}},
		"$defs":{"user":{"type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false}},
		"additionalProperties":false},"strict":true}}]`, string(got))
}

func TestStrictRefusals(t *testing.T) {
	deep := `{"type":"string"}`
	for range maxNesting {
		deep = `{"type":"object","properties":{"a":` + deep + `}}`
	}
	values := make([]string, maxEnumValues+1)
	for i := range values {
		values[i] = fmt.Sprintf(`"v%d"`, i)
	}
	for property, want := range map[string]string{
		`{}`:                "p has no type",
		`true`:              "p has no type",
		`{"type":"object"}`: "p takes keys that it does not list",
		`{"type":"array"}`:  "p has items of no type",
		`{"type":"array","items":{"type":"object","additionalProperties":{"type":"string"}}}`: "p[] takes keys that it does not list",
		`{"type":"string","not":{"const":"x"}}`:                                               "p uses not",
		`{"type":"string","enum":[` + strings.Join(values, ",") + `]}`:                        "its input has more than 1000 enum values",
		deep: "is nested more than 10 levels deep",
	} {
		_, err := Export("openai", []Tool{{"t", "", []byte(`{"type":"object","properties":{"p":` + property + `}}`)}}, true)
		assert.ErrorContains(t, err, want)
	}
}

func TestStrictExportsOnlyWhatTheServerTakes(t *testing.T) {
	const defs = `"$defs":{"tree":{"type":"object","properties":{"next":{"$ref":"#/$defs/tree"}}},
		"note":{"type":"object","properties":{"text":{"type":["string","null"]}}}}`
	for members, want := range map[string]string{
		`"$ref":"#/$defs/note"`:                                                    "its input is a $ref",
		`"properties":{"a":{"type":"string"}},"required":["b"]`:                    "its input takes keys that it does not list",
		`"properties":{"a":{"type":"string"},"b":{"$ref":"#/properties/a"}}`:       "b has a $ref to a place outside $defs",
		`"properties":{"a":{"anyOf":[{"$ref":"#/$defs/tree"},{"type":"string"}]}}`: "a.next is optional inside an anyOf and cannot be null",
		`"properties":{"a":{"$ref":"#/definitions/x"}},"definitions":{"x":{}}`:     "definitions.x has no type",
		`"properties":{"a":{"anyOf":[{"$ref":"#/$defs/tree"},{"type":"null"}]}}`:   "",
		`"properties":{"a":{"anyOf":[{"$ref":"#/$defs/note"},{"type":"string"}]}}`: "",
	} {
		_, err := Export("openai", []Tool{{"t", "", []byte(`{"type":"object",` + members + `,` + defs + `}`)}}, true)
		if want == "" {
			assert.NoError(t, err, members)
		} else {
			assert.EqualError(t, err, `openai cannot express tool "t": `+want+", which strict mode does not allow")
		}
	}
}
