package mcpgraft_test

import (
	"context"
	"log"

	mcpserver "github.com/mcpgraft/mcpgraft/generated/mcp_radio/mcp_server"
)

// The generated Run is a server's command line. With no arguments it serves stdio.
func Example() {
	if err := mcpserver.Run(context.Background(), []string{"call", "top_song", `{"sign": "WZPZ"}`}, nil); err != nil {
		log.Fatal(err)
	}
	// Output: {"id":"9007199254740993","title":"Carrier Wave","artist":"Sample House Band","plays":42}
}
