package main

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/bench/parts"
)

type partRange struct {
	Offset uint `json:"offset,omitempty" jsonschema:"How many rows to skip."`
	Limit  uint `json:"limit" jsonschema:"The most rows to return."`
}

type part struct {
	SKU        string `json:"sku"`
	Name       string `json:"name"`
	InStock    int32  `json:"in_stock"`
	PriceCents int32  `json:"price_cents"`
}

type partPage struct {
	Result    []part `json:"result"`
	Remaining int    `json:"remaining"`
}

func addParts(s *mcp.Server) {
	addTool(s, "list_parts", "Lists the parts in stock.", reads, func(_ context.Context, a partRange) (partPage, error) {
		rest := parts.Table()[min(a.Offset, parts.Size):]
		rows := rest[:min(a.Limit, uint(len(rest)))]
		return partPage{each(rows, func(p parts.Part) part { return part{p.SKU, p.Name, p.InStock, p.PriceCents} }), len(rest) - len(rows)}, nil
	})
}
