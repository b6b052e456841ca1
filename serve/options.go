package serve

import (
	"log/slog"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/mcpgraft/mcpgraft/serve/internal/authn"
)

// tokenVariable holds the bearer token that HTTP callers must send.
const tokenVariable = "MCP_AUTH_TOKEN"

// An Option adjusts a server. Under [Run], a flag overrides its option.
type Option func(*settings)

type settings struct {
	limits     Limits
	middleware []Middleware
	logger     *slog.Logger
	traces     trace.TracerProvider
	metrics    metric.MeterProvider
	host       *mcp.Server

	auth           authn.Config
	noAuth         bool
	origins, hosts []string
	stateless      bool

	// sdkOnly turns the direct path off, for comparing the two.
	sdkOnly bool
}

func newSettings(opts []Option) settings {
	s := settings{limits: defaultLimits, auth: authn.Config{Token: getenv(tokenVariable)}}
	for _, opt := range opts {
		opt(&s)
	}
	return s
}

// WithLogger sets where calls and panics are logged. By default [New] uses
// [slog.Default], and [Run] writes text to standard error.
func WithLogger(logger *slog.Logger) Option {
	return func(s *settings) { s.logger = logger }
}

// WithTelemetry reports a span and a duration for each call. Either provider
// may be nil.
func WithTelemetry(traces trace.TracerProvider, metrics metric.MeterProvider) Option {
	return func(s *settings) { s.traces, s.metrics = traces, metrics }
}

// WithAllowedOrigins lets web pages on origins such as
// "https://app.example.com" call the server.
func WithAllowedOrigins(origins ...string) Option {
	return func(s *settings) { s.origins = append(s.origins, origins...) }
}

// WithAllowedHosts names the hosts, besides loopback's, by which the server is
// reached. A server without a token needs it behind a proxy on the same machine.
func WithAllowedHosts(hosts ...string) Option {
	return func(s *settings) { s.hosts = append(s.hosts, hosts...) }
}

// Stateless gives no client a session, so that any replica can serve any
// request. Clients from before protocol 2026-07-28 then cannot be asked
// questions or told of changes.
func Stateless() Option {
	return func(s *settings) { s.stateless = true }
}

// On registers the tools, resources and prompts on an SDK server of your own,
// replacing any of the same name. Its options decide whether clients may
// subscribe and complete arguments, and its transports how large a request is.
// Closing the [Server] also ends that server's subscription streams.
func On(server *mcp.Server) Option {
	return func(s *settings) { s.host = server }
}
