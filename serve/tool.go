package serve

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/internal/suggest"
	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
)

type tool struct {
	endpoint
	declared *Tool
	// mirrorsHeaders is set if arguments must also come as HTTP headers.
	mirrorsHeaders bool
	// encoded is its entry in a list, once one has been asked for.
	encoded []byte
}

func newTool(t *Tool) *tool {
	mirrors := strings.Contains(t.Input.Schema, "x-mcp-header")
	return &tool{declared: t, mirrorsHeaders: mirrors, endpoint: endpoint{
		method:       methodCallTool,
		name:         t.Name,
		scopes:       t.Scopes,
		timeout:      t.Timeout,
		readOnly:     t.ReadOnly,
		takesRequest: t.TakesRequest,
		input:        t.Input,
		pins:         t.Internal,
		result:       t.Result,
	}}
}

func (c *catalog) addTool(t *tool) error {
	if err := c.declare(t.declared, &t.endpoint, t.name, c.toolByName[t.name] != nil); err != nil {
		return err
	}
	c.tools, c.toolByName[t.name] = append(c.tools, t), t
	return nil
}

func (t *tool) describe() *mcp.Tool {
	d := t.declared
	described := &mcp.Tool{
		Name:        d.Name,
		Title:       d.Title,
		Description: d.Description,
		InputSchema: json.RawMessage(cmp.Or(d.Input.Schema, noArguments)),
	}
	if d.OutputSchema != "" {
		described.OutputSchema = json.RawMessage(d.OutputSchema)
	}
	if d.ReadOnly || d.Destructive || d.Idempotent {
		described.Annotations = &mcp.ToolAnnotations{ReadOnlyHint: d.ReadOnly, IdempotentHint: d.Idempotent}
		// Unsaid, clients assume that a tool is destructive, which is the safe side.
		if d.ReadOnly || d.Destructive {
			described.Annotations.DestructiveHint = &d.Destructive
		}
	}
	return described
}

func (s *Server) callTool(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	t := s.catalog.toolByName[request.Params.Name]
	if t == nil {
		return nil, s.unknownTool(request.Params.Name, peerOf(ctx, request))
	}
	c := s.newCall(ctx, &t.endpoint, request, request.Params.Arguments)
	if failed := c.run(ctx); failed != nil {
		if failed.protocol != nil {
			return nil, failed.protocol
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: failed.Error()}}, IsError: true}, nil
	}
	defer c.result.reset()
	if c.result.form == asSDK {
		return c.result.sdk.(*mcp.CallToolResult), nil
	}
	text, structured := c.toolContent()
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}
	if structured != nil {
		result.StructuredContent = json.RawMessage(bytes.Clone(structured))
	}
	return result, nil
}

// answerTool is callTool's counterpart on the direct path.
func (c *call) answerTool(ctx context.Context) (direct.Result, *jsonrpc.Error) {
	if failed := c.run(ctx); failed != nil {
		return func(dst []byte) []byte {
			return append(appendTextContent(dst, failed.Error()), `,"isError":true`...)
		}, failed.protocol
	}
	return func(dst []byte) []byte {
		defer c.result.reset()
		text, structured := c.toolContent()
		dst = appendTextContent(slices.Grow(dst, len(text)+len(text)/4+len(structured)+256), text)
		if structured != nil {
			dst = append(append(dst, `,"structuredContent":`...), structured...)
		}
		return dst
	}, nil
}

func appendTextContent[T string | []byte](dst []byte, text T) []byte {
	return append(direct.AppendString(append(dst, `"content":[{"type":"text","text":`...), text), "}]"...)
}

// toolContent returns a result's text, and its structured content if any.
func (c *call) toolContent() (text, structured []byte) {
	switch r, kind := &c.result, c.endpoint.result; {
	case r.form == asNothing:
		return []byte(doneText), nil
	case r.form == asAbsent && (kind == ObjectResult || kind == ValueResult):
		return []byte(noResultText), []byte("{}")
	case r.form == asAbsent:
		return []byte(noResultText), nil
	case r.form == asJSON:
		return r.body.Bytes, r.body.Bytes
	default:
		return r.body.Bytes, nil
	}
}

func (s *Server) unknownTool(name string, caller peer) *jsonrpc.Error {
	var names []string
	for t := range s.catalog.toolsFor(caller) {
		names = append(names, t.name)
	}
	return &jsonrpc.Error{
		Code:    jsonrpc.CodeInvalidParams,
		Message: fmt.Sprintf("unknown tool %q%s", wire.Shorten(name, 2*maxNameLength), suggest.Hint(name, names)),
	}
}

func (c *catalog) toolsFor(caller peer) iter.Seq[*tool] {
	return func(yield func(*tool) bool) {
		for _, t := range c.tools {
			if caller.may(&t.endpoint) && !yield(t) {
				return
			}
		}
	}
}
