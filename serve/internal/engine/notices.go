package engine

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// ResourceUpdated tells the clients that subscribed to uri that it has changed.
func ResourceUpdated(ctx context.Context, uri string) error {
	s := runningServer(ctx)
	if s == nil {
		return nil
	}
	var errs []error
	for _, spelling := range s.SubscribedAs(uri) {
		errs = append(errs, s.sdk.ResourceUpdated(ctx, &mcp.ResourceUpdatedNotificationParams{URI: spelling}))
	}
	return errors.Join(errs...)
}

// SubscribedAs returns the ways in which clients have spelled uri to subscribe to it.
func (s *Server) SubscribedAs(uri string) []string { return s.subscriptions.spellings.Of(uri) }

// The SDK announces a change only when something is registered, so each of
// these registers one entry again.

// ToolsChanged tells clients to list the tools again.
func ToolsChanged(ctx context.Context) {
	if s := runningServer(ctx); s != nil && len(s.catalog.tools) > 0 {
		s.registerTool(s.catalog.tools[0])
	}
}

// PromptsChanged tells clients to list the prompts again.
func PromptsChanged(ctx context.Context) {
	if s := runningServer(ctx); s != nil && len(s.catalog.prompts) > 0 {
		s.registerPrompt(s.catalog.prompts[0])
	}
}

// ResourcesChanged tells clients to list the resources again.
func ResourcesChanged(ctx context.Context) {
	if s := runningServer(ctx); s != nil && len(s.catalog.resources) > 0 {
		s.registerResource(s.catalog.resources[0])
	}
}

// runningServer is nil before the server has started, when no one can listen.
func runningServer(ctx context.Context) *Server {
	if s := fromContext(ctx); s != nil && s.started.Load() {
		return s
	}
	return nil
}
