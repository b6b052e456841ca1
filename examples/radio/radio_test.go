package radio_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	mcpserver "github.com/mcpgraft/mcpgraft/generated/mcp_radio/mcp_server"
	"github.com/mcpgraft/mcpgraft/serve/servetest"
)

func TestTopSong(t *testing.T) {
	client := servetest.Start(t, mcpserver.New, mcpserver.Services{})

	assert.Contains(t, client.Call(t, "top_song", `{"sign": "WZPZ"}`), "Carrier Wave")
	assert.Contains(t, client.CallError(t, "top_song", `{"station": "WZPZ"}`), "station: is not a known key")
}
