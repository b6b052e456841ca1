//go:build e2e

package ship

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
)

const plainShop = `
-- shop/shop.go --
package shop

//mcp:service
func Greet(name string) string { return "Hello, " + name }
`

// TestDockerfile runs the manual's steps as a container would: on a copy of the
// module's folder, with no module cache, no network and no checkout beside it.
func TestDockerfile(t *testing.T) {
	page, err := os.ReadFile("../../docs/shipping.md")
	require.NoError(t, err)
	step := func(pattern string) string {
		match := regexp.MustCompile("(?m)^" + pattern + "$").FindSubmatch(page)
		require.NotNil(t, match, pattern)
		return string(match[1])
	}
	module := testmodule.New(t, plainShop)
	testmodule.Run(t, module, nil, "go", "tool", "mcpgraft", "generate")
	testmodule.Run(t, module, nil, "sh", "-c", step("(.*) && docker build .*"))

	image := t.TempDir()
	workdir := filepath.Join(image, step("WORKDIR (.*)"))
	require.NoError(t, os.CopyFS(workdir, os.DirFS(module)))
	checkout, err := testmodule.Checkout()
	require.NoError(t, err)
	testmodule.Run(t, workdir, nil, "sed", "-i", "s|"+checkout+"|/absent|", "go.mod", "vendor/modules.txt")
	testmodule.Run(t, workdir, []string{"GOMODCACHE=" + t.TempDir(), "GOPROXY=off"}, "sh", "-c", step("RUN (.*)"))

	binary := filepath.Join(image, step(`COPY --from=build (\S+) /server`))
	assert.Equal(t, "Hello, Go", testmodule.Run(t, image, nil, binary, "call", "greet", `{"name": "Go"}`))
	var entrypoint []string
	require.NoError(t, json.Unmarshal([]byte(step("ENTRYPOINT (.*)")), &entrypoint))
	// With --help the server checks the other flags, and listens nowhere.
	testmodule.Run(t, image, nil, binary, slices.Concat(entrypoint[1:], []string{"--help"})...)
}
