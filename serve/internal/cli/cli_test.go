package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/serve/internal/authn"
	"github.com/mcpgraft/mcpgraft/serve/internal/engine"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

func TestLeadingArgs(t *testing.T) {
	declared := []string{"declared"}
	args := []string{"--config", "cursor"}
	assert.Empty(t, leadingArgs([]string{"app", "--config", "cursor"}, args, declared))
	assert.Equal(t, []string{"tools", "mcp"}, leadingArgs([]string{"app", "tools", "mcp", "--config", "cursor"}, args, declared))
	assert.Equal(t, []string{"mcp", "-v"}, leadingArgs([]string{"app", "mcp", "--config", "cursor", "-v"}, args, declared))
	assert.Equal(t, declared, leadingArgs([]string{"app", "setup"}, args, declared))
}

func TestListenAddress(t *testing.T) {
	for want, c := range map[string]cli{
		"127.0.0.1:8091": {address: "profile", definition: &spec.Definition{Port: 8091}},
		"127.0.0.2:8092": {address: "profile", definition: &spec.Definition{Host: "127.0.0.2", Port: 8092}},
		"0.0.0.0:8093":   {address: "0.0.0.0:8093", settings: engine.Settings{Auth: authn.Config{Token: "token"}}},
		"[::]:8094":      {address: "[::]:8094", settings: engine.Settings{NoAuth: true}},
	} {
		address, err := c.listenAddress()
		require.NoError(t, err)
		assert.Equal(t, want, address.String())
	}
	_, err := (&cli{address: "profile", definition: &spec.Definition{Host: "::", Port: 8091}}).listenAddress()
	assert.ErrorContains(t, err, "without authentication")
}
