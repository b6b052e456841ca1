package serve_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/serve"
	"github.com/mcpgraft/mcpgraft/serve/gen"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// What follows, up to the first example, is what mcpgraft would generate.

var (
	greetTool = &spec.Tool{
		Name:   "greet",
		Input:  spec.Input{Schema: `{"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]}`},
		Result: spec.TextResult,
	}
	purgeTool  = &spec.Tool{Name: "purge", TakesRequest: true, Result: spec.TextResult}
	definition = &spec.Definition{Name: "desk", Tools: []*spec.Tool{greetTool, purgeTool}}
)

type greetArgs struct {
	Name string `json:"name"`
}

func wire(_ context.Context, w *gen.Wiring) error {
	gen.HandleTool(w, greetTool, func(_ context.Context, args greetArgs) (string, error) {
		return "Hello, " + args.Name + ".", nil
	})
	gen.HandleTool(w, purgeTool, func(ctx context.Context, _ struct{}) (string, error) {
		return Purge(ctx, gen.Request[*mcp.CallToolRequest](ctx))
	})
	return w.Err()
}

func Example() {
	err := gen.Run(context.Background(), definition, []string{"call", "greet", `{"name": "billing"}`}, wire)
	if err != nil {
		log.Fatal(err)
	}
	// Output: Hello, billing.
}

func ExampleServer() {
	server, err := gen.New(context.Background(), definition, wire, serve.WithToken("sample-token"), serve.Stateless())
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()
	mux := http.NewServeMux()
	mux.Handle("/mcp", server)

	request := httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader(
		`{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "greet", "arguments": {"name": "billing"}}}`))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	request.Header.Set("Authorization", "Bearer sample-token")
	response := httptest.NewRecorder()
	mux.ServeHTTP(response, request)
	fmt.Println(response.Body)
	// Output: {"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"text","text":"Hello, billing."}]}}
}

func ExampleWithMiddleware() {
	readOnlyToday := func(ctx context.Context, call serve.Call, next func(context.Context) error) error {
		if call.Name == "purge" {
			return fmt.Errorf("%s is off during the audit", call.Name)
		}
		return next(ctx)
	}
	err := gen.Run(context.Background(), definition, []string{"call", "purge"}, wire, serve.WithMiddleware(readOnlyToday))
	fmt.Println(err)
	// Output: purge is off during the audit
}

// Purge is service code: it takes the SDK's request so that it can ask.
func Purge(ctx context.Context, request *mcp.CallToolRequest) (string, error) {
	answer, err := serve.Ask[struct {
		Folder string `json:"folder"`
	}](ctx, request, "Which folder should be emptied?")
	if err != nil {
		return "", err
	}
	return "Emptied " + answer.Folder + ".", nil
}

func ExampleAsk() {
	fmt.Println(callOwnServer("purge", func(_ context.Context, question *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		fmt.Println(question.Params.Message)
		return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"folder": "drafts"}}, nil
	}))
	// Output:
	// Which folder should be emptied?
	// Emptied drafts. <nil>
}

// callOwnServer shows On: the tools join an SDK server that is the program's own.
func callOwnServer(tool string, user func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error)) (string, error) {
	ctx := context.Background()
	own := mcp.NewServer(&mcp.Implementation{Name: "own", Version: "1"}, nil)
	server, err := gen.New(ctx, definition, wire, serve.On(own))
	if err != nil {
		return "", err
	}
	defer server.Close()

	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := own.Connect(ctx, serverEnd, nil); err != nil {
		return "", err
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "client", Version: "1"}, &mcp.ClientOptions{ElicitationHandler: user})
	session, err := client.Connect(ctx, clientEnd, nil)
	if err != nil {
		return "", err
	}
	defer session.Close()
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool})
	if err != nil {
		return "", err
	}
	return result.Content[0].(*mcp.TextContent).Text, nil
}
