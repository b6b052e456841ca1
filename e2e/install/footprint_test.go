//go:build e2e

package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
)

// TestFootprint follows the README in a new module, and counts what that module gains.
func TestFootprint(t *testing.T) {
	checkout, err := testmodule.Checkout()
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "greeter.go"), []byte(service), 0o666))
	testmodule.Run(t, dir, nil, "go", "mod", "init", "example.com/greeter")
	testmodule.Run(t, dir, nil, "go", "mod", "edit", "-replace", product+"="+checkout, "-tool", product+"/cmd/mcpgraft")
	testmodule.Run(t, dir, nil, "go", "mod", "tidy")
	testmodule.Run(t, dir, nil, "go", "generate")
	testmodule.Run(t, dir, nil, "go", "mod", "tidy")
	modules := func(args ...string) []string {
		paths := strings.Fields(testmodule.Run(t, dir, nil, "go", append([]string{"list"}, args...)...))
		require.Contains(t, paths, product)
		slices.Sort(paths)
		return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == product || path == "example.com/greeter" })
	}

	linked := modules("-deps", "-f={{with .Module}}{{.Path}}{{end}}", "./generated/mcp_greeter")
	assert.LessOrEqual(t, len(linked), 22, "a plain server links %v", linked)
	for _, path := range linked {
		assert.NotRegexp(t, `protobuf|opentelemetry|invopop|x/tools`, path, "a plain server links it")
	}

	// If anything can call a method by its name, as text/template can, the linker keeps them all.
	binary := filepath.Join(t.TempDir(), "greeter")
	testmodule.Run(t, dir, nil, "go", "build", "-o", binary, "./generated/mcp_greeter")
	symbols := testmodule.Run(t, dir, nil, "go", "tool", "nm", binary)
	require.True(t, strings.Contains(symbols, "reflect.Value.Field"))
	assert.False(t, strings.Contains(symbols, "reflect.Value.MethodByName"), "a plain server is a fifth larger than it need be")

	graph := modules("-m", "-f={{.Path}}", "all")
	assert.Less(t, len(graph), 65, "with mcpgraft itself, the graph has more than 65 modules: %v", graph)
	for _, path := range graph {
		assert.NotRegexp(t, `aws|Azure|google.golang.org/(api|grpc|genproto)|connectrpc|chromedp|playwright|excelize|go-github|pgx`, path, "it is in a user's graph")
	}
	t.Logf("a plain server links %d other modules, and the graph has %d", len(linked), len(graph)+1)
}
