package e2e_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
	"github.com/mcpgraft/mcpgraft/workspace"
)

// A pager follows a tool's cursors, and checks each page against its schema.
type pager func(t *testing.T, url, tool string, arguments map[string]any) (pages []json.RawMessage)

var pagers = map[string]pager{"Go": pageWithGo}

func TestClientsPageAcrossReplicas(t *testing.T) {
	t.Parallel()
	const count = 500
	url := ledgerReplicas(t)
	for client, follow := range pagers {
		for _, c := range []struct {
			tool   string
			fields []string
		}{{"entries", nil}, {"entries", []string{"id", "owner"}}, {"monthly", nil}, {"scan", nil}} {
			t.Run(fmt.Sprint(client, "/", c.tool, c.fields), func(t *testing.T) {
				arguments := map[string]any{"count": count}
				if c.fields != nil {
					arguments["result_fields"] = c.fields
				}
				pages := follow(t, url, c.tool, arguments)
				require.Greater(t, len(pages), 2)
				next := int64(1<<53 - 5)
				for _, text := range pages {
					require.NotContains(t, string(text), "hidden")
					require.NotContains(t, string(text), "result_changed")
					var page struct{ Result, Entries []struct{ ID json.Number } }
					require.NoError(t, json.Unmarshal(text, &page))
					for _, entry := range append(page.Result, page.Entries...) {
						require.Equal(t, fmt.Sprint(next), entry.ID.String())
						next++
					}
				}
				require.EqualValues(t, 1<<53-5+count, next)
			})
		}
	}
}

// ledgerReplicas returns the URL of a proxy that sends requests to two processes in turn.
func ledgerReplicas(t *testing.T) string {
	archive, err := os.ReadFile("testdata/ledger.txtar")
	require.NoError(t, err)
	w, err := workspace.Open(testmodule.New(t, string(archive)))
	require.NoError(t, err)
	model, _, err := w.Generate(t.Context())
	require.NoError(t, err)
	binary := filepath.Join(t.TempDir(), "ledger.exe")
	require.NoError(t, w.Compile(t.Context(), model, model.Servers[0], binary))

	var replicas [2]*url.URL
	for i := range replicas {
		replicas[i], err = url.Parse(strings.TrimSuffix(listen(t, exec.Command(binary, "--stateless")), "/mcp"))
		require.NoError(t, err)
	}
	var turn atomic.Int64
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		if r.In.Method == http.MethodPost {
			turn.Add(1)
		}
		r.SetURL(replicas[turn.Load()%2])
		// net/http closes a body once its response starts. If the proxy has yet to
		// read the end of it, it cuts that response off.
		if r.Out.Body != nil {
			body, _ := io.ReadAll(r.Out.Body) // The replica refuses a short one.
			r.Out.Body = io.NopCloser(bytes.NewReader(body))
		}
	}})
	t.Cleanup(proxy.Close)
	return proxy.URL + "/mcp"
}

// pageWithGo validates the pages itself, as the Go client does not.
func pageWithGo(t *testing.T, url, tool string, arguments map[string]any) (pages []json.RawMessage) {
	session, err := newClient(nil).Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: url}, nil)
	require.NoError(t, err)
	defer session.Close()
	compiler := jsonschema.NewCompiler()
	for listed, err := range session.Tools(t.Context(), nil) {
		require.NoError(t, err)
		require.NoError(t, compiler.AddResource(listed.Name, listed.OutputSchema))
	}
	schema, err := compiler.Compile(tool)
	require.NoError(t, err)

	for {
		result := call(t, session, tool, arguments)
		page := []byte(text(t, result))
		require.False(t, result.IsError, "%s", page)
		require.NoError(t, schema.Validate(result.StructuredContent))
		require.LessOrEqual(t, len(page), 8<<10)
		if pages = append(pages, page); !bytes.HasPrefix(page, []byte(`{"result_more":`)) {
			return pages
		}
		arguments["result_cursor"] = result.StructuredContent.(map[string]any)["result_more"].(map[string]any)["cursor"]
	}
}
