package bundle

import (
	"archive/zip"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/workspace"
)

var (
	linux   = workspace.Platform{OS: "linux", Arch: "arm64"}
	windows = workspace.Platform{OS: "windows", Arch: "amd64"}
)

func shop() *Release {
	return &Release{
		Name: "mcp_shop", Description: "Sells things.", Author: "Acme", Version: "1.2.0", Args: []string{"mcp"},
		Settings:     []Setting{{Variable: "PAY_KEY", Description: "The key.", Required: true, Secret: true}},
		RegistryName: "com.example/shop", URL: "https://example.com/v1.2.0/",
	}
}

func writePlatformName(_ context.Context, p workspace.Platform, binary string) error {
	return os.WriteFile(binary, []byte(p.String()), 0o777)
}

func TestABundleHoldsItsPlatformsProgram(t *testing.T) {
	dir := t.TempDir()
	names, err := shop().Write(t.Context(), dir, []workspace.Platform{linux, windows}, writePlatformName)
	require.NoError(t, err)
	assert.Equal(t, []string{
		"mcp_shop_1.2.0_linux_arm64", "mcp_shop_1.2.0_linux_arm64.mcpb",
		"mcp_shop_1.2.0_windows_amd64.exe", "mcp_shop_1.2.0_windows_amd64.mcpb", "server.json",
	}, names)

	files, err := zip.OpenReader(filepath.Join(dir, "mcp_shop_1.2.0_windows_amd64.mcpb"))
	require.NoError(t, err)
	defer files.Close()
	program, err := fs.ReadFile(files, "server/mcp_shop.exe")
	require.NoError(t, err)
	assert.Equal(t, "windows/amd64", string(program))
	manifest, err := fs.ReadFile(files, "manifest.json")
	require.NoError(t, err)
	assert.JSONEq(t, `{
		"manifest_version": "0.3", "name": "mcp_shop", "version": "1.2.0", "description": "Sells things.", "author": {"name": "Acme"},
		"server": {"type": "binary", "entry_point": "server/mcp_shop.exe", "mcp_config": {
			"command": "${__dirname}/server/mcp_shop.exe", "args": ["mcp"], "env": {"PAY_KEY": "${user_config.PAY_KEY}"}}},
		"compatibility": {"platforms": ["win32"]},
		"user_config": {"PAY_KEY": {"type": "string", "title": "PAY_KEY", "description": "The key.", "required": true, "sensitive": true}}
	}`, string(manifest))
}

func TestAFailureLeavesTheFolderAsItWas(t *testing.T) {
	dir := t.TempDir()
	earlier := filepath.Join(dir, "mcp_shop_1.2.0_linux_arm64")
	require.NoError(t, os.WriteFile(earlier, []byte("earlier"), 0o666))

	_, err := shop().Write(t.Context(), dir, []workspace.Platform{linux, windows}, func(ctx context.Context, p workspace.Platform, binary string) error {
		if p == windows {
			return errors.New("undefined: unix.Flock")
		}
		return writePlatformName(ctx, p, binary)
	})
	require.EqualError(t, err, "windows/amd64: undefined: unix.Flock")
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, entries, 1)
	content, err := os.ReadFile(earlier)
	require.NoError(t, err)
	assert.Equal(t, "earlier", string(content))
}

func TestWhatAClientWouldMisreadIsRefused(t *testing.T) {
	release := shop()
	release.Args, release.Description = []string{"--home=${HOME}"}, strings.Repeat("é", 101)
	_, err := release.Write(t.Context(), t.TempDir(), []workspace.Platform{linux}, writePlatformName)
	assert.ErrorContains(t, err, "would expand as a variable")
	assert.ErrorContains(t, err, "has 101 characters, and the registry takes 100")
}

func TestVersions(t *testing.T) {
	for _, version := range []string{"1.2.0", "0.0.1-rc.1", "1.2.0+build.5"} {
		assert.NoError(t, CheckVersion(version))
	}
	for _, version := range []string{"", "1", "1.2", "1.x", "^1.2.0", "latest", "1.2.0 -X=main.a=b", "../1.2.0"} {
		assert.Error(t, CheckVersion(version), version)
	}
}

func TestFirstSentence(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "",
		"Finds mail.\nNewest first.":          "Finds mail.",
		"Finds mail, e.g. of v1.2\nand later": "Finds mail, e.g. of v1.2 and later",
		"Finds mail\n\nA second paragraph.":   "Finds mail",
	} {
		assert.Equal(t, want, firstSentence(text))
	}
}
