package bind_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/bind"
)

var durationSchema = `{"type": "string", "pattern": ` + strconv.Quote(bind.DurationPattern) + `}`

const (
	integer    = `{"type": "integer"}`
	number     = `{"type": "number"}`
	boolean    = `{"type": "boolean"}`
	text       = `{"type": "string"}`
	texts      = `{"type": "array", "items": {"type": "string"}}`
	status     = `{"type": "string", "enum": ["open", "shipped"]}`
	dateTime   = `{"type": "string", "format": "date-time"}`
	uint16Type = `{"type": "integer", "minimum": 0, "maximum": 65535}`
	filter     = `{"type": "object", "additionalProperties": false, "properties": {"unread": {"type": "boolean"}}}`
	topTen     = `{"type": "object", "properties": {"top": {"type": "integer", "default": 10}}}`
	needsID    = `{"type": "object", "properties": {"id": {"type": "integer"}, "any": {}}, "required": ["id", "any"]}`
	decimal    = `{"type": "string", "format": "go:decimal"}`
	fraction   = `{"type": "string", "format": "go:fraction"}`
	ratio32    = `{"type": "number", "format": "go:float32", "exclusiveMinimum": 0, "exclusiveMaximum": 1}`
	set        = `{"type": "array", "items": {}, "uniqueItems": true}`
)

// A place puts a schema, and a value for it, somewhere inside the arguments.
type place struct {
	name, path    string
	schema, value string // formats
	quoted        bool   // the arguments are sent as a string
}

var places = []place{
	{name: "top level", path: "v", schema: `{"type":"object","properties":{"v":%s},"required":["v"]}`, value: `{"v":%s}`},
	{name: "nested", path: "a.rows[0].v", value: `{"a":{"rows":[{"v":%s}]}}`, schema: `{"type":"object","properties":{"a":{"type":"object",
		"properties":{"rows":{"type":"array","items":{"type":"object","properties":{"v":%s},"required":["v"]}}}}}}`},
	{name: "map value", path: `m["a b"]`, schema: `{"type":"object","properties":{"m":{"type":"object","additionalProperties":%s}}}`, value: `{"m":{"a b":%s}}`},
	{name: "reference", path: "[0]", schema: `{"type":"array","items":{"$ref":"#/$defs/v"},"$defs":{"v":%s}}`, value: `[%s]`},
	{name: "in a string", path: "v", schema: `{"type":"object","properties":{"v":%s},"required":["v"]}`, value: `{"v":%s}`, quoted: true},
}

func (p place) check(t *testing.T, schema, value string, opts bind.Options) (string, error) {
	t.Helper()
	sent := fmt.Sprintf(p.value, value)
	if p.quoted {
		sent = strconv.Quote(sent)
	}
	checked, err := compile(t, fmt.Sprintf(p.schema, schema)).Check([]byte(sent), opts)
	return string(checked), err
}

func TestAccepted(t *testing.T) {
	cases := []struct{ schema, sent, want string }{
		{integer, `7`, `7`},
		{integer, `"7"`, `7`},
		{integer, `7.0`, `7`},
		{integer, `7e0`, `7`},
		{integer, `"-70.0e-1"`, `-7`},
		{integer, `-0`, `0`},
		{integer, `0e999999999`, `0`},
		{integer, `1.2e3`, `1200`},
		{integer, `9007199254740993`, `9007199254740993`},
		{integer, `9007199254740993.0`, `9007199254740993`},
		{uint16Type, `65535`, `65535`},
		{`{"type": "integer", "maximum": 9007199254740993}`, `9007199254740993`, `9007199254740993`},
		{`{"type": "integer", "enum": [1, 2]}`, `"2.0"`, `2`},
		{number, `"1.50"`, `1.50`},
		{`{"type": "number", "multipleOf": 0.01}`, `19.99`, `19.99`},
		{`{"type": "number", "multipleOf": 2, "minimum": 1}`, `1e999999999`, `1e999999999`},
		{ratio32, `0.9999999`, `0.9999999`},
		{decimal, `"-.5e+999"`, `"-.5e+999"`},
		{fraction, `"-10/3"`, `"-10/3"`},
		{fraction, `"0.10"`, `"0.10"`},
		{boolean, `"true"`, `true`},
		{boolean, `"false"`, `false`},
		{texts, `" [\"a\", \"b\"] "`, `["a","b"]`},
		{filter, `"{\"unread\": \"true\"}"`, `{"unread":true}`},
		{filter, `{"\u0075nread": true}`, `{"unread":true}`},
		{text, `"[\"a\"]"`, `"[\"a\"]"`},
		{text, `"005930"`, `"005930"`},
		{`{"type": "string", "maxLength": 2}`, `"삼성"`, `"삼성"`},
		{`{}`, `"7"`, `"7"`},
		{`{}`, `{"a": [null, 9007199254740993, 1.0]}`, `{"a":[null,9007199254740993,1.0]}`},
		{status, `"Open"`, `"open"`},
		{`{"type": "string", "enum": ["mb", "MB"]}`, `"MB"`, `"MB"`},
		{dateTime, `"2027-01-02T10:00:00.5+09:00"`, `"2027-01-02T10:00:00.5+09:00"`},
		{durationSchema, `"1h30m"`, `"1h30m"`},
		{topTen, `{}`, `{"top":10}`},
		{topTen, `{"top": null}`, `{"top":10}`},
		{topTen, `{"top": 0}`, `{"top":0}`},
		{filter, `{"unread": null}`, `{}`},
		{`{"type": "object", "properties": {"any": {"default": 1}}}`, `{"any": null}`, `{"any":1}`},
		{`{"type": "object", "properties": {"page": {"type": "object", "default": {}, "properties": {"top": {"type": "integer", "default": "5"}}}}}`, `{}`, `{"page":{"top":5}}`},
		{`{"type": "array", "items": {"type": "integer", "nullable": true}}`, `[1, null]`, `[1,null]`},
		{set, `[9007199254740992, 9007199254740993, "1", 1]`, `[9007199254740992,9007199254740993,"1",1]`},
	}
	for _, p := range places {
		t.Run(p.name, func(t *testing.T) {
			for _, c := range cases {
				got, err := p.check(t, c.schema, c.sent, bind.Options{})
				assert.NoError(t, err, c.sent)
				assert.Equal(t, fmt.Sprintf(p.value, c.want), got)
			}
		})
	}
}

func TestRefused(t *testing.T) {
	const needsZone = `: must be a date and time with a zone (RFC 3339), such as "2027-01-02T10:00:00Z"`
	const needsUnits = `: must be a duration with units, such as "2s" or "1h30m"`
	const numberLimits = ", with at most 5000 characters and an exponent below 1000"
	const needsDecimal = `: must be a decimal in a string, such as "12.50"` + numberLimits
	cases := []struct{ schema, sent, want string }{
		{integer, `0.5`, `: must be an integer`},
		{integer, `1e-999999999`, `: must be an integer`},
		{integer, `"007"`, `: must be an integer`},
		{integer, `" 7"`, `: must be an integer`},
		{integer, `""`, `: must be an integer`},
		{integer, `true`, `: must be an integer`},
		{integer, `[7]`, `: must be an integer`},
		{integer, `1e999999999`, `: must be an integer, with an exponent only up to 40 digits`},
		{integer, `1e99999999999999999999999`, `: must be an integer, with an exponent only up to 40 digits`},
		{integer, strings.Repeat("9", 5001), `: must be an integer, written in at most 5000 characters`},
		{uint16Type, `70000`, `: must be an integer from 0 to 65535`},
		{uint16Type, `"-1"`, `: must be an integer from 0 to 65535`},
		{`{"type": "integer", "maximum": 9007199254740992}`, `9007199254740993`, `: must be an integer of at most 9007199254740992`},
		{`{"type": "integer", "enum": [1, 2]}`, `3`, `: must be one of 1, 2`},
		{number, `"NaN"`, `: must be a number`},
		{number, `"Inf"`, `: must be a number`},
		{number, `"1,5"`, `: must be a number`},
		{`{"type": "number", "exclusiveMinimum": 0, "maximum": 1}`, `1e-999`, `: must be a number above 0 and of at most 1`},
		{`{"type": "number", "multipleOf": 3}`, `1e999999999`, `: must be a number divisible by 3`},
		{ratio32, `0.99999999`, `: must be a number above 0 and below 1`},
		{ratio32, `1e-50`, `: must be a number above 0 and below 1`},
		{decimal, `"Inf"`, needsDecimal},
		{decimal, `"0x10"`, needsDecimal},
		{decimal, `"1e1000"`, needsDecimal},
		{decimal, strconv.Quote(strings.Repeat("9", 5001)), needsDecimal},
		{fraction, `"010/3"`, `: must be a fraction or decimal in a string, such as "3/4"` + numberLimits},
		{boolean, `1`, `: must be true or false`},
		{boolean, `"yes"`, `: must be true or false`},
		{text, `5930`, `: must be a string, not a number`},
		{`{"type": "string", "minLength": 6, "maxLength": 6, "pattern": "^[0-9]+$"}`, `"5930"`, `: must be a string of exactly 6 characters matching ^[0-9]+$`},
		{`{"type": "string", "contentEncoding": "base64"}`, `"aGk"`, `: must be standard base64 with padding, such as "aGk="`},
		{status, `"closed"`, `: must be one of "open", "shipped"`},
		{`{"type": "string", "enum": ["mb", "MB"]}`, `"Mb"`, `: must be one of "mb", "MB"`},
		{dateTime, `"2027-01-02"`, needsZone},
		{dateTime, `"2027-01-02T10:00:00"`, needsZone},
		{durationSchema, `2`, needsUnits + ", not a number"},
		{durationSchema, `"2"`, needsUnits},
		{durationSchema, `"9999999999h"`, needsUnits},
		{texts, `"a"`, `: must be an array, each item a string, not a string`},
		{texts, `"[1, "`, `: must be an array, each item a string; the string that was sent does not hold valid JSON`},
		{texts, `"[] []"`, `: must be an array, each item a string; the string that was sent does not hold valid JSON`},
		{texts, `["a", null]`, `[1]: must be a string, not null`},
		{`{"type": "array", "minItems": 1, "maxItems": 2}`, `[]`, `: must have 1 to 2 items, not 0`},
		{set, `[{"a": 1, "b": "x"}, {"b": "\u0078", "a": 1.0}]`, `[1]: repeats item 0; the items must all differ`},
		{filter, `[]`, `: must be an object with unread (optional)`},
		{filter, `{"unraed": true}`, `.unraed: is not a known key; did you mean "unread"?`},
		{filter, `{"Unread": true}`, `.Unread: is not a known key; did you mean "unread"?`},
		{filter, `{"folder": null}`, `.folder: is not a known key; expected one of unread`},
		{filter, `{"unread": true, "\u0075nread": true}`, `.unread: is given more than once`},
		{filter, `{"unread": null, "unread": true}`, `.unread: is given more than once`},
		{`{}`, `[{"a": {"b": 1, "b": 1}}]`, `[0].a.b: is given more than once`},
		{`{"type": "object", "propertyNames": {"enum": ["a"]}}`, `{"A": 1}`, `.A: is not a valid key; a key must be "a"`},
		{needsID, `{"any": 1}`, `.id: is required and must be an integer`},
		{needsID, `{"id": null, "any": 1}`, `.id: is required and must be an integer`},
		{needsID, `{"id": 1}`, `.any: is required and must be a JSON value`},
	}
	for _, p := range places {
		t.Run(p.name, func(t *testing.T) {
			for _, c := range cases {
				_, err := p.check(t, c.schema, c.sent, bind.Options{EmptyIsAbsent: true})
				assert.Equal(t, []string{p.path + c.want}, problems(t, err), c.sent)
			}
		})
	}
}

func TestEveryBadFieldIsNamedAndNoneEchoed(t *testing.T) {
	schema := `{"type": "object", "properties": {"id": ` + integer + `, "status": ` + status + `, "tags": ` + texts + `}}`
	for _, p := range places {
		_, err := p.check(t, schema, `{"id": "secret", "status": "secret", "tags": ["a", "b", 31337]}`, bind.Options{})
		assert.Equal(t, []string{
			p.path + ".id: must be an integer",
			p.path + `.status: must be one of "open", "shipped"`,
			p.path + ".tags[2]: must be a string, not a number",
		}, problems(t, err))
	}
}

func TestEmptyString(t *testing.T) {
	for _, p := range places {
		for _, schema := range []string{integer, boolean, texts, filter, status, dateTime, durationSchema, `{"type": "string", "minLength": 1}`} {
			optional := `{"type": "object", "properties": {"f": ` + schema + `, "note": {"type": "string"}}}`
			got, err := p.check(t, optional, `{"f": "", "note": ""}`, bind.Options{EmptyIsAbsent: true})
			require.NoError(t, err)
			assert.Equal(t, fmt.Sprintf(p.value, `{"note":""}`), got)

			_, err = p.check(t, optional, `{"f": "", "note": ""}`, bind.Options{})
			require.Len(t, problems(t, err), 1)
			assert.ErrorContains(t, err, `, not ""; leave it out if there is none`)
		}
	}
}

func TestNoArguments(t *testing.T) {
	for _, sent := range []string{"", "null", " null\n", "{}"} {
		got, err := compile(t, topTen).Check([]byte(sent), bind.Options{})
		require.NoError(t, err)
		assert.Equal(t, `{"top":10}`, string(got))
	}
}

func TestIgnoredKeysAreDroppedAtTheRootOnly(t *testing.T) {
	schema := compile(t, `{"type": "object", "additionalProperties": false, "properties": {"filter": `+filter+`}}`)
	opts := bind.Options{Ignored: []string{"trace", "filter"}}

	got, err := schema.Check([]byte(`{"trace": {"id": 1}, "filter": {}}`), opts)
	require.NoError(t, err)
	assert.Equal(t, `{"filter":{}}`, string(got))

	_, err = schema.Check([]byte(`{"filter": {"trace": 1}}`), opts)
	assert.ErrorContains(t, err, "filter.trace: is not a known key")
}

func TestDepth(t *testing.T) {
	nest := func(depth int) []byte { return []byte(strings.Repeat("[", depth) + strings.Repeat("]", depth)) }
	for _, schema := range []string{`{}`, `{"type": "array", "items": {"$ref": "#"}}`} {
		_, err := compile(t, schema).Check(nest(128), bind.Options{})
		assert.NoError(t, err)
		for _, depth := range []int{129, 1_000_000} {
			_, err = compile(t, schema).Check(nest(depth), bind.Options{})
			assert.EqualError(t, err, "invalid arguments: [0][0][0][0][0][0]…[0][0][0][0][0][0]: is nested more than 128 levels deep")
		}
	}
	_, err := compile(t, `{"type": "array", "items": {"type": "array"}}`).Check([]byte(`["[[]]"]`), bind.Options{MaxDepth: 2})
	assert.ErrorContains(t, err, "nested more than 2 levels", "depth inside a string counts")
}

func TestASmallValueCannotStandForGigabytesOfStructs(t *testing.T) {
	fields := make([]string, 1000)
	for i := range fields {
		fields[i] = fmt.Sprintf(`"f%d": %s`, i, text)
	}
	schema := compile(t, `{"type": "array", "items": {"type": "object", "properties": {`+strings.Join(fields, ",")+`}}}`)
	rows := func(count int) []byte { return []byte("[" + strings.Repeat("{},", count-1) + "{}]") }

	_, err := schema.Check(rows(10_000), bind.Options{})
	assert.NoError(t, err)
	_, err = schema.Check(rows(1_000_000), bind.Options{})
	assert.EqualError(t, err, "invalid arguments: [19777]: is past the number of objects that one call can hold; send fewer at a time")
}

func TestBrokenJSON(t *testing.T) {
	for sent, want := range map[string]string{
		`{"unread": tru}`:  "unread: is not valid JSON in UTF-8, at byte 14",
		`{"unread": true`:  "the value is not valid JSON: it ends too early",
		`{} secret`:        "the value is not valid JSON in UTF-8, at byte 2",
		"{\"\xff\": true}": "the value is not valid JSON in UTF-8, at byte 2",
	} {
		_, err := compile(t, filter).Check([]byte(sent), bind.Options{})
		assert.Equal(t, []string{want}, problems(t, err))
	}
}

func TestReportIsBounded(t *testing.T) {
	_, err := compile(t, texts).Check([]byte("["+strings.Repeat("1,", 99_999)+"1]"), bind.Options{})
	assert.Len(t, problems(t, err), 20)
	assert.True(t, strings.HasSuffix(err.Error(), "\n- and 99980 more"))

	_, err = compile(t, filter).Check([]byte(`{"a\n`+strings.Repeat("k", 1<<20)+`": 1}`), bind.Options{})
	assert.Equal(t, []string{`["a\n` + strings.Repeat("k", 46) + `…"]: is not a known key; expected one of unread`}, problems(t, err))
}
