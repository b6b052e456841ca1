package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/bench/parts"
	"github.com/mcpgraft/mcpgraft/bench/peers/sdk"
)

type partList struct {
	Parts []parts.Part `json:"parts"`
}

func addParts(s *mcp.Server) {
	sdk.AddTool(s, "list_parts", "Lists the parts in stock.", func(context.Context, struct{}) (partList, error) {
		return partList{parts.Table()}, nil
	})
}
