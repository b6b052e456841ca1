package serve

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/internal/mask"
	"github.com/mcpgraft/mcpgraft/serve/internal/telemetry"
	"github.com/mcpgraft/mcpgraft/serve/internal/web"
)

// A Server holds a definition's services and serves them over HTTP.
type Server struct {
	definition *Definition
	settings   settings
	logger     *slog.Logger
	telemetry  *telemetry.Recorder // nil when off
	mask       *mask.Masker

	// lifetime is the context of constructors. It ends when calls have.
	lifetime context.Context
	end      context.CancelFunc

	// growing guards what wiring adds while a constructor's goroutines may
	// already be reading it. Once the server has started, nothing is added.
	growing sync.RWMutex
	catalog *catalog
	caches  []func() CacheInfo
	started atomic.Bool

	sdk           *mcp.Server
	web           *web.Handler
	modernMembers func() []byte
	encodeTools   func() error
	gate          *gate
	subscriptions *subscriptions
	instances     instances
	questions     openQuestions

	closeOnce sync.Once
	closeErr  error
}

// New builds a server's services and returns the server, which must be closed.
// Constructors get the values of ctx, but it can cancel them only until New
// returns.
func New(ctx context.Context, definition *Definition, wire WireFunc, opts ...Option) (*Server, error) {
	s, err := newServer(ctx, definition, newSettings(opts))
	if err != nil {
		return nil, err
	}
	if err := s.startHTTP(ctx, wire, ""); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// ServeHTTP serves Streamable HTTP on any path but /healthz and, with OAuth,
// those of the protected-resource metadata under /.well-known/.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.web.ServeHTTP(w, r)
}

type serverKey struct{}

// newServer returns a server that knows its definition and has built nothing.
func newServer(ctx context.Context, definition *Definition, settings settings) (*Server, error) {
	catalog, err := newCatalog(definition)
	if err = errors.Join(err, settings.limits.validate()); err != nil {
		return nil, err
	}
	s := &Server{
		definition: definition,
		settings:   settings,
		logger:     cmp.Or(settings.logger, slog.Default()),
		mask:       maskOf(definition, settings.auth.Token),
		catalog:    catalog,
		gate:       newGate(settings.limits.Calls),
		// A waiting method keeps its place at the gate, so the rest must have room.
		questions: openQuestions{limit: max(1, settings.limits.Calls/2)},
	}
	if settings.traces != nil || settings.metrics != nil {
		if s.telemetry, err = telemetry.New(settings.traces, settings.metrics); err != nil {
			return nil, err
		}
	}
	s.modernMembers = sync.OnceValue(s.encodeModernMembers)
	s.encodeTools = sync.OnceValue(catalog.encodeTools)
	s.subscriptions = newSubscriptions(settings.limits.Sessions)
	s.lifetime, s.end = context.WithCancel(context.WithValue(context.WithoutCancel(ctx), serverKey{}, s))
	return s, nil
}

// start makes the server ready for calls. It must be closed even if this fails.
func (s *Server) start(ctx context.Context, wire WireFunc) error {
	if err := s.catalog.readInternalArgs(); err != nil {
		return err
	}
	if err := s.wire(ctx, wire); err != nil {
		return err
	}
	s.register()
	s.started.Store(true)
	return nil
}

// fromContext returns the server that ctx belongs to, or nil.
func fromContext(ctx context.Context) *Server {
	if c := callOf(ctx); c != nil {
		return c.server
	}
	s, _ := ctx.Value(serverKey{}).(*Server)
	return s
}
