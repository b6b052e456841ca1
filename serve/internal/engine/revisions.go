package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// The revisions that brought kinds of content.
const (
	firstWithAudio = "2025-03-26"
	firstWithLinks = "2025-06-18"
)

// codeEarlierNotFound is a missing resource before protocol 2026-07-28.
const codeEarlierNotFound = -32002

// forRevision answers an earlier client as its own revision has it, where the
// SDK knows only the latest.
func forRevision(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		params := request.GetParams()
		if isNil(params) || isModern(params.GetMeta()) {
			return result, err
		}
		if rpc, ok := errors.AsType[*jsonrpc.Error](err); ok && strings.HasPrefix(method, "resources/") && isMissingResource(rpc) {
			return nil, &jsonrpc.Error{Code: codeEarlierNotFound, Message: rpc.Message, Data: rpc.Data}
		}
		client := request.GetSession().(*mcp.ServerSession).InitializeParams()
		if err == nil && client != nil && client.ProtocolVersion < firstWithLinks && slices.Contains(mcp.SupportedProtocolVersions(), client.ProtocolVersion) {
			result = withContentOf(client.ProtocolVersion, result)
		}
		return result, err
	}
}

func isMissingResource(err *jsonrpc.Error) bool {
	return err.Code == jsonrpc.CodeInvalidParams && bytes.HasPrefix(err.Data, []byte(`{"uri":`))
}

// withContentOf leaves result as it is, since it may be from a user's own handler.
func withContentOf(version string, result mcp.Result) mcp.Result {
	if isNil(result) {
		return result
	}
	switch result := result.(type) {
	case *mcp.CallToolResult:
		copied := *result
		copied.Content = copyEach(result.Content, func(content mcp.Content) mcp.Content { return contentOf(version, content) })
		return &copied
	case *mcp.GetPromptResult:
		copied := *result
		copied.Messages = copyEach(result.Messages, func(m *mcp.PromptMessage) *mcp.PromptMessage {
			return &mcp.PromptMessage{Role: m.Role, Content: contentOf(version, m.Content)}
		})
		return &copied
	}
	return result
}

func dependsOnRevision(content mcp.Content) bool {
	_, isLink := content.(*mcp.ResourceLink)
	_, isAudio := content.(*mcp.AudioContent)
	return isLink || isAudio
}

// contentOf puts in words what a client would refuse the whole result for.
func contentOf(version string, content mcp.Content) mcp.Content {
	switch content := content.(type) {
	case *mcp.ResourceLink:
		return &mcp.TextContent{Text: strings.TrimSpace(fmt.Sprintf("Resource %q: %s\n%s", content.Name, content.URI, content.Description))}
	case *mcp.AudioContent:
		if version < firstWithAudio {
			return &mcp.TextContent{Text: fmt.Sprintf("[%d bytes of %s, which protocol %s cannot carry.]", len(content.Data), content.MIMEType, version)}
		}
	}
	return content
}
