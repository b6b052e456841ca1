// Command ledger-sdk serves the ledger through the official SDK and protojson.
package main

import (
	"context"
	"encoding/json"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/mcpgraft/mcpgraft/bench/ledger"
	"github.com/mcpgraft/mcpgraft/bench/peers/sdk"
)

func main() {
	l, err := ledger.New()
	if err != nil {
		log.Fatal(err)
	}
	s := sdk.New()
	addTool(s, "list_entries", l.ListEntries)
	addTool(s, "import_entries", l.ImportEntries)
	if err := sdk.Serve(s); err != nil {
		log.Fatal(err)
	}
}

// addTool adds a method over messages in the SDK's quickest way: a raw handler, with no schema to validate.
func addTool[A any, P interface {
	*A
	proto.Message
}, R proto.Message](s *mcp.Server, name string, method func(context.Context, P) (R, error)) {
	s.AddTool(&mcp.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)}, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		args := P(new(A))
		if err := protojson.Unmarshal(request.Params.Arguments, args); err != nil {
			return nil, err
		}
		result, err := method(ctx, args)
		if err != nil {
			return nil, err
		}
		text, err := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(result)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}, StructuredContent: json.RawMessage(text)}, err
	})
}
