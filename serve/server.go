package serve

import (
	"fmt"
	"net/http"
	"os"

	"github.com/mcpgraft/mcpgraft/serve/internal/cli"
	"github.com/mcpgraft/mcpgraft/serve/internal/engine"
)

// A Server holds services and serves them over HTTP. The generated New returns one.
type Server engine.Server

// ServeHTTP serves Streamable HTTP on any path but /healthz and, with OAuth,
// those of the protected-resource metadata under /.well-known/.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	(*engine.Server)(s).ServeHTTP(w, r)
}

// Close refuses new calls and waits for running ones, cancelling those that
// outlast Limits.Shutdown. Then it ends streams and sessions, and closes the
// instances that the server built. Call it before [net/http.Server.Shutdown],
// which would wait for those streams.
func (s *Server) Close() error { return (*engine.Server)(s).Close() }

// Exit ends the process as befits the result of the generated Run. It prints an
// error to standard error and exits with 2 for wrong usage, or else 1.
func Exit(err error) {
	if err == nil {
		os.Exit(0)
	}
	fmt.Fprintln(os.Stderr, err)
	if cli.IsUsageError(err) {
		os.Exit(2)
	}
	os.Exit(1)
}
