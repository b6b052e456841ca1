package engine

import (
	"context"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxCompletions is the most that the protocol allows in one result.
const maxCompletions = 100

// complete offers the values of an enum that start with what has been typed.
func (s *Server) complete(ctx context.Context, request *mcp.CompleteRequest) (*mcp.CompleteResult, error) {
	ref, caller := request.Params.Ref, peerOf(ctx, request)
	var candidates properties
	if p := s.catalog.promptByName[ref.Name]; p != nil && caller.may(&p.endpoint) {
		candidates = p.arguments
	} else if r := s.catalog.resourceByURI[ref.URI]; r != nil && caller.may(&r.endpoint) {
		candidates = r.variables
	} else {
		return nil, fail(notFound, "no prompt or resource template is named %q", ref.Name+ref.URI).rpc()
	}

	var values []string
	typed := strings.ToLower(request.Params.Argument.Value)
	for _, value := range candidates.find(request.Params.Argument.Name).enum {
		if unquoted, err := jsontext.AppendUnquote(nil, value); err == nil {
			value = unquoted
		}
		if strings.HasPrefix(strings.ToLower(string(value)), typed) {
			values = append(values, string(value))
		}
	}
	return &mcp.CompleteResult{Completion: mcp.CompletionResultDetails{
		Values:  values[:min(len(values), maxCompletions)],
		Total:   len(values),
		HasMore: len(values) > maxCompletions,
	}}, nil
}
