package bedrocktest_test

import (
	"context"
	"fmt"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/bedrock"
	"github.com/mcpgraft/mcpgraft/bedrock/bedrocktest"
	"github.com/mcpgraft/mcpgraft/internal/exampletest"
)

// The script has the model call a tool, and then answer.
func Example() {
	t := new(exampletest.T) // In a test, this is its *testing.T.
	defer t.End()

	model := bedrocktest.NewServer(t,
		bedrocktest.Ask(bedrocktest.Use("use-1", "top_song", `{"sign": "WZPZ"}`)),
		bedrocktest.Say("It is Carrier Wave."))

	ctx := context.Background()
	session := radioSession(ctx)
	defer session.Close()
	conversation, err := bedrock.Start(ctx, model.Client(), session, bedrock.Options{
		Model: "us.amazon.nova-pro-v1:0",
		OnResult: func(_ bedrock.Call, result *mcp.CallToolResult) {
			fmt.Println(result.Content[0].(*mcp.TextContent).Text)
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	answer, err := conversation.Ask(ctx, "What is the most played song on WZPZ?")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Text)
	// Output:
	// WZPZ plays Carrier Wave most.
	// It is Carrier Wave.
}

// radioSession connects to a server with one tool, in memory.
func radioSession(ctx context.Context) *mcp.ClientSession {
	server := mcp.NewServer(&mcp.Implementation{Name: "radio", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "top_song"}, func(_ context.Context, _ *mcp.CallToolRequest, args map[string]string) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: args["sign"] + " plays Carrier Wave most."}}}, nil, nil
	})
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(ctx, serverEnd, nil); err != nil {
		log.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "app", Version: "1"}, nil).Connect(ctx, clientEnd, nil)
	if err != nil {
		log.Fatal(err)
	}
	return session
}
