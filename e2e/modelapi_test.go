package e2e_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/bedrock"
	"github.com/mcpgraft/mcpgraft/bedrock/bedrocktest"
)

func TestBedrockLoopWithTheRadioServer(t *testing.T) {
	everyWay(t, func(t *testing.T, transport, protocol string) {
		model := bedrocktest.NewServer(t,
			bedrocktest.Ask(bedrocktest.Use("a", "top_song", `{"sign":"WZPZ"}`), bedrocktest.Use("b", "top_song", `{"sign":"NONE"}`)),
			bedrocktest.Reply{Throttled: true},
			bedrocktest.Ask(bedrocktest.Use("c", "request_song", `{"sign":"WZPZ","song_id":9007199254740993}`)),
			bedrocktest.Ask(bedrocktest.Use("d", "request_song", `{"sign":"WZPZ","song_id":9007199254740995}`)),
			bedrocktest.Say("Both are requested."))
		session := connect(t, newClient(nil), server(t, "mcp_radio"), transport, protocol)

		conversation, err := bedrock.Start(t.Context(), model.Client(), session, bedrock.Options{Model: "us.amazon.nova-pro-v1:0"})
		require.NoError(t, err)
		answer, err := conversation.Ask(t.Context(), "Request the top songs of WZPZ.")
		require.NoError(t, err)
		assert.Equal(t, "Both are requested.", answer.Text)

		requests := model.Requests()
		require.Len(t, requests, 5)
		found, failed := requests[2].Last()[0].ToolResult, requests[2].Last()[1].ToolResult
		assert.Equal(t, `{"id":"9007199254740993","title":"Carrier Wave","artist":"Sample House Band","plays":42}`, found.Text())
		assert.Equal(t, "error", failed.Status)
		assert.Contains(t, failed.Text(), `no station has the call sign "NONE"`)
		assert.Equal(t, "Carrier Wave is request 1 on WZPZ.", requests[3].Last()[0].ToolResult.Text())
		assert.Equal(t, "Dial Tone Waltz is request 2 on WZPZ.", requests[4].Last()[0].ToolResult.Text(), "one server lasts the conversation")
	})
}

func TestEveryExampleExports(t *testing.T) {
	formats := map[string]string{
		"openai --strict": `"strict": true`,
		"anthropic":       `"input_schema"`,
		"gemini":          `"parametersJsonSchema"`,
		"bedrock":         `"toolSpec"`,
	}
	for _, story := range stories {
		for format, marker := range formats {
			output, err := server(t, strings.Fields(story.command+" tools --format "+format)...).CombinedOutput()
			require.NoError(t, err, "%s", output)
			assert.True(t, json.Valid(output))
			assert.Equal(t, len(strings.Fields(story.tools)), bytes.Count(output, []byte(marker)), "%s as %s", story.command, format)
		}
	}
}
