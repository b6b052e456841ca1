package serve

import (
	"cmp"
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// arrangeLists hides what a caller has no scopes for, and puts the rest in the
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
			list.Tools = arrange(list.Tools, caller, c.toolByName, func(t *mcp.Tool) string { return t.Name })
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

func (e *endpoint) common() *endpoint { return e }

// arrange leaves what is not in ours, the user's own on their server, in front.
func arrange[T any, E interface{ common() *endpoint }](items []T, caller peer, ours map[string]E, key func(T) string) []T {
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
func (s *Server) cacheScope(caller peer) string {
	if s.catalog.scoped || caller.token != nil || s.settings.noAuth {
		return privateCache
	}
	return "public"
}
