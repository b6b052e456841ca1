//go:build e2e

package e2e_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/serve"
	"github.com/mcpgraft/mcpgraft/serve/gen"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

func startIssuer(t *testing.T) (url string) {
	cmd := exec.CommandContext(t.Context(), "node", "issuer.js")
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // reports the kill
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "http://") {
			return lines.Text()
		}
	}
	require.FailNow(t, `the issuer did not start; run "npm ci" in e2e`)
	return ""
}

func TestTheTypeScriptClientSignsIn(t *testing.T) {
	tools := []*spec.Tool{{Name: "whoami", Result: spec.TextResult}, {Name: "purge", Scopes: []string{"admin"}, Result: spec.TextResult}}
	wire := func(_ context.Context, w *gen.Wiring) error {
		for _, tool := range tools {
			gen.HandleTool(w, tool, func(ctx context.Context, _ struct{}) (string, error) {
				caller, _ := serve.Caller(ctx)
				return fmt.Sprint(caller.Subject, " ", len(caller.Scopes)), nil
			})
		}
		return w.Err()
	}
	listener := httptest.NewUnstartedServer(nil)
	url := "http://" + listener.Listener.Addr().String() + "/mcp"
	server, err := gen.New(t.Context(), &spec.Definition{Name: "desk", Tools: tools}, wire, serve.WithOAuth(startIssuer(t), url), serve.WithAuthScopes("read"))
	require.NoError(t, err)
	listener.Config.Handler = server
	listener.Start()
	defer listener.Close()
	defer server.Close()

	var seen struct {
		Asked []map[string]string
		Texts []string
	}
	require.NoError(t, json.Unmarshal(node(t, os.Environ(), "signin.js", url, "whoami", "purge", "whoami"), &seen))
	assert.Equal(t, []string{"billing 1", "billing 2", "billing 2"}, seen.Texts)
	require.Len(t, seen.Asked, 2)
	for i, scope := range []string{"read", "admin read"} {
		assert.Subset(t, seen.Asked[i], map[string]string{"scope": scope, "resource": url, "code_challenge_method": "S256"})
	}
}
