package bedrock

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A toolResult is an MCP result on its way to the model.
type toolResult struct {
	block types.ToolResultBlock
	// attachments are media that the block cannot hold. They follow the
	// results in a message of their own.
	attachments []types.ContentBlock

	holdsImages, holdsDocuments bool
	takesAudio                  bool
	history                     *history
}

func (c *Conversation) convert(toolUseID *string, result *mcp.CallToolResult) *toolResult {
	// Bedrock documents a status and images in a tool result for these two families only.
	claude := strings.Contains(c.opts.Model, "anthropic.claude")
	rich := claude || strings.Contains(c.opts.Model, "amazon.nova")
	r := &toolResult{
		block:          types.ToolResultBlock{ToolUseId: toolUseID},
		holdsImages:    rich && !result.IsError,   // Claude takes only text in a failure
		holdsDocuments: claude && !result.IsError, // Nova refuses a PDF or DOCX there
		takesAudio:     c.opts.Audio,
		history:        &c.history,
	}
	if result.IsError {
		// Said in words too, for the models that have no status.
		r.addText("The tool call failed.")
		if rich {
			r.block.Status = types.ToolResultStatusError
		}
	}
	for _, content := range result.Content {
		r.add(content)
	}
	if result.StructuredContent != nil && !slices.ContainsFunc(result.Content, repeats(result.StructuredContent)) {
		r.addJSON(result.StructuredContent)
	}
	if len(r.block.Content) == 0 {
		r.addText("The tool call succeeded and returned nothing.")
	}
	return r
}

// repeats matches the text block in which servers repeat a structured result.
func repeats(structured any) func(mcp.Content) bool {
	return func(content mcp.Content) bool {
		text, ok := content.(*mcp.TextContent)
		if !ok {
			return false
		}
		decoder := json.NewDecoder(strings.NewReader(text.Text))
		decoder.UseNumber()
		var value any
		return decoder.Decode(&value) == nil && reflect.DeepEqual(value, structured)
	}
}

func (r *toolResult) add(content mcp.Content) {
	switch content := content.(type) {
	case *mcp.TextContent:
		r.addText(content.Text)
	case *mcp.ImageContent:
		r.addMedia(content.MIMEType, content.Data)
	case *mcp.AudioContent:
		r.addMedia(content.MIMEType, content.Data)
	case *mcp.EmbeddedResource:
		if resource := content.Resource; resource != nil {
			r.addText(fmt.Sprintf("Resource %s:\n%s", resource.URI, resource.Text))
			if len(resource.Blob) > 0 {
				r.addMedia(resource.MIMEType, resource.Blob)
			}
		}
	default: // such as a resource link
		r.addJSON(content)
	}
}

func (r *toolResult) addText(text string) {
	if !isBlank(text) {
		r.block.Content = append(r.block.Content, &types.ToolResultContentBlockMemberText{Value: text})
	}
}

// addJSON writes text rather than a json block, which can hold only an object.
func (r *toolResult) addJSON(value any) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		r.addText(fmt.Sprintf("[Part of the result cannot be shown: %v.]", err))
	}
	r.addText(strings.TrimSpace(text.String()))
}
