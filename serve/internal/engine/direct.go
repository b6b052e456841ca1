package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
)

// router returns the direct path, or nil if it is off. On a user's SDK server
// it would go around their middleware and their own tools.
func (s *Server) router() direct.Router {
	if s.settings.Host != nil || s.settings.SDKOnly {
		return nil
	}
	return s.route
}

func (s *Server) route(request *direct.Request) direct.Answer {
	if !s.started.Load() {
		return nil // Its services are still adding tools.
	}
	caller := Peer{Remote: request.Header != nil, Header: request.Header, Token: request.Token}.withChoice()
	if request.Method == direct.ListTools {
		return s.routeList(request, caller)
	}
	e, arguments := s.directEndpoint(request)
	if e == nil {
		return nil
	}
	if e.needsSDK() {
		request.Handover = new(direct.Handover)
	}
	c := &call{
		server: s, endpoint: e, arguments: arguments, peer: caller, id: request.ID,
		meta: request.Meta, isModern: request.Modern,
	}
	if request.Method == direct.ReadResource {
		c.uri = request.Name
	}
	if token := request.Meta[progressToken]; token != nil {
		c.progress.token, c.progress.send = token, request.Progress
	}
	return func(ctx context.Context) (direct.Result, *jsonrpc.Error) { return c.answerDirect(ctx, request) }
}

// directEndpoint returns nil for a request that must go through the SDK.
func (s *Server) directEndpoint(request *direct.Request) (e *endpoint, arguments []byte) {
	if request.Method == direct.ReadResource {
		if r, variables := s.catalog.findResource(request.Name); r != nil {
			e, arguments = &r.endpoint, variables
		}
	} else if t := s.catalog.toolByName[request.Name]; t != nil && !t.mirrorsHeaders {
		e, arguments = &t.endpoint, request.Arguments
	}
	// Only the SDK can tell a session the level of one request's log, or make
	// one up for an earlier client.
	if e != nil && e.takesRequest && (request.Meta[mcp.MetaKeyLogLevel] != nil || request.Session == nil && !request.Modern) { //nolint:staticcheck // Deprecated, but still in the protocol.
		return nil, nil
	}
	return e, arguments
}

func (c *call) answerDirect(ctx context.Context, request *direct.Request) (direct.Result, *jsonrpc.Error) {
	c.delivery = request.Delivery
	if c.endpoint.needsSDK() {
		session := request.Session
		if session == nil && c.endpoint.takesRequest {
			var err error
			if session, err = request.OpenSession(ctx, c.server.sdk); err != nil {
				return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: err.Error()}
			}
			defer session.Close()
		}
		c.request = request.ForSDK(session)
	}
	reply, err := c.answer(ctx)
	if err != nil && err.Code == jsonrpc.CodeMethodNotFound { // The SDK has its own words for it.
		err = &jsonrpc.Error{Code: err.Code, Message: fmt.Sprintf("method not found: %q", request.Method)}
	}
	if err != nil {
		return nil, err
	}
	if reply.result.form == asSDK && needsHandover(reply.result.sdk, c.isModern) {
		request.Handover.Put(reply.forSDK())
		return nil, nil
	}
	return func(dst []byte) []byte { return c.server.appendRevision(reply.appendTo(dst), request) }, nil
}

// needsHandover reports whether the SDK would do more to a result than spell it.
func needsHandover(result mcp.Result, isModern bool) bool {
	if requests, state := questionsOf(result); requests != nil || state != "" {
		return true
	}
	if isModern {
		return len(result.GetMeta()) > 0 // It adds the server's name to it.
	}
	tool, _ := result.(*mcp.CallToolResult)
	return tool != nil && slices.ContainsFunc(tool.Content, dependsOnRevision)
}

func (s *Server) routeList(request *direct.Request, caller Peer) direct.Answer {
	if s.encodeTools() != nil {
		return nil
	}
	return func(context.Context) (direct.Result, *jsonrpc.Error) {
		if err := request.Reply.Await(2*s.catalog.encodedBytes, caller.patience()); err != nil {
			return nil, direct.NoMemory(err)
		}
		return func(dst []byte) []byte {
			dst = s.catalog.appendTools(append(dst, `"tools":`...), caller)
			return s.appendRevision(appendCacheMembers(dst, s.cacheScope(caller)), request)
		}, nil
	}
}

func (s *Server) appendRevision(dst []byte, request *direct.Request) []byte {
	if request.Modern {
		return append(dst, s.modernMembers()...)
	}
	return dst
}

// encodeModernMembers returns what protocol 2026-07-28 adds to every result.
func (s *Server) encodeModernMembers() []byte {
	// A struct of strings always encodes.
	meta, _ := json.Marshal(mcp.Meta{mcp.MetaKeyServerInfo: s.implementation}, jsontext.AllowInvalidUTF8(true))
	return append([]byte(`,"resultType":"complete","_meta":`), meta...)
}
