package engine

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/internal/listing"
)

// toolsFor is the one list of the tools that a caller may see.
func (c *catalog) toolsFor(caller Peer) iter.Seq[*tool] {
	return func(yield func(*tool) bool) {
		for _, t := range c.tools {
			if caller.may(&t.endpoint) && !yield(t) {
				return
			}
		}
	}
}

// Tools returns what clients are told of every tool.
func (s *Server) Tools() (tools []listing.Tool) {
	for t := range s.catalog.toolsFor(Peer{}) {
		tools = append(tools, t.entry())
	}
	return tools
}

// ListTools returns every tool as the JSON of a list.
func (s *Server) ListTools() (jsontext.Value, error) {
	if err := s.encodeTools(); err != nil {
		return nil, err
	}
	return s.catalog.appendTools(nil, Peer{}), nil
}

// encodeTools prepares each tool's entry in a list.
func (c *catalog) encodeTools() (err error) {
	for _, t := range c.tools {
		if t.encoded, err = t.entry().JSON(); err != nil {
			return err
		}
		c.encodedBytes += len(t.encoded)
	}
	return nil
}

// appendTools appends the array of the encoded tools that caller may see.
func (c *catalog) appendTools(dst []byte, caller Peer) []byte {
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
	return jsonstring.Append(append(dst, `,"ttlMs":0,"cacheScope":`...), scope)
}

// arrangeLists hides what a caller may not use, and puts the rest in the
// definition's order, where the SDK goes by name.
func (s *Server) arrangeLists(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if err != nil || isNil(result) {
			return result, err
		}
		c, caller := s.catalog, peerOf(ctx, request)
		var cache *mcp.Cacheable
		switch list := result.(type) {
		case *mcp.ListToolsResult:
			cache = &list.Cacheable
			list.Tools = s.toolsForSDK(list.Tools, caller)
		case *mcp.ListPromptsResult:
			cache = &list.Cacheable
			list.Prompts = arrange(list.Prompts, caller, c.promptByName, func(p *mcp.Prompt) string { return p.Name })
		case *mcp.ListResourcesResult:
			cache = &list.Cacheable
			list.Resources = arrange(list.Resources, caller, c.resourceByURI, func(r *mcp.Resource) string { return r.URI })
		case *mcp.ListResourceTemplatesResult:
			cache = &list.Cacheable
			list.ResourceTemplates = arrange(list.ResourceTemplates, caller, c.resourceByURI, func(t *mcp.ResourceTemplate) string { return t.URITemplate })
		}
		if cache != nil && s.cacheScope(caller) == privateCache {
			cache.CacheScope = privateCache
		}
		return result, nil
	}
}

// toolsForSDK keeps to what a user's own server has registered, which may be more
// than ours, or one page of it.
func (s *Server) toolsForSDK(registered []*mcp.Tool, caller Peer) []*mcp.Tool {
	if s.settings.Host != nil {
		return arrange(registered, caller, s.catalog.toolByName, func(t *mcp.Tool) string { return t.Name })
	}
	tools := []*mcp.Tool{}
	for t := range s.catalog.toolsFor(caller) {
		tools = append(tools, t.entry().ForSDK())
	}
	return tools
}

func (e *endpoint) common() *endpoint { return e }

// arrange leaves what is not in ours, the user's own on their server, in front.
func arrange[T any, E interface{ common() *endpoint }](items []T, caller Peer, ours map[string]E, key func(T) string) []T {
	rank := func(item T) int {
		if e, ok := ours[key(item)]; ok {
			return e.common().rank
		}
		return -1
	}
	items = slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		e, ok := ours[key(item)]
		return ok && !caller.may(e.common())
	})
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(rank(a), rank(b)) })
	return items
}

const privateCache = "private"

// cacheScope keeps a shared cache from giving one caller's list to another.
// A resource's contents are always private: its method may know the caller
// from a header or from a middleware, in ways that the server cannot see.
func (s *Server) cacheScope(caller Peer) string {
	if s.catalog.scoped || caller.Token != nil || s.settings.NoAuth || !caller.chosen.isWhole() {
		return privateCache
	}
	return "public"
}
