package engine

import (
	"context"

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
	caller := Peer{Remote: request.Header != nil, Header: request.Header, Token: request.Token}.withChoice()
	if request.Method == direct.ListTools {
		return s.routeList(request, caller)
	}
	c := &call{server: s, peer: caller, id: request.ID, delivery: request.Delivery, meta: request.Meta, progress: progress{token: request.Meta[progressToken], send: request.Progress}}
	if t := s.catalog.toolByName[request.Name]; request.Method == direct.CallTool && t != nil && !t.needsSDK() {
		c.endpoint, c.arguments = &t.endpoint, request.Arguments
	} else if request.Method == direct.ReadResource {
		if r, arguments := s.catalog.findResource(request.Name); r != nil && !r.needsSDK() {
			c.endpoint, c.arguments, c.uri = &r.endpoint, arguments, request.Name
		}
	}
	if c.endpoint == nil {
		return nil
	}
	return func(ctx context.Context) (direct.Result, *jsonrpc.Error) {
		reply, err := c.answer(ctx)
		return func(dst []byte) []byte { return s.appendRevision(reply.appendTo(dst), request) }, err
	}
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
