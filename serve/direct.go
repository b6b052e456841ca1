package serve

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
	if s.settings.host != nil || s.settings.sdkOnly {
		return nil
	}
	return func(request *direct.Request) direct.Answer {
		answer := s.route(request)
		if answer == nil || !request.Modern {
			return answer
		}
		return func(ctx context.Context) (direct.Result, *jsonrpc.Error) {
			result, err := answer(ctx)
			return func(dst []byte) []byte { return append(result(dst), s.modernMembers()...) }, err
		}
	}
}

func (s *Server) route(request *direct.Request) direct.Answer {
	caller := peer{remote: request.Header != nil, header: request.Header, token: request.Token}
	newCall := func(e *endpoint, arguments []byte) *call {
		return &call{server: s, endpoint: e, arguments: arguments, peer: caller, meta: request.Meta, progress: progress{token: request.Meta[progressToken], send: request.Progress}}
	}
	switch request.Method {
	case direct.CallTool:
		if t := s.catalog.toolByName[request.Name]; t != nil && !t.needsSDK() {
			return newCall(&t.endpoint, request.Arguments).answerTool
		}
	case direct.ReadResource:
		if r, arguments := s.catalog.findResource(request.Name); r != nil && !r.needsSDK() {
			return func(ctx context.Context) (direct.Result, *jsonrpc.Error) {
				return newCall(&r.endpoint, arguments).answerResource(ctx, r, request.Name)
			}
		}
	case direct.ListTools:
		if s.encodeTools() == nil {
			return func(context.Context) (direct.Result, *jsonrpc.Error) {
				return func(dst []byte) []byte {
					return appendCacheMembers(s.catalog.appendTools(append(dst, `"tools":`...), caller), s.cacheScope(caller))
				}, nil
			}
		}
	}
	return nil
}

// encodeTools prepares each tool's entry in a list.
func (c *catalog) encodeTools() (err error) {
	for _, t := range c.tools {
		if t.encoded, err = json.Marshal(t.describe(), jsontext.AllowInvalidUTF8(true)); err != nil {
			return err
		}
	}
	return nil
}

// appendTools appends the array of the encoded tools that caller may see.
func (c *catalog) appendTools(dst []byte, caller peer) []byte {
	dst = append(dst, '[')
	start := len(dst)
	for t := range c.toolsFor(caller) {
		if len(dst) > start {
			dst = append(dst, ',')
		}
		dst = append(dst, t.encoded...)
	}
	return append(dst, ']')
}

func appendCacheMembers(dst []byte, scope string) []byte {
	return direct.AppendString(append(dst, `,"ttlMs":0,"cacheScope":`...), scope)
}

// encodeModernMembers returns what protocol 2026-07-28 adds to every result.
func (s *Server) encodeModernMembers() []byte {
	// A struct of strings always encodes.
	meta, _ := json.Marshal(mcp.Meta{mcp.MetaKeyServerInfo: s.implementation()}, jsontext.AllowInvalidUTF8(true))
	return append([]byte(`,"resultType":"complete","_meta":`), meta...)
}
