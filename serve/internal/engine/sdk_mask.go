package engine

import (
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/internal/mask"
)

// maskSDKResult masks a copy of a result in the SDK's own types.
func maskSDKResult(result mcp.Result, m *mask.Masker) {
	hide := textMask(m.Result)
	if tool, ok := result.(*mcp.CallToolResult); ok && tool.IsError {
		hide = m.Error
	} else if !m.ChangesResults() {
		return
	}
	result.SetMeta(hide.meta(result.GetMeta()))
	switch result := result.(type) {
	case *mcp.CallToolResult:
		for _, content := range result.Content {
			hide.content(content)
		}
		if encoded, ok := result.StructuredContent.(json.RawMessage); ok {
			result.StructuredContent = json.RawMessage(mask.InJSON(encoded, hide))
		}
	case *mcp.ReadResourceResult:
		for _, contents := range result.Contents {
			hide.contents(contents)
		}
	case *mcp.GetPromptResult:
		result.Description = hide(result.Description)
		for _, message := range result.Messages {
			hide.content(message.Content)
		}
	}
}

// A textMask masks each text of the SDK's types, in place.
type textMask func(string) string

func (hide textMask) content(content mcp.Content) {
	switch c := content.(type) {
	case *mcp.TextContent:
		c.Text, c.Meta = hide(c.Text), hide.meta(c.Meta)
	case *mcp.ImageContent:
		c.Meta = hide.meta(c.Meta)
	case *mcp.AudioContent:
		c.Meta = hide.meta(c.Meta)
	case *mcp.ResourceLink:
		c.URI, c.Name, c.Title, c.Description = hide(c.URI), hide(c.Name), hide(c.Title), hide(c.Description)
		c.Meta = hide.meta(c.Meta)
	case *mcp.EmbeddedResource:
		c.Meta = hide.meta(c.Meta)
		if c.Resource != nil {
			hide.contents(c.Resource)
		}
	}
}

func (hide textMask) contents(c *mcp.ResourceContents) {
	c.URI, c.Text, c.Meta = hide(c.URI), hide(c.Text), hide.meta(c.Meta)
	if len(c.Blob) > 0 {
		c.Blob = []byte(hide(string(c.Blob)))
	}
}

// meta returns a masked copy. What cannot be encoded is left for the caller to refuse.
func (hide textMask) meta(meta mcp.Meta) mcp.Meta {
	if len(meta) == 0 {
		return meta
	}
	masked := make(mcp.Meta, len(meta))
	for key, value := range meta {
		if encoded, err := json.Marshal(value); err == nil {
			value = json.RawMessage(mask.InJSON(encoded, hide))
		}
		masked[key] = value
	}
	return masked
}
