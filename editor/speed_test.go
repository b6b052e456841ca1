package editor_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/editor"
	"github.com/mcpgraft/mcpgraft/internal/testmodule"
	"github.com/mcpgraft/mcpgraft/workspace"
)

// BenchmarkAThousandTools times the editor's answers, with a second profile over the same tools.
func BenchmarkAThousandTools(b *testing.B) {
	var source strings.Builder
	source.WriteString("-- mcp_editor/editor_config.json --\n{\"mcp_desk\": {\"base_profile\": \"mcp_big\"}}\n-- big/big.go --\npackage big\n")
	for i := range 1000 {
		fmt.Fprintf(&source, `type Options%[1]d struct { State, Sort string; Page, PerPage int }
type Item%[1]d struct { ID int; Title, Body string; Owner struct { Login, URL string }; Labels []string }
// List%[1]d lists the items of kind %[1]d.
//mcp:service read_only
func List%[1]d(owner, repo string, options *Options%[1]d) ([]Item%[1]d, error) { return nil, nil }
`, i)
	}
	w, err := workspace.Open(testmodule.New(b, source.String()))
	require.NoError(b, err)
	e, err := editor.New(w)
	require.NoError(b, err)
	defer e.Close()

	send := func(method, target string, form url.Values) {
		request := httptest.NewRequest(method, origin+e.Path()+target, strings.NewReader(form.Encode()))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		response := httptest.NewRecorder()
		e.ServeHTTP(response, request)
		require.Equal(b, http.StatusOK, response.Code)
	}
	send(http.MethodGet, "", nil)
	b.Run("type", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			send(http.MethodPost, "edit", url.Values{"profile": {"mcp_big"}, "tool": {"list7"}, "again": {"true"}, "title": {fmt.Sprint(i)}})
		}
	})
	b.Run("open", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			send(http.MethodGet, fmt.Sprint("?profile=mcp_big&tool=list", i%1000), nil)
		}
	})
	b.Run("poll", func(b *testing.B) {
		for b.Loop() {
			send(http.MethodGet, "version", nil)
		}
	})
}
