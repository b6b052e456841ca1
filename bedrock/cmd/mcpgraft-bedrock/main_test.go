package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/bedrock"
	standin "github.com/mcpgraft/mcpgraft/bedrock/bedrocktest"
)

// TestMain lets the test binary be the server that follows "--".
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "--serve" {
		_ = notesServer().Run(context.Background(), &mcp.StdioTransport{})
		return
	}
	m.Run()
}

func notesServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "notes"}, nil)
	for name, text := range map[string]string{"read": "a \x1b[2Jnote", "erase": "erased"} {
		mcp.AddTool(server, &mcp.Tool{Name: name, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: name == "read"}},
			func(context.Context, *mcp.CallToolRequest, map[string]int) (*mcp.CallToolResult, any, error) {
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
			})
	}
	return server
}

// run never calls configuredClient, so it looks for no real credentials.
func run(t *testing.T, model *standin.Server, input string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	status = command{
		stdin:     strings.NewReader(input),
		stdout:    &out,
		stderr:    &errs,
		newClient: func(context.Context, string) (bedrock.Client, error) { return model.Client(), nil },
	}.run(t.Context(), args)
	return status, out.String(), errs.String()
}

func TestAsksBeforeAToolThatIsNotReadOnly(t *testing.T) {
	const prompt = "This tool is not read-only. Run it? [y/N] "
	for _, test := range []struct{ flag, input, shown, told string }{
		{"--yes=false", "Y\r\n", prompt + "<- erased\n", "erased"},
		{"--yes=false", "\n", prompt + "<- not run\n", "declined"},
		{"--yes=false", "", prompt + "<- not run\n", "declined"},
		{"--yes", "", "<- erased\n", "erased"},
	} {
		model := standin.NewServer(t, standin.Ask(standin.Use("a", "read", `{}`), standin.Use("b", "erase", `{"id":7}`)), standin.Say("Done."))
		status, stdout, stderr := run(t, model, test.input, "--model", "m", test.flag, "Tidy up.", "--", os.Args[0], "--serve")
		require.Equal(t, 0, status, stderr)
		assert.Equal(t, "Done.\n", stdout)
		assert.Equal(t, "-> read {}\n<- a \ufffd[2Jnote\n-> erase {\"id\":7}\n"+test.shown, stderr)
		assert.Contains(t, model.Requests()[1].Last()[1].ToolResult.Text(), test.told)
	}
}

func TestURLWithAToken(t *testing.T) {
	t.Setenv("MCP_AUTH_TOKEN", "sample-token")
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return notesServer() }, &mcp.StreamableHTTPOptions{Stateless: true})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "Bearer sample-token", r.Header.Get("Authorization"))
		handler.ServeHTTP(w, r)
	}))
	defer server.Close()

	model := standin.NewServer(t, standin.Reply{Stop: "max_tokens", Content: []standin.Block{{Text: new("So far")}}})
	status, stdout, stderr := run(t, model, "", "--model", "m", "Tell me.", "--url", server.URL)
	assert.Equal(t, 1, status)
	assert.Equal(t, "So far\n", stdout)
	assert.Contains(t, stderr, "cut off at the token limit")
	assert.Len(t, model.Requests()[0].ToolConfig.Tools, 2)
}

func TestUsage(t *testing.T) {
	for args, want := range map[string]string{
		"question -- server":                  "--model is required",
		"--model m two words -- server":       "one question",
		"--model m question":                  "either a server command",
		"--model m question --url u -- s":     "either a server command",
		"--model m --max-turns 0 q -- server": "must be positive",
		"--unknown":                           "unknown flag",
	} {
		status, _, stderr := run(t, nil, "", strings.Fields(args)...)
		assert.Equal(t, 2, status, args)
		assert.Contains(t, stderr, want)
	}
	status, stdout, _ := run(t, nil, "", "--help")
	assert.Equal(t, 0, status)
	assert.Contains(t, stdout, "--max-turns")
}
