package workspace_test

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/workspace"
)

// generated returns a module made from an archive, with its output written.
func generated(t *testing.T, archivePath string) (*workspace.Workspace, *workspace.Model) {
	t.Helper()
	archive, err := os.ReadFile(archivePath)
	require.NoError(t, err)
	w, err := workspace.Open(testmodule.New(t, string(archive)))
	require.NoError(t, err)
	model, _, err := w.Generate(t.Context())
	require.NoError(t, err)
	return w, model
}

func renderFrom(t *testing.T, w *workspace.Workspace, profileFiles fs.FS, registries []*registry.Registry) map[string][]byte {
	t.Helper()
	profiles, err := profilefile.Load(profileFiles)
	require.NoError(t, err)
	model, err := w.Resolve(profiles, registries)
	require.NoError(t, err)
	files, err := model.Render()
	require.NoError(t, err)
	return files
}

func TestStoredRegistriesRenderTheSameBytes(t *testing.T) {
	for _, archive := range []string{"../scanner/testdata/types.txtar", "../cmd/mcpgraft/testdata/script/profiles.txtar"} {
		w, _ := generated(t, archive)
		stored, err := registry.ReadAll(w.FS())
		require.NoError(t, err)
		files := renderFrom(t, w, w.FS(), stored)
		require.NotEmpty(t, stored)
		for name, content := range files {
			written, err := fs.ReadFile(w.FS(), name)
			require.NoError(t, err)
			assert.Equal(t, string(written), string(content), name)
			assert.NotContains(t, string(content), w.Root, name)
		}
	}
}

func TestProfilesAsPeopleSaveThem(t *testing.T) {
	w, model := generated(t, "../cmd/mcpgraft/testdata/script/profiles.txtar")
	want := renderFrom(t, w, w.FS(), model.Registries)
	names, err := fs.Glob(w.FS(), "mcp_editor/*/tool_*.json")
	require.NoError(t, err)
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			require.NoError(t, err)
			return encoded
		}
	}
	for way, save := range map[string]func(string) string{
		"byte-order mark":   func(text string) string { return "\uFEFF" + text },
		"UTF-16 LE":         utf16(unicode.LittleEndian),
		"UTF-16 BE":         utf16(unicode.BigEndian),
		"CRLF":              strings.NewReplacer("\n", "\r\n").Replace,
		"comments":          func(text string) string { return "/* a */" + strings.ReplaceAll(text, ": ", ": /* b */ ") + "// c" },
		"trailing commas":   strings.NewReplacer("true}", "true,}", `"}`, `",}`, `"]`, `",]`).Replace,
		"escaped key names": strings.NewReplacer(`"tools"`, `"\u0074ools"`).Replace,
	} {
		saved := fstest.MapFS{}
		for _, name := range append(names, profilefile.ConfigPath) {
			text, err := fs.ReadFile(w.FS(), name)
			require.NoError(t, err)
			saved[name] = &fstest.MapFile{Data: []byte(save(string(text)))}
		}
		assert.Equal(t, want, renderFrom(t, w, saved, model.Registries), way)
	}
}

func TestSchemasDescribeTheProfileFiles(t *testing.T) {
	schemas, err := profilefile.Schemas()
	require.NoError(t, err)
	for name, test := range map[string]struct{ valid, invalid string }{
		"editor_config": {
			string(profilefile.NewConfig()[:len(profilefile.NewConfig())-2]) + `,"mcp_a":{"base_profile":"mcp_b","include":{"read_only":true}}}`,
			`{"mcp_a":{"prefix":"sometimes"}}`,
		},
		"tool_definition_templates": {
			`{"tools":[{"name":"a","properties":{"b":{"targetParam":"c.d","default":[1],"maximum":2}}}]}`,
			`{"tools":[{"name":"a","properties":{"b":{"maximum":"2"}}}]}`,
		},
		"tool_internal_args": {`{"tools":{"a":{"b.c":{"value":true},"d":{"env":"D"}}}}`, `{"tools":{"a":{"b":{"valeu":true}}}}`},
	} {
		decode := func(data []byte) any {
			value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
			require.NoError(t, err)
			return value
		}
		compiler := jsonschema.NewCompiler()
		require.NoError(t, compiler.AddResource("schema.json", decode(schemas[profilefile.SchemaDir+"/"+name+".schema.json"])))
		schema, err := compiler.Compile("schema.json")
		require.NoError(t, err)
		assert.NoError(t, schema.Validate(decode([]byte(test.valid))), name)
		assert.Error(t, schema.Validate(decode([]byte(test.invalid))), name)
	}
}

func TestOpenFindsTheNearestRoot(t *testing.T) {
	dir := testmodule.New(t, "-- team/mcp_editor/editor_config.json --\n{}\n-- team/a/a.go --\n-- other/b.go --\n")
	for start, want := range map[string]workspace.Workspace{
		"team/a": {Root: filepath.Join(dir, "team"), Package: testmodule.Path + "/team"},
		"other":  {Root: dir, Package: testmodule.Path},
	} {
		w, err := workspace.Open(filepath.Join(dir, start))
		require.NoError(t, err)
		assert.Equal(t, want, *w)
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	w, err := workspace.Open(testmodule.New(t, "-- kept.txt --\nold\n"))
	require.NoError(t, err)
	err = w.Write([]workspace.Change{
		{Path: "kept.txt", New: []byte("new")},
		{Path: "fresh/file.txt", New: []byte("new")},
		{Path: "go.mod/impossible", New: []byte("new")},
		{Path: "go.sum"},
	})
	require.Error(t, err)
	names, err := fs.Glob(w.FS(), "*")
	require.NoError(t, err)
	assert.Equal(t, []string{"go.mod", "go.sum", "kept.txt"}, names)
	kept, err := fs.ReadFile(w.FS(), "kept.txt")
	require.NoError(t, err)
	assert.Equal(t, "old\n", string(kept))
}

func TestOneWriterAtATimeWithNothingLeftBehind(t *testing.T) {
	w, err := workspace.Open(testmodule.New(t, ""))
	require.NoError(t, err)
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("HOME", "")

	synctest.Test(t, func(t *testing.T) {
		unlock, err := w.Lock(t.Context())
		require.NoError(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, _, err = w.Generate(ctx)
		require.ErrorIs(t, err, context.DeadlineExceeded)

		time.AfterFunc(time.Second, unlock)
		unlock, err = w.Lock(t.Context())
		require.NoError(t, err)
		unlock()
	})
	for dir, want := range map[string][]string{temp: nil, w.Root: {"go.mod", "go.sum"}} {
		names, err := fs.Glob(os.DirFS(dir), "*")
		require.NoError(t, err)
		assert.Equal(t, want, names)
	}
}
