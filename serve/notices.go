package serve

import (
	"context"

	"github.com/mcpgraft/mcpgraft/serve/internal/engine"
)

// ResourceUpdated tells the clients that subscribed to uri that it has changed,
// whether or not they escape it the same way.
//
// Like the other notices it takes the context of a call or of a constructor,
// and does nothing outside a server, so that service code runs in plain tests.
func ResourceUpdated(ctx context.Context, uri string) error { return engine.ResourceUpdated(ctx, uri) }

// ToolsChanged tells clients to list the tools again.
func ToolsChanged(ctx context.Context) { engine.ToolsChanged(ctx) }

// PromptsChanged tells clients to list the prompts again.
func PromptsChanged(ctx context.Context) { engine.PromptsChanged(ctx) }

// ResourcesChanged tells clients to list the resources again.
func ResourcesChanged(ctx context.Context) { engine.ResourcesChanged(ctx) }
