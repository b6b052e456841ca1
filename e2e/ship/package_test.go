//go:build e2e

// Package ship tests how a server reaches people who have no Go: as a bundle,
// through the registry, and in a container.
package ship

import (
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	registry "github.com/modelcontextprotocol/registry/pkg/api/v0"
	"github.com/modelcontextprotocol/registry/pkg/model"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
)

//go:embed shop.txtar
var shop string

const (
	bundleTool = "../node_modules/.bin/mcpb"
	downloads  = "https://github.com/acme/shop/releases/download/v1.2.0"
	host       = runtime.GOOS + "/" + runtime.GOARCH
	hostFile   = "mcp_shop_1.2.0_" + runtime.GOOS + "_" + runtime.GOARCH
)

func TestPackage(t *testing.T) {
	dist := packageShop(t)

	t.Run("another checkout gives the same bytes", func(t *testing.T) {
		assert.Equal(t, hashes(t, dist), hashes(t, packageShop(t)))
	})
	t.Run("the binary has the version", func(t *testing.T) {
		assert.Regexp(t, ` version 1\.2\.0$`, testmodule.Run(t, ".", nil, filepath.Join(dist, hostFile), "mcp", "--version"))
	})
	t.Run("the bundle runs as its manifest says", func(t *testing.T) {
		folder := filepath.Join(t.TempDir(), "my bundle")
		testmodule.Run(t, ".", nil, "node", bundleTool, "unpack", filepath.Join(dist, hostFile+".mcpb"), folder)
		testmodule.Run(t, ".", nil, "node", bundleTool, "validate", filepath.Join(folder, "manifest.json"))

		session := start(t, folder, `{"PAY_KEY": "0123456789", "REGION": "eu"}`)
		assert.Equal(t, "1.2.0", session.InitializeResult().ServerInfo.Version)
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "pay", Arguments: map[string]int{"cents": 5}})
		require.NoError(t, err)
		assert.Equal(t, []mcp.Content{&mcp.TextContent{Text: "Acme took 5 cents in eu with a key of 10 characters"}}, result.Content)
	})
	t.Run("the registry takes server.json", func(t *testing.T) {
		text, err := os.ReadFile(filepath.Join(dist, "server.json"))
		require.NoError(t, err)
		var document any
		require.NoError(t, json.Unmarshal(text, &document))
		require.NoError(t, registrySchema(t).Validate(document))

		var entry registry.ServerJSON
		require.NoError(t, json.Unmarshal(text, &entry))
		assert.Equal(t, model.CurrentSchemaURL, entry.Schema)
		require.Len(t, entry.Packages, 1)
		bundle := entry.Packages[0]
		assert.Equal(t, downloads+"/"+hostFile+".mcpb", bundle.Identifier)
		assert.Equal(t, hashes(t, dist)[path.Base(bundle.Identifier)], bundle.FileSHA256)
		secret, described := map[string]bool{}, map[string]string{}
		for _, variable := range bundle.EnvironmentVariables {
			secret[variable.Name], described[variable.Name] = variable.IsSecret, variable.Description
		}
		assert.Equal(t, map[string]bool{"PAY_KEY": true, "REGION": false, "UNIT": false}, secret)
		assert.Equal(t, "What amounts are counted in.", described["UNIT"])
		assert.Equal(t, "The environment variable REGION.", described["REGION"])
	})
}

// packageShop packages the shop in a new module, and returns the folder of the files.
func packageShop(t *testing.T) string {
	module := testmodule.New(t, shop)
	testmodule.Run(t, module, nil, "go", "tool", "mcpgraft", "package", "shop", "--version", "v1.2.0", "--platforms", host,
		"--name", "io.github.acme/shop", "--url", downloads)
	return filepath.Join(module, "dist")
}

func hashes(t *testing.T, dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, entries, 3)
	byName := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		require.NoError(t, err)
		byName[entry.Name()] = fmt.Sprintf("%x", sha256.Sum256(content))
	}
	return byName
}

// start connects to the server of an unpacked bundle, which gets no other
// variables than those that its manifest names.
func start(t *testing.T, folder, settings string) *mcp.ClientSession {
	var launch struct {
		Command string
		Args    []string
		Env     map[string]string
	}
	require.NoError(t, json.Unmarshal([]byte(testmodule.Run(t, ".", nil, "node", "../bundle.js", folder, settings)), &launch))
	server := exec.Command(launch.Command, launch.Args...)
	for name, value := range launch.Env {
		server.Env = append(server.Env, name+"="+value)
	}
	client := mcp.NewClient(&mcp.Implementation{Name: "e2e", Version: "1"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	require.NoError(t, err)
	t.Cleanup(func() { session.Close() })
	return session
}

// registrySchema returns the schema that the registry checks server.json with.
func registrySchema(t *testing.T) *jsonschema.Schema {
	module := testmodule.Run(t, ".", nil, "go", "list", "-m", "-f={{.Dir}}", "github.com/modelcontextprotocol/registry")
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(module, "internal", "validators", "schemas", model.CurrentSchemaVersion+".json"))
	require.NoError(t, err)
	return schema
}
