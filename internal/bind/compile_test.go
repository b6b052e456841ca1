package bind_test

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/bind"
)

func TestCompileRefusesWhatItDoesNotEnforce(t *testing.T) {
	for schema, want := range map[string]string{
		`{"properties": {"a": {"oneOf": []}}}`:            "schema /properties/a/oneOf: not supported",
		`{"type": "string", "format": "phone"}`:           `schema /format: "phone" is not supported`,
		`{"type": ["string", "integer"]}`:                 "schema /type: not supported",
		`{"items": false}`:                                "schema /items: not supported",
		`{"$ref": "#", "minimum": 1}`:                     "schema /$ref: not supported",
		`{"$ref": "other.json"}`:                          "schema /$ref: not supported",
		`{"type": "string", "contentEncoding": "base32"}`: `schema /contentEncoding: "base32" is not supported`,
	} {
		_, err := bind.Compile([]byte(schema))
		assert.ErrorIs(t, err, bind.ErrUnsupported)
		assert.EqualError(t, err, want)
	}
}

func TestCompileRefusesBadSchemas(t *testing.T) {
	for schema, want := range map[string]string{
		`{"type": "string", "pattern": "(?=a)"}`:             "schema /pattern: error parsing regexp",
		`{"type": "text"}`:                                   `schema /type: "text" is not a JSON Schema type`,
		`{"type": "integer", "maximum": 5, "default": 6}`:    "schema /default: the value must be an integer of at most 5",
		`{"minimum": "1"}`:                                   "schema /minimum: must be a number",
		`{"multipleOf": 0}`:                                  "schema /multipleOf: must be a number above 0",
		`{"maxItems": -1}`:                                   "schema /maxItems: must be a whole number",
		`{"enum": []}`:                                       "schema /enum: must be a list",
		`{"required": ["a"], "additionalProperties": false}`: `schema /required: "a" is required, but is not a property`,
		`{"items": {"$ref": "#/$defs/gone"}}`:                `schema /items: $ref "#/$defs/gone" leads to no schema`,
		`{"$ref": "#"}`:                                      "schema: $ref leads back to itself",
		`{"type": "object", "properties": {"next": {"$ref": "#", "default": {}}}}`: "nested more than 128 levels",
		`{"type": "string", "type": "string"}`:                                     "duplicate",
		`[]`:                                                                       "schema: must be an object",
	} {
		_, err := bind.Compile([]byte(schema))
		assert.ErrorContains(t, err, want, schema)
	}
}

func TestCompileForeign(t *testing.T) {
	schema, err := bind.CompileForeign([]byte(`{"type": "object", "required": ["choice"], "properties": {
		"choice": {"oneOf": [{"type": "null"}, {"type": "string"}]},
		"pair": {"type": "array", "prefixItems": [{"type": "string"}], "items": {"type": "integer"}},
		"top": {"type": "integer", "default": "many"}}}`))
	require.NoError(t, err)

	got, err := schema.Check([]byte(`{"choice": null, "pair": ["a", 1]}`), bind.Options{})
	require.NoError(t, err)
	assert.Equal(t, `{"choice":null,"pair":["a",1]}`, string(got))
}

func TestAnOpenObjectRefusesItsOwnKeysInAnotherCase(t *testing.T) {
	schema, err := bind.CompileForeign([]byte(`{"type": "object", "anyOf": [{"required": ["amount"]}, {"required": ["all"]}],
		"properties": {"amount": {"type": "integer", "maximum": 100}}}`))
	require.NoError(t, err)
	_, err = schema.Check([]byte(`{"amount": 1, "Amount": 999, "all": true}`), bind.Options{})
	assert.Equal(t, []string{`Amount: is not a known key; did you mean "amount"?`}, problems(t, err))
}

func TestFormats(t *testing.T) {
	cases := map[string]struct{ good, bad []string }{
		"date-time": {
			[]string{"2028-02-29T23:59:59.123456789-23:59"},
			[]string{"2027-02-29T10:00:00Z", "2027-01-02 10:00:00Z", "2027-01-02T1:00:00Z", "2027-01-02T10:00:00,5Z", "2027-01-02T10:00:00+24:00", "2027-01-02T10:00:00+01:60"},
		},
		"date":          {[]string{"2028-02-29"}, []string{"2027-1-2", "2027-13-01", "2027-01-02T10:00:00Z"}},
		"time":          {[]string{"10:00:00.5+09:00"}, []string{"10:00:00", "24:00:00Z"}},
		"duration":      {[]string{"P1Y2M3DT4H5M6S", "P2W"}, []string{"P", "PT", "P1DT", "1h", "P1W1D"}},
		"email":         {[]string{"a.b+c@example.com"}, []string{"billing", "Billing <billing@example.com>", "a..b@example.com", " a@example.com"}},
		"hostname":      {[]string{"localhost", "xn--a-b.example"}, []string{"-a.example", "a_b", "a..b"}},
		"ipv4":          {[]string{"0.0.0.0"}, []string{"192.0.2.01", "192.0.2", "::1"}},
		"ipv6":          {[]string{"::ffff:192.0.2.1"}, []string{"192.0.2.1", "fe80::1%eth0"}},
		"uri":           {[]string{"mailto:billing@example.com", "http://[::1]/?a=b#c"}, []string{"/a", "https://example.com/a b", "https://example.com/?%zz"}},
		"uri-reference": {[]string{"", "../a"}, []string{`\a`}},
		"uuid":          {[]string{"123E4567-E89B-12D3-A456-426614174000"}, []string{"123e4567e89b12d3a456426614174000"}},
	}
	require.Len(t, cases, len(bind.Formats()))
	for _, name := range bind.Formats() {
		schema := compile(t, `{"type": "string", "format": "`+name+`"}`)
		for _, bad := range cases[name].bad {
			_, err := schema.Check([]byte(strconv.Quote(bad)), bind.Options{})
			require.Error(t, err, "%s %q", name, bad)

			example := regexp.MustCompile(`such as (".*")`).FindStringSubmatch(err.Error())[1]
			_, err = schema.Check([]byte(example), bind.Options{})
			assert.NoError(t, err, "the example in the message is valid")
		}
		for _, good := range cases[name].good {
			_, err := schema.Check([]byte(strconv.Quote(good)), bind.Options{})
			assert.NoError(t, err, "%s %q", name, good)
		}
	}
}
