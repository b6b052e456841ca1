package compat_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/compat"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
)

// serverOf returns a server with one tool, whose input or output has the property
// x. The fields are those of a registry.Property, and node has those of the type
// that "ref":"node" names.
func serverOf(t *testing.T, side, fields, node string) []*profile.Server {
	t.Helper()
	root, types := registry.Shape{Type: registry.TypeObject}, registry.Types{}
	if fields != "" {
		root.Properties = make([]registry.Property, 1)
		require.NoError(t, json.Unmarshal([]byte(`{"name":"x",`+fields+`}`), &root.Properties[0]))
	}
	require.NoError(t, json.Unmarshal([]byte(`{"node":{"type":"object","properties":[`+node+`]}}`), &types))
	tool := &profile.Tool{Name: "t", Source: &registry.Service{}}
	tool.Method = &tool.Source.Method
	if side == "output" {
		tool.Method.Result = registry.Result{Kind: registry.ObjectResult, Shape: &root}
		tool.Sending.Sent = types.Outputs().Select(tool.Method.Result, tool.Sending.Selection)
	} else {
		tool.Input, tool.Types, tool.InputSchema = root, types, types.Inputs().Schema(root)
	}
	return []*profile.Server{{Key: "mcp_s", Profile: &profilefile.Profile{}, Tools: []*profile.Tool{tool}}}
}

func summarize(changes []compat.Change) string {
	var lines []string
	for _, change := range changes {
		lines = append(lines, fmt.Sprintf("%s %s: %s", map[bool]string{true: "BREAKS", false: "safe"}[change.Breaking], change.Path, change.Message))
	}
	return strings.Join(lines, "\n")
}

const (
	text     = `"type":"string"`
	integer  = `"type":"integer"`
	number   = `"type":"number"`
	required = `,"required":true`
	texts    = `"type":"array","items":{"type":"string"}`
	textMap  = `"type":"object","values":{"type":"string"}`
	record   = `"type":"object","properties":[{"name":"a","type":"string"}]`
)

func TestInputs(t *testing.T) {
	for _, test := range []struct{ before, after, want string }{
		{text, text, ""},
		{"", text, "safe input.x: added"},
		{"", text + required, "BREAKS input.x: added, and required"},
		{text, "", "BREAKS input.x: removed"},
		{text, text + required, "BREAKS input.x: now required"},
		{text + required, text + `,"default":"a"`, "safe input.x: now optional"},
		{text, text + `,"description":"d"`, "safe input.x: description changed"},
		{text, text + `,"nullable":true`, ""},

		{integer, number, "safe input.x: type changed from integer to number"},
		{number, integer, "BREAKS input.x: type changed from number to integer"},
		{integer, text, "BREAKS input.x: type changed from integer to string"},
		{record, `"type":""`, "safe input.x: type changed from object to any"},
		{`"type":""`, text, "BREAKS input.x: type changed from any to string"},
		{text, text + `,"base64":true`, "BREAKS input.x: encoding changed from none to base64"},

		{integer + `,"default":5`, integer + `,"default":6`, "BREAKS input.x: default changed from 5 to 6"},
		{integer + `,"default":5`, integer, "BREAKS input.x: default changed from 5 to none"},
		{integer, integer + `,"default":0`, "safe input.x: default changed from none to 0"},
		{number + `,"default":1.50`, number + `,"default":1.5`, ""},
		{record, record + `,"default":{}`, ""},

		{integer + `,"maximum":9007199254740993`, integer + `,"maximum":9007199254740992`, "BREAKS input.x: maximum changed from 9007199254740993 to 9007199254740992"},
		{integer + `,"minimum":1`, integer, "safe input.x: minimum changed from 1 to none"},
		{integer + `,"minimum":1`, integer + `,"exclusiveMinimum":0`, ""},
		{number + `,"minimum":0`, number + `,"exclusiveMinimum":0`, "BREAKS input.x: minimum changed from 0 to 0 (exclusive)"},
		{integer + `,"multipleOf":4`, integer + `,"multipleOf":2`, "safe input.x: multipleOf changed from 4 to 2"},
		{text, text + `,"minLength":0`, ""},
		{text, text + `,"maxLength":3`, "BREAKS input.x: maxLength changed from none to 3"},
		{text + `,"format":"email"`, text, "safe input.x: format changed from email to none"},
		{text + `,"pattern":"a"`, text + `,"pattern":"b"`, "BREAKS input.x: pattern changed from a to b"},

		{text + `,"enum":["a","b"]`, text + `,"enum":["b","a"]`, ""},
		{text + `,"enum":["a","b"]`, text + `,"enum":["b","c"]`, "BREAKS input.x: no longer takes \"a\"\nsafe input.x: now also takes \"c\""},
		{text + `,"enum":["","a"]`, text + `,"enum":["a"]`, `BREAKS input.x: no longer takes ""`},
		{integer + `,"enum":[1,2]`, integer + `,"enum":[1]`, "BREAKS input.x: no longer takes 2\nsafe input.x: description changed"},
		{integer + `,"enum":[1,2]`, integer + `,"enum":[1,2],"minimum":0,"maximum":255`, ""},

		{`"type":"array","items":{"type":"string","nullable":true}`, texts, "BREAKS input.x[]: can no longer be null"},
		{texts, texts + `,"uniqueItems":true`, "BREAKS input.x: uniqueItems changed from false to true"},
		{textMap, textMap + `,"keys":{"type":"string","pattern":"^a"}`, "BREAKS input.x (keys): pattern changed from none to ^a"},
		{textMap, record, "BREAKS input.x: now has fixed keys, was a map"},
		{record, textMap, "safe input.x: now a map, had fixed keys"},
	} {
		got := compat.Compare(serverOf(t, "input", test.before, ""), serverOf(t, "input", test.after, ""))
		assert.Equal(t, test.want, summarize(got), "from %s to %s", test.before, test.after)
	}
}

func TestOutputs(t *testing.T) {
	for _, test := range []struct{ before, after, want string }{
		{"", text + required, "safe output.x: added"},
		{text, "", "BREAKS output.x: removed"},
		{text + required, text, "BREAKS output.x: now optional"},
		{text, text + required, "safe output.x: now required"},
		{text, text + `,"nullable":true`, "BREAKS output.x: can now be null"},
		{text + `,"nullable":true`, text, "safe output.x: can no longer be null"},
		{integer, number, "BREAKS output.x: type changed from integer to number"},
		{number, integer, "safe output.x: type changed from number to integer"},
		{text + `,"format":"date-time"`, text, "BREAKS output.x: format changed from date-time to none"},
		{record, textMap, "BREAKS output.x: now a map, had fixed keys"},
	} {
		got := compat.Compare(serverOf(t, "output", test.before, ""), serverOf(t, "output", test.after, ""))
		assert.Equal(t, test.want, summarize(got), "from %s to %s", test.before, test.after)
	}
}

func TestRecursiveTypeIsReportedOnce(t *testing.T) {
	const tree, children = `"type":"object","ref":"node"`, `{"name":"children","type":"array","items":{"type":"object","ref":"node"}}`
	before := serverOf(t, "input", tree, children+`,{"name":"weight","type":"number"},{"name":"z","type":"string"}`)
	after := serverOf(t, "input", tree, children+`,{"name":"weight","type":"integer"}`)
	assert.Equal(t, "BREAKS input.x.weight: type changed from number to integer\nBREAKS input.x.z: removed", summarize(compat.Compare(before, after)))
}

// The binder is the judge: after a safe change it must still take all that it took.
func TestSafeChangesRefuseNothingNew(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	var shape func(depth int) string
	shape = func(depth int) string {
		switch random.IntN(2 + depth*2) {
		case 0:
			return pick(integer, number) + pick("", `,"minimum":1`, `,"exclusiveMinimum":1`, `,"minimum":2`) +
				pick("", `,"maximum":4`, `,"exclusiveMaximum":4`) + pick("", "", `,"multipleOf":2`, `,"multipleOf":3`, `,"enum":[2,3]`, `,"enum":[1,2,3,6]`)
		case 1:
			return text + pick("", `,"minLength":1`, `,"minLength":2`) + pick("", `,"maxLength":2`) + pick("", `,"pattern":"^a"`, `,"enum":["a","ab"]`, `,"enum":["ab"]`)
		case 2:
			return `"type":"array","items":{` + shape(0) + pick("", `,"nullable":true`) + `}` + pick("", `,"minItems":1`, `,"maxItems":1`, `,"uniqueItems":true`)
		}
		return `"type":"object",` + pick(`"values":{`+shape(0)+`}`, `"properties":[{"name":"a",`+shape(0)+pick("", required)+`}]`)
	}
	calls := []string{`{}`, `{"x":[]}`, `{"x":{}}`}
	for _, value := range strings.Fields(`0 1 1.5 2 3 4 6 "" "a" "b" "ab" "abc" null`) {
		for _, form := range []string{`{"x":V}`, `{"x":[V]}`, `{"x":[V,V]}`, `{"x":{"a":V}}`, `{"x":{"b":V}}`} {
			calls = append(calls, strings.ReplaceAll(form, "V", value))
		}
	}
	type version struct {
		fields  string
		servers []*profile.Server
		takes   []bool
	}
	versions := make([]version, 120)
	for i := range versions {
		v := version{fields: shape(1) + pick("", required)}
		v.servers = serverOf(t, "input", v.fields, "")
		binder, err := bind.Compile(v.servers[0].Tools[0].InputSchema.Enforced())
		require.NoError(t, err)
		for _, call := range calls {
			checked, err := binder.Check([]byte(call), bind.Options{})
			v.takes = append(v.takes, err == nil && string(checked) == call) // a repaired call was never promised
		}
		versions[i] = v
	}
	safePairs := 0
	for _, before := range versions {
		for _, after := range versions {
			if slices.ContainsFunc(compat.Compare(before.servers, after.servers), func(c compat.Change) bool { return c.Breaking }) {
				continue
			}
			safePairs++
			for i, call := range calls {
				require.False(t, before.takes[i] && !after.takes[i], "%s is refused after going from %s to %s", call, before.fields, after.fields)
			}
		}
	}
	assert.Greater(t, safePairs, 2*len(versions), "too few changes were safe to test anything")
}
