package serve_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/examples/radio"
	mcpserver "github.com/mcpgraft/mcpgraft/generated/mcp_radio/mcp_server"
	"github.com/mcpgraft/mcpgraft/serve"
	"github.com/mcpgraft/mcpgraft/serve/gen"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// A main of your own builds the instances, and leaves the rest to the generated
// Run. It would pass os.Args[1:], and give the error to [serve.Exit].
func Example() {
	build := func(context.Context) (mcpserver.Services, error) {
		return mcpserver.Services{RequestLine: radio.NewRequestLine()}, nil
	}
	args := []string{"call", "request_song", `{"sign": "WZPZ", "song_id": 9007199254740993}`}
	if err := mcpserver.Run(context.Background(), args, build); err != nil {
		log.Fatal(err)
	}
	// Output: Carrier Wave is request 1 on WZPZ.
}

func ExampleServer() {
	server, err := mcpserver.New(context.Background(), mcpserver.Services{}, serve.WithToken("sample-token"), serve.Stateless())
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()
	mux := http.NewServeMux()
	mux.Handle("/mcp", server)

	request := httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader(`{"jsonrpc": "2.0", "id": 1, "method": "tools/call",
		"params": {"name": "request_song", "arguments": {"sign": "WZPZ", "song_id": 9007199254740993}}}`))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer sample-token")
	response := httptest.NewRecorder()
	mux.ServeHTTP(response, request)
	fmt.Println(response.Body)
	// Output: {"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"text","text":"Carrier Wave is request 1 on WZPZ."}]}}
}

func ExampleWithMiddleware() {
	noRequests := func(ctx context.Context, call serve.Call, next func(context.Context) error) error {
		if call.Name == "request_song" {
			return fmt.Errorf("%s is off during the news", call.Name)
		}
		return next(ctx)
	}
	args := []string{"call", "request_song", `{"sign": "WZPZ", "song_id": 9007199254740993}`}
	fmt.Println(mcpserver.Run(context.Background(), args, nil, serve.WithMiddleware(noRequests)))
	// Output: request_song is off during the news
}

func ExampleOn() {
	ctx := context.Background()
	own := mcp.NewServer(&mcp.Implementation{Name: "own", Version: "1"}, nil)
	server, err := mcpserver.New(ctx, mcpserver.Services{}, serve.On(own), serve.ReadOnly())
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()

	session := sessionWith(own, nil)
	defer session.Close()
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(tool.Name)
	}
	// Output: top_song
}

func ExampleAsk() {
	// A method that asks takes the SDK's request.
	purge := func(ctx context.Context, request *mcp.CallToolRequest) (string, error) {
		answer, err := serve.Ask[struct {
			Folder string `json:"folder"`
		}](ctx, request, "Which folder should be emptied?")
		if err != nil {
			return "", err
		}
		return "Emptied " + answer.Folder + ".", nil
	}

	fmt.Println(callAndAnswer(purge, map[string]any{"folder": "drafts"}))
	// Output:
	// Which folder should be emptied?
	// Emptied drafts.
}

// callAndAnswer serves method as generated code would, and calls it as a user
// who reads its question and gives answer.
func callAndAnswer(method func(context.Context, *mcp.CallToolRequest) (string, error), answer map[string]any) string {
	ctx := context.Background()
	tool := &spec.Tool{Name: "ask", TakesRequest: true, Result: spec.TextResult}
	own := mcp.NewServer(&mcp.Implementation{Name: "own", Version: "1"}, nil)
	server, err := gen.New(ctx, &spec.Definition{Name: "desk", Tools: []*spec.Tool{tool}}, func(_ context.Context, w *gen.Wiring) error {
		gen.HandleTool(w, tool, func(ctx context.Context, _ struct{}) (string, error) {
			return method(ctx, gen.Request[*mcp.CallToolRequest](ctx))
		})
		return w.Err()
	}, serve.On(own))
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()

	session := sessionWith(own, &mcp.ClientOptions{
		ElicitationHandler: func(_ context.Context, question *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			fmt.Println(question.Params.Message)
			return &mcp.ElicitResult{Action: "accept", Content: answer}, nil
		},
	})
	defer session.Close()
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool.Name})
	if err != nil {
		log.Fatal(err)
	}
	return result.Content[0].(*mcp.TextContent).Text
}

// sessionWith connects a client to server, in memory.
func sessionWith(server *mcp.Server, options *mcp.ClientOptions) *mcp.ClientSession {
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(context.Background(), serverEnd, nil); err != nil {
		log.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "client", Version: "1"}, options).Connect(context.Background(), clientEnd, nil)
	if err != nil {
		log.Fatal(err)
	}
	return session
}
