package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var (
	reads = &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(true)}
	adds  = &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(true)}
)

func addTool[A, R any](s *mcp.Server, name, description string, hints *mcp.ToolAnnotations, method func(context.Context, A) (R, error)) {
	tool := &mcp.Tool{Name: name, Description: description, Annotations: hints}
	mcp.AddTool(s, tool, func(ctx context.Context, _ *mcp.CallToolRequest, args A) (*mcp.CallToolResult, R, error) {
		result, err := method(ctx, args)
		return nil, result, err
	})
}

func each[T, R any](items []T, convert func(T) R) []R {
	converted := make([]R, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
