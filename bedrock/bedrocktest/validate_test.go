package bedrocktest

import (
	"encoding/base64"
	"encoding/json"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const valid = `{
	"toolConfig": {"tools": [{"toolSpec": {"name": "top", "description": "d", "inputSchema": {"json": {"type": "object"}}}}]},
	"messages": [
		{"role": "user", "content": [{"text": "question"}]},
		{"role": "assistant", "content": [{"toolUse": {"toolUseId": "a", "name": "top", "input": {}}}]},
		{"role": "user", "content": [{"toolResult": {"status": "error", "content": [{"text": "result"}], "toolUseId": "a"}}]}]}`

func validate(t *testing.T, model, body string) error {
	t.Helper()
	request := Request{Model: model}
	require.NoError(t, json.Unmarshal([]byte(body), &request))
	return request.validate()
}

func TestEachRuleRefuses(t *testing.T) {
	require.NoError(t, validate(t, "amazon.nova-pro-v1:0", valid))
	assert.ErrorContains(t, validate(t, "meta.llama3", valid), "status field")

	for _, test := range []struct{ from, to, want string }{
		{`{"name": "top"`, `{"name": "a.b"`, "must match"},
		{`"top", "input"`, `"a.b", "input"`, "in a tool use must match"},
		{`"d"`, `""`, "description of top must not be empty"},
		{`"object"`, `"array"`, "must have type object"},
		{`"toolConfig"`, `"other"`, "need a toolConfig"},
		{`"assistant"`, `"user"`, "must alternate"},
		{`"question"`, `" "`, "must not be blank"},
		{`"input": {}`, `"input": "{}"`, "must be an object"},
		{`"toolUseId": "a"}`, `"toolUseId": "b"}`, "expected tool results for [a], not [b]"},
		{`[{"toolResult"`, `[{"text": "x"}, {"toolResult"`, "must come first"},
		{`{"text": "result"}`, ``, "an error result must have content"},
		{`{"text": "result"}`, `{"image": {"format": "png", "source": {"bytes": "AA=="}}}`, "only text"},
		{`{"text": "question"}`, `{"image": {"format": "svg", "source": {"bytes": "AA=="}}}`, `format "svg"`},
		{`{"text": "question"}`, `{"document": {"format": "pdf", "source": {"bytes": "AA=="}}}`, "needs a text block"},
	} {
		assert.ErrorContains(t, validate(t, "amazon.nova-pro-v1:0", strings.Replace(valid, test.from, test.to, 1)), test.want)
	}
}

func TestEachFamilyHasItsRulesForMedia(t *testing.T) {
	const pdf = `{"document": {"name": "d", "format": "pdf", "source": {"bytes": "AA=="}}}`
	succeeded := strings.Replace(valid, `"status": "error", `, "", 1)
	beside := func(blocks string) string {
		return strings.Replace(succeeded, `"a"}}]}]}`, `"a"}}, `+blocks+`]}]}`, 1)
	}
	inside := strings.Replace(succeeded, `{"text": "result"}`, pdf, 1)
	// The header of a GIF that is 8,001 pixels wide.
	wide := `{"image": {"format": "gif", "source": {"bytes": "` + base64.StdEncoding.EncodeToString([]byte("GIF89a\x41\x1f\x01\x00\x00\x00\x00")) + `"}}}`

	assert.ErrorContains(t, validate(t, "us.meta.llama4", beside(`{"text": "x"}`)), "nothing beside")
	assert.ErrorContains(t, validate(t, "mistral.pixtral", beside(`{"text": "x"}`)), "nothing beside")
	assert.NoError(t, validate(t, "anthropic.claude", beside(`{"text": "x"}`)))
	assert.ErrorContains(t, validate(t, "anthropic.claude", beside(`{"text": "x"}, `+pdf)), "no document beside")
	assert.NoError(t, validate(t, "anthropic.claude", inside))
	assert.ErrorContains(t, validate(t, "amazon.nova", inside), "no pdf in a tool result")
	assert.ErrorContains(t, validate(t, "amazon.nova", beside(wide)), "8000 pixels")
}

func TestARefusalIsAValidationException(t *testing.T) {
	_, err := NewServer(t, Say("unreached")).Client().Converse(t.Context(), &bedrockruntime.ConverseInput{ModelId: new("m")})
	var refusal *types.ValidationException
	assert.ErrorAs(t, err, &refusal)
}
