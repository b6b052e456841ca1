package engine

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/internal/wire"
)

// appendTo writes the members of a reply on the direct path, and frees it.
func (r reply) appendTo(dst []byte) []byte {
	defer r.result.free()
	if r.result.form == asSDK {
		return append(dst, r.text...)
	}
	dst = slices.Grow(dst, len(r.text)+len(r.text)/4+len(r.structured)+256)
	if r.call.endpoint.method == methodReadResource {
		return r.appendContents(dst)
	}
	dst = append(r.appendText(append(dst, `"content":[`+textStart...)), '}')
	return appendAfterContent(dst, r.structured, r.result.form == asFailure)
}

const textStart = `{"type":"text","text":`

func appendAfterContent(dst, structured []byte, isError bool) []byte {
	dst = append(dst, ']')
	if structured != nil {
		dst = append(append(dst, `,"structuredContent":`...), structured...)
	}
	if isError {
		dst = append(dst, `,"isError":true`...)
	}
	return dst
}

func (r reply) appendText(dst []byte) []byte {
	if r.result.form == asJSON {
		return wire.AppendAsString(dst, r.text)
	}
	return jsonstring.Append(dst, r.text)
}

func (r reply) appendContents(dst []byte) []byte {
	dst = jsonstring.Append(append(dst, `"contents":[{"uri":`...), r.call.uri)
	if mimeType := r.call.endpoint.mimeType; mimeType != "" {
		dst = jsonstring.Append(append(dst, `,"mimeType":`...), mimeType)
	}
	if r.result.form == asBinary {
		dst = append(base64.StdEncoding.AppendEncode(append(dst, `,"blob":"`...), r.text), '"')
	} else {
		dst = r.appendText(append(dst, `,"text":`...))
	}
	return appendCacheMembers(append(dst, "}]"...), privateCache)
}

// appendSDKMembers writes the members of a result in the SDK's types. The SDK
// would read a tool's content again at each level of it.
func appendSDKMembers(dst []byte, result mcp.Result) ([]byte, error) {
	tool, isTool := result.(*mcp.CallToolResult)
	if !isTool || len(tool.Meta) > 0 || tool.InputRequests != nil || tool.RequestState != "" {
		encoded, err := json.Marshal(result)
		if err != nil {
			return dst, err
		}
		return append(dst, encoded[1:len(encoded)-1]...), nil
	}
	structured, _ := tool.StructuredContent.(json.RawMessage)
	dst = append(dst, `"content":[`...)
	for i, content := range tool.Content {
		if i > 0 {
			dst = append(dst, ',')
		}
		if text, ok := content.(*mcp.TextContent); ok && text.Meta == nil && text.Annotations == nil {
			if dst = append(dst, textStart...); text.Text == string(structured) {
				dst = append(wire.AppendAsString(dst, structured), '}')
			} else {
				dst = append(jsonstring.Append(dst, text.Text), '}')
			}
			continue
		}
		encoded, err := content.MarshalJSON()
		if err != nil {
			return dst, err
		}
		dst = append(dst, encoded...)
	}
	return appendAfterContent(dst, structured, tool.IsError), nil
}

// forSDK returns a reply in the SDK's types, and frees it.
func (r reply) forSDK() mcp.Result {
	defer r.result.free()
	switch e := r.call.endpoint; {
	case r.result.form == asSDK:
		return r.result.sdk
	case e.method == methodReadResource:
		return r.resourceForSDK()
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
	var contents mcp.ResourceContents
	if r.result.form == asBinary {
		contents.Blob = bytes.Clone(r.text)
	} else {
		contents.Text = string(r.text)
	}
	return r.call.completeRead(&mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{&contents}})
}

// completeRead fills in what a read's result leaves open.
func (c *call) completeRead(read *mcp.ReadResourceResult) *mcp.ReadResourceResult {
	for _, contents := range read.Contents {
		contents.URI, contents.MIMEType = cmp.Or(contents.URI, c.uri), cmp.Or(contents.MIMEType, c.endpoint.mimeType)
	}
	read.CacheScope = cmp.Or(read.CacheScope, privateCache)
	return read
}
