// Package servetest is the API for calling a generated server from a test.
//
// The server runs in memory. A call takes the same way as a client's: arguments
// are checked and repaired, pins and scopes apply, and the result has only what
// a model would see.
//
//	func TestTopSong(t *testing.T) {
//		client := servetest.Start(t, mcpserver.New, mcpserver.Services{})
//		song := client.Call(t, "top_song", `{"sign": "WZPZ"}`)
//		assert.Contains(t, song, "Carrier Wave")
//	}
//
// [Client.As] calls with the scopes, claims and headers that you choose, so a
// test needs no issuer of tokens.
package servetest

import (
	"context"
	"log/slog"
	"testing"

	"github.com/mcpgraft/mcpgraft/serve"
	"github.com/mcpgraft/mcpgraft/serve/internal/engine"
)

// Start starts a server with the generated New, and returns a client that calls
// it as over HTTP, with no token. The server logs to the test's output, and is
// closed when the test ends. Set the variables that its pins read beforehand,
// with [testing.T.Setenv].
func Start[Services any](t testing.TB, newServer func(context.Context, Services, ...serve.Option) (*serve.Server, error), services Services, opts ...serve.Option) *Client {
	t.Helper()
	logger := serve.WithLogger(slog.New(slog.NewTextHandler(t.Output(), nil)))
	server, err := newServer(t.Context(), services, append([]serve.Option{logger}, opts...)...)
	if err != nil {
		t.Fatalf("starting the server: %v", err)
	}
	t.Cleanup(func() {
		if err := server.Close(); err != nil {
			t.Errorf("closing the server: %v", err)
		}
	})
	return connect(t, (*engine.Server)(server), Caller{})
}
