package engine

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
)

// appendTo writes the members of a reply on the direct path, and frees it.
func (r reply) appendTo(dst []byte) []byte {
	defer r.result.free()
	dst = slices.Grow(dst, len(r.text)+len(r.text)/4+len(r.structured)+256)
	if r.call.endpoint.method == methodReadResource {
		return r.appendContents(dst)
	}
	dst = append(r.appendText(append(dst, `"content":[{"type":"text","text":`...)), "}]"...)
	if r.structured != nil {
		dst = append(append(dst, `,"structuredContent":`...), r.structured...)
	}
	if r.result.form == asFailure {
		dst = append(dst, `,"isError":true`...)
	}
	return dst
}

func (r reply) appendText(dst []byte) []byte {
	if r.result.form == asJSON {
		return wire.AppendAsString(dst, r.text)
	}
	return direct.AppendString(dst, r.text)
}

func (r reply) appendContents(dst []byte) []byte {
	dst = direct.AppendString(append(dst, `"contents":[{"uri":`...), r.call.uri)
	if mimeType := r.call.endpoint.mimeType; mimeType != "" {
		dst = direct.AppendString(append(dst, `,"mimeType":`...), mimeType)
	}
	if r.result.form == asBinary {
		dst = append(base64.StdEncoding.AppendEncode(append(dst, `,"blob":"`...), r.text), '"')
	} else {
		dst = r.appendText(append(dst, `,"text":`...))
	}
	return appendCacheMembers(append(dst, "}]"...), privateCache)
}

// forSDK returns a reply in the SDK's types, and frees it.
func (r reply) forSDK() mcp.Result {
	defer r.result.free()
	switch e := r.call.endpoint; {
	case e.method == methodReadResource:
		return r.resourceForSDK()
	case r.result.form == asSDK:
		return r.result.sdk
	case e.method == methodGetPrompt:
		prompt := &mcp.GetPromptResult{Description: e.description}
		if r.result.body != nil {
			prompt.Messages = []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: string(r.text)}}}
		}
		return prompt
	}
	tool := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(r.text)}}, IsError: r.result.form == asFailure}
	if r.structured != nil {
		tool.StructuredContent = json.RawMessage(bytes.Clone(r.structured))
	}
	return tool
}

func (r reply) resourceForSDK() *mcp.ReadResourceResult {
	var read *mcp.ReadResourceResult
	switch r.result.form {
	case asSDK:
		read = r.result.sdk.(*mcp.ReadResourceResult)
	case asBinary:
		read = &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Blob: bytes.Clone(r.text)}}}
	default:
		read = &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: string(r.text)}}}
	}
	for _, contents := range read.Contents {
		contents.URI, contents.MIMEType = cmp.Or(contents.URI, r.call.uri), cmp.Or(contents.MIMEType, r.call.endpoint.mimeType)
	}
	read.CacheScope = cmp.Or(read.CacheScope, privateCache)
	return read
}
