// Package protobuf generates servers over messages, and over real gRPC and Connect services.
package protobuf

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	// The go command must see what the servers are built from, or it would reuse a cached result.
	_ "github.com/mcpgraft/mcpgraft/serve/gen"
	_ "github.com/mcpgraft/mcpgraft/serve/protobuf"
	_ "github.com/mcpgraft/mcpgraft/workspace"
)

const product = "github.com/mcpgraft/mcpgraft"

// app is the folder of a user's module, with its servers built, and generated is what generating them printed.
var app, generated string

func TestMain(m *testing.M) {
	var err error
	if app, err = os.MkdirTemp("", "mcpgraft-protobuf-"); err == nil {
		if err = buildApp(); err == nil {
			m.Run()
		}
		os.RemoveAll(app)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// buildApp makes a module that requires what this one does, and is named so that it may import ./internal.
func buildApp() error {
	archive, err := txtar.ParseFile("testdata/app.txtar")
	if err != nil {
		return err
	}
	archive.Files = append(archive.Files, txtar.File{Name: "plain/kinds.go", Data: []byte(echoSource())})
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join("..", name))
		if err != nil {
			return err
		}
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: data})
	}
	files, err := txtar.FS(archive)
	if err == nil {
		err = os.CopyFS(app, files)
	}
	if err != nil {
		return err
	}
	edit := []string{"mod", "edit", "-module", product + "/e2e/protobuf/app", "-require", product + "/e2e@v0.0.0"}
	for _, module := range []string{"", "/e2e", "/bedrock", "/examples/finance"} {
		dir, _ := filepath.Abs("../.." + module)
		edit = append(edit, "-replace", product+module+"="+dir)
	}
	if _, err := goIn(app, edit...); err != nil {
		return err
	}
	if generated, err = goIn(app, "tool", "mcpgraft", "generate"); err != nil {
		return err
	}
	_, err = goIn(app, "build", "-buildvcs=false", "-ldflags=-w", "-o", "bin/", "./generated/...")
	return err
}

func goIn(dir string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", command, err, output)
	}
	return string(output), err
}

// A client is connected to one of the app's servers.
type client struct {
	*mcp.ClientSession
	t     *testing.T
	tools map[string]*mcp.Tool
}

func start(t *testing.T, server string, env ...string) *client {
	command := exec.Command(filepath.Join(app, "bin", server), "--log-level", "error")
	command.Env = append(os.Environ(), env...)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	c := &client{session, t, map[string]*mcp.Tool{}}
	for tool, err := range session.Tools(t.Context(), nil) {
		require.NoError(t, err)
		c.tools[tool.Name] = tool
	}
	return c
}

// call returns the text of a result, in which numbers are exact.
func (c *client) call(tool, arguments string) (text string, isError bool) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	require.NoError(c.t, err)
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func (c *client) succeeds(tool, arguments string) string {
	c.t.Helper()
	text, isError := c.call(tool, arguments)
	require.False(c.t, isError, "%s %s: %s", tool, arguments, text)
	return text
}

func (c *client) fails(tool, arguments string) string {
	c.t.Helper()
	text, isError := c.call(tool, arguments)
	require.True(c.t, isError, "%s %s: %s", tool, arguments, text)
	return text
}

// input returns the JSON at a path in a tool's input schema.
func (c *client) input(tool string, path ...string) string {
	value := c.tools[tool].InputSchema
	for _, key := range path {
		value = value.(map[string]any)[key]
	}
	return marshal(c.t, value)
}

func marshal(t *testing.T, value any) string {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}
