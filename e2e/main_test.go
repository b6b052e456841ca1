// Package e2e_test runs the generated example servers as processes, against
// real clients. The tests behind the e2e tag need Node 22 and "npm ci" here.
package e2e_test

import (
	"bufio"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"

	// The go command must see what the binaries are built from, or it would
	// reuse a cached result after they change.
	_ "github.com/mcpgraft/mcpgraft/examples/finance/generated/mcp_finance/mcp_server"
	_ "github.com/mcpgraft/mcpgraft/generated/mcp_dartlab/mcp_server"
	_ "github.com/mcpgraft/mcpgraft/generated/mcp_everything/mcp_server"
	_ "github.com/mcpgraft/mcpgraft/generated/mcp_office/mcp_server"
	_ "github.com/mcpgraft/mcpgraft/generated/mcp_outlook/mcp_server"
	_ "github.com/mcpgraft/mcpgraft/generated/mcp_outlook_read/mcp_server"
	_ "github.com/mcpgraft/mcpgraft/generated/mcp_radio/mcp_server"
)

const product = "github.com/mcpgraft/mcpgraft"

var (
	binDir string

	transports = []string{"stdio", "http"}
	protocols  = []string{"2025-11-25", "2026-07-28"}
)

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "mcpgraft e2e "); err != nil {
		log.Fatal(err)
	}
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-w", "-o", binDir,
		product+"/generated/...", product+"/examples/finance/generated/...", product+"/examples/dartlab/cmd/dartlab")
	output, err := build.CombinedOutput()
	if err == nil {
		m.Run()
	}
	os.RemoveAll(binDir)
	if err != nil {
		log.Fatalf("building the servers: %v\n%s", err, output)
	}
}

// server returns the command of a built server, with a folder of its own to
// start in and to save workbooks in.
func server(t *testing.T, words ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(binDir, words[0]), words[1:]...)
	cmd.Dir = t.TempDir()
	cmd.Env = append(os.Environ(), "MCP_AUTH_TOKEN=", "FINANCE_OUTPUT_DIR="+cmd.Dir)
	return cmd
}

var loggedURL = regexp.MustCompile(`http://127\.0\.0\.1:\d+/mcp`)

// listen starts a server on a free port of loopback and returns its URL.
func listen(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	cmd.Args = append(cmd.Args, "--http", ":0")
	stderr, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait() // reports the kill
	})

	line, _ := bufio.NewReader(stderr).ReadString('\n')
	require.Regexp(t, loggedURL, line)
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	return loggedURL.FindString(line)
}

func connect(t *testing.T, client *mcp.Client, cmd *exec.Cmd, transport, protocol string) *mcp.ClientSession {
	t.Helper()
	var via mcp.Transport = &mcp.CommandTransport{Command: cmd}
	if transport == "http" {
		via = &mcp.StreamableClientTransport{Endpoint: listen(t, cmd)}
	}
	session, err := client.Connect(t.Context(), via, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	require.Equal(t, protocol, session.InitializeResult().ProtocolVersion)
	return session
}

func newClient(opts *mcp.ClientOptions) *mcp.Client {
	return mcp.NewClient(&mcp.Implementation{Name: "e2e", Version: "1"}, opts)
}

// everyWay runs test for each transport and each era of the protocol.
func everyWay(t *testing.T, test func(t *testing.T, transport, protocol string)) {
	for _, transport := range transports {
		for _, protocol := range protocols {
			t.Run(transport+"/"+protocol, func(t *testing.T) {
				t.Parallel()
				test(t, transport, protocol)
			})
		}
	}
}

func call(t *testing.T, session *mcp.ClientSession, tool string, arguments any) *mcp.CallToolResult {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	require.NoError(t, err, tool)
	return result
}

func text(t *testing.T, result *mcp.CallToolResult) string {
	t.Helper()
	require.NotEmpty(t, result.Content)
	require.IsType(t, &mcp.TextContent{}, result.Content[0])
	return result.Content[0].(*mcp.TextContent).Text
}

func read(t *testing.T, session *mcp.ClientSession, uri string) *mcp.ResourceContents {
	t.Helper()
	result, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri})
	require.NoError(t, err, uri)
	require.Len(t, result.Contents, 1)
	return result.Contents[0]
}
