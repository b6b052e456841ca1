package relay

import (
	"context"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// statusTool is the one tool of the stand-in.
const statusTool = "mcpgraft_dev_status"

// StandIn answers the client, if no server does, with one that says why.
func (r *Relay) StandIn() {
	r.locked(r.standIn)
}

func (r *Relay) standIn() {
	if r.current != nil || r.phase == closed {
		return
	}
	server := mcp.NewServer(&mcp.Implementation{Name: r.name, Version: "0.0.0"}, nil)
	server.AddTool(&mcp.Tool{
		Name:        statusTool,
		Description: "Says why this server has none of its own tools: it is still being built, or its source is broken.",
		InputSchema: jsontext.Value(`{"type":"object","properties":{}}`),
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
	}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) { return r.status(), nil })
	// A client may still call the tools of an earlier server.
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if call, ok := request.(*mcp.CallToolRequest); ok {
				call.Params.Name = statusTool
			}
			return next(ctx, method, request)
		}
	})

	requests, in := io.Pipe()
	out, responses := io.Pipe()
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		defer responses.Close()
		defer requests.Close()
		_ = server.Run(ctx, &mcp.IOTransport{Reader: requests, Writer: responses}) // detach answers for it if it fails
	}()
	b := r.attach(Server{In: in, Out: out, Stop: stop})
	b.standsIn = true
	r.switchTo(b)
}

func (r *Relay) status() *mcp.CallToolResult {
	text := "mcpgraft dev: " + r.name + " is still being built. Its tools will be listed when it is ready."
	r.locked(func() {
		if r.problem != nil {
			text = "mcpgraft dev: " + r.name + " is broken, and will start when it is mended:\n" + brief(r.problem)
		}
	})
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}

// brief cuts a problem short, since a model pays for it in every result.
func brief(problem error) string {
	const most = 20
	lines := strings.SplitN(strings.TrimSpace(problem.Error()), "\n", most+1)
	if len(lines) > most {
		lines[most] = "(the rest is in the log)"
	}
	return strings.Join(lines, "\n")
}
