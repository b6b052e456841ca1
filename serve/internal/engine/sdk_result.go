package engine

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// encodeSDK takes a result in the SDK's own types. It is copied, because the
// SDK both changes it and encodes it after the instance has been let go.
func (c *call) encodeSDK(value any) (_ result, err error) {
	if err := c.awaitReply(min(contentBytes(reflect.ValueOf(value), contentDepth), c.server.settings.Limits.ResultBytes)); err != nil {
		return result{}, err
	}
	var copied mcp.Result
	switch c.endpoint.method {
	case methodCallTool:
		copied, err = c.copyToolResult(value)
	case methodReadResource:
		copied = c.copyResourceResult(value)
	default:
		copied = copyPromptResult(value)
	}
	if err == nil {
		err = c.hideInMeta(copied)
	}
	if err != nil {
		return result{}, err
	}
	copied.SetMeta(maps.Clone(copied.GetMeta()))
	maskSDKResult(copied, c.mask)
	questions, _ := questionsOf(copied)
	if err := c.checkCapabilities(questions); err != nil {
		return result{}, err
	}
	body := resultBodies.Get()
	if body.Bytes, err = appendSDKMembers(body.Bytes, copied); err != nil {
		body.Free()
		return result{}, fmt.Errorf("the call ran, but its result cannot be sent: %w", err)
	}
	return result{form: asSDK, sdk: copied, body: body}, nil
}

func (c *call) copyToolResult(value any) (*mcp.CallToolResult, error) {
	var result mcp.CallToolResult
	if whole, ok := value.(*mcp.CallToolResult); ok {
		result, value = *whole, whole.Content
	}
	result.Content = copyEach(value, copyContent)
	if result.StructuredContent != nil {
		scratch := resultBodies.Get()
		defer scratch.Free()
		encoded, err := c.marshal(scratch.Bytes, result.StructuredContent)
		if scratch.Bytes = encoded; err != nil {
			return nil, err
		}
		hideInCopies(result.Content, result.StructuredContent, encoded)
		result.StructuredContent = json.RawMessage(bytes.Clone(encoded))
		// Many clients show a model nothing but the content.
		if len(result.Content) == 0 {
			result.Content = []mcp.Content{&mcp.TextContent{Text: string(encoded)}}
		}
	}
	if result.IsError && len(result.Content) == 0 {
		result.Content = []mcp.Content{&mcp.TextContent{Text: noReasonText}}
	}
	return &result, nil
}

func (c *call) copyResourceResult(value any) *mcp.ReadResourceResult {
	var result mcp.ReadResourceResult
	if whole, ok := value.(*mcp.ReadResourceResult); ok {
		// One that came from another server also has that one's resultType, unexported.
		result.Meta, result.Cacheable, result.InputRequests, result.RequestState = whole.Meta, whole.Cacheable, whole.InputRequests, whole.RequestState
		value = whole.Contents
	}
	result.Contents = copyEach(value, copyContents)
	return c.completeRead(&result)
}

func copyPromptResult(value any) *mcp.GetPromptResult {
	var result mcp.GetPromptResult
	if whole, ok := value.(*mcp.GetPromptResult); ok {
		result, value = *whole, whole.Messages
	}
	result.Messages = copyEach(value, func(m *mcp.PromptMessage) *mcp.PromptMessage {
		return &mcp.PromptMessage{Role: m.Role, Content: copyContent(m.Content)}
	})
	return &result
}

// copyEach copies value, which is a T or a slice of them, leaving out nils.
func copyEach[T any](value any, clone func(T) T) []T {
	if one, ok := value.(T); ok {
		return []T{clone(one)}
	}
	copies := []T{}
	for _, element := range reflect.ValueOf(value).Seq2() {
		if item := element.Interface(); !isNil(item) {
			copies = append(copies, clone(item.(T)))
		}
	}
	return copies
}

func copyContent(content mcp.Content) mcp.Content {
	switch content := content.(type) {
	case *mcp.TextContent:
		return new(*content)
	case *mcp.ResourceLink:
		return new(*content)
	case *mcp.ImageContent:
		image := *content
		image.Data = bytes.Clone(image.Data)
		return &image
	case *mcp.AudioContent:
		audio := *content
		audio.Data = bytes.Clone(audio.Data)
		return &audio
	case *mcp.EmbeddedResource:
		embedded := *content
		if embedded.Resource != nil {
			embedded.Resource = copyContents(embedded.Resource)
		}
		return &embedded
	}
	return content
}

func copyContents(contents *mcp.ResourceContents) *mcp.ResourceContents {
	copied := *contents
	copied.Blob = bytes.Clone(copied.Blob)
	return &copied
}
