package engine

import (
	"context"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/serve/internal/uris"
)

// maxURILength bounds the work of matching, and is far above what clients send.
const maxURILength = 8 << 10

// findResource returns the resource at uri, if any, and its variables as JSON.
func (c *catalog) findResource(uri string) (*resource, []byte) {
	if len(uri) > maxURILength {
		return nil, nil
	}
	uri = uris.Normalize(uri)
	if r := c.fixed[uri]; r != nil {
		return r, nil
	}
	for _, r := range c.templates {
		if values, ok := r.pattern.Match(uri); ok {
			if arguments, err := r.argumentsOf(values); err == nil {
				return r, arguments
			}
		}
	}
	return nil, nil
}

// argumentsOf fails if a variable is not UTF-8.
func (r *resource) argumentsOf(values uris.Values) ([]byte, error) {
	arguments := make(map[string]any, len(values))
	for name, value := range values {
		// The matcher splits at commas, which mean something only in a list.
		if list := value.V; r.variables.find(name).isList {
			arguments[name] = list
		} else {
			arguments[name] = strings.Join(list, ",")
		}
	}
	return json.Marshal(arguments, json.Deterministic(true))
}

type askedURIKey struct{}

// matchOwnResources gets any spelling of a resource's URI past the SDK, which
// knows only the declared one.
func (s *Server) matchOwnResources(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if read, ok := request.(*mcp.ReadResourceRequest); ok {
			if r, _ := s.catalog.findResource(read.Params.URI); r != nil {
				ctx, request = context.WithValue(ctx, askedURIKey{}, read.Params.URI), withURI(read, r.pattern.Bare)
			}
		}
		return next(ctx, method, request)
	}
}

func withURI(request *mcp.ReadResourceRequest, uri string) *mcp.ReadResourceRequest {
	request = new(*request)
	request.Params = new(*request.Params)
	request.Params.URI = uri
	return request
}
