package bedrock_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/bedrock"
	standin "github.com/mcpgraft/mcpgraft/bedrock/bedrocktest"
)

// sent returns the messages in which result reaches the model, a line a block.
func sent(t *testing.T, opts bedrock.Options, result mcp.CallToolResult) []string {
	t.Helper()
	handler := func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return &result, nil }
	conversation, model := start(t, tools{"tool": handler}, opts, standin.Ask(standin.Use("a", "tool", `{}`)), standin.Say("Done."))
	_, err := conversation.Ask(t.Context(), "Go.")
	require.NoError(t, err)
	var lines []string
	for _, message := range model.Requests()[1].Messages[2:] {
		if message.Role == "user" {
			lines = append(lines, outline(message.Content)...)
		}
	}
	return lines
}

func outline(blocks []standin.Block) (lines []string) {
	for _, block := range blocks {
		for _, media := range []*standin.Media{block.Image, block.Document, block.Audio} {
			if media != nil {
				lines = append(lines, fmt.Sprintf("%s: %s", media.Format, media.Source.Bytes))
			}
		}
		if block.Text != nil {
			lines = append(lines, *block.Text)
		}
		if result := block.ToolResult; result != nil {
			lines = slices.Concat(lines, outline(result.Content), []string{"end " + result.Status})
		}
	}
	return lines
}

func TestContentIsCarriedOver(t *testing.T) {
	var (
		image      = &mcp.ImageContent{MIMEType: "image/png", Data: []byte("pixels")}
		audio      = &mcp.AudioContent{MIMEType: "audio/wav", Data: []byte("sound")}
		pdf        = &mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "a://pdf", MIMEType: "application/pdf", Blob: []byte("pages")}}
		structured = json.RawMessage(`{"id":9007199254740993}`)
	)
	text := func(text string) mcp.Content { return &mcp.TextContent{Text: text} }
	with := func(content ...mcp.Content) mcp.CallToolResult { return mcp.CallToolResult{Content: content} }

	for name, test := range map[string]struct {
		opts   bedrock.Options
		result mcp.CallToolResult
		want   []string
	}{
		"every kind": {
			bedrock.Options{Model: claude},
			with(text("one"), image, pdf, pdf, audio, &mcp.ResourceLink{URI: "a://link", Name: "link"},
				&mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "a://text", Text: "words"}}),
			[]string{"one", "png: pixels", "Resource a://pdf:\n", "pdf: pages", "Resource a://pdf:\n", "pdf: pages",
				`[The tool returned 5 bytes of "audio/wav", which cannot be passed to you.]`,
				`{"type":"resource_link","uri":"a://link","name":"link"}`, "Resource a://text:\nwords", "end "},
		},
		"a document for Nova": {
			bedrock.Options{Model: "us.amazon.nova-pro-v1:0"}, with(image, pdf),
			[]string{"png: pixels", "Resource a://pdf:\n", "[Its application/pdf is attached after the tool results.]", "end ", "Returned by tool use a:", "pdf: pages"},
		},
		"a failure with a document": {
			bedrock.Options{Model: claude}, mcp.CallToolResult{IsError: true, Content: []mcp.Content{pdf}},
			[]string{"The tool call failed.", "Resource a://pdf:\n", "[Its application/pdf is attached after the tool results.]", "end error", "Returned by tool use a:", "pdf: pages"},
		},
		"an image of 8,001 pixels a side": {
			bedrock.Options{Model: claude}, with(&mcp.ImageContent{MIMEType: "image/gif", Data: []byte("GIF89a\x41\x1f\x01\x00\x00\x00\x00")}),
			[]string{`[The tool returned 13 bytes of "image/gif", which cannot be passed to you.]`, "end "},
		},
		"nothing": {
			bedrock.Options{Model: claude}, with(text(" ")),
			[]string{"The tool call succeeded and returned nothing.", "end "},
		},
		"a failure with an image": {
			bedrock.Options{Model: claude}, mcp.CallToolResult{IsError: true, Content: []mcp.Content{image}},
			[]string{"The tool call failed.", "[Its image/png is attached after the tool results.]", "end error", "Returned by tool use a:", "png: pixels"},
		},
		"a failure for a model without status": {
			bedrock.Options{Model: llama}, mcp.CallToolResult{IsError: true},
			[]string{"The tool call failed.", "end "},
		},
		"audio on request": {
			bedrock.Options{Model: llama, Audio: true}, with(audio),
			[]string{"[Its audio/wav is attached after the tool results.]", "end ", "Returned by tool use a:", "wav: sound"},
		},
		"structured content beside a summary": {
			bedrock.Options{Model: claude}, mcp.CallToolResult{StructuredContent: structured, Content: []mcp.Content{text("Found.")}},
			[]string{"Found.", string(structured), "end "},
		},
		"structured content that the text repeats": {
			bedrock.Options{Model: claude}, mcp.CallToolResult{StructuredContent: structured, Content: []mcp.Content{text(string(structured))}},
			[]string{string(structured), "end "},
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, test.want, sent(t, test.opts, test.result)) })
	}
}

func TestMediaPastALimitIsDescribed(t *testing.T) {
	content := []mcp.Content{
		&mcp.ImageContent{MIMEType: "image/svg+xml", Data: []byte("<svg/>")},
		&mcp.ImageContent{MIMEType: "image/png", Data: make([]byte, 3_750_001)},
	}
	content = append(content, slices.Repeat([]mcp.Content{&mcp.ImageContent{MIMEType: "image/gif", Data: []byte("x")}}, 21)...)
	lines := sent(t, bedrock.Options{Model: claude}, mcp.CallToolResult{Content: content})

	assert.Contains(t, lines[0], `6 bytes of "image/svg+xml"`)
	assert.Contains(t, lines[1], "3750001 bytes")
	assert.Equal(t, slices.Repeat([]string{"gif: x"}, 20), lines[2:22])
	assert.Contains(t, lines[22], "cannot be passed")
}
