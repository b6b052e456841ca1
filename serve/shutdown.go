package serve

import (
	"context"
	"errors"
	"time"
)

// cancelGrace is how long cancelled calls have to return. With the default of
// Limits.Shutdown and an instance's time to close, it fits in the 30 seconds that
// Kubernetes allows.
const cancelGrace = 2 * time.Second

var errShutdown = errors.New("the server is shutting down")

// Close refuses new calls and waits for running ones, cancelling those that
// outlast Limits.Shutdown. Then it ends streams and sessions, and closes the
// instances that the server built. Call it before [net/http.Server.Shutdown],
// which would wait for those streams.
func (s *Server) Close() error {
	s.shutDown(func(ctx context.Context) {
		if s.web != nil {
			s.web.Drain(ctx)
		}
	})
	return s.closeErr
}

// shutDown lets a transport drain first, so that what it has accepted still runs.
func (s *Server) shutDown(drain func(context.Context)) {
	s.closeOnce.Do(func() {
		limit := s.settings.limits.Shutdown
		defer time.AfterFunc(limit, func() {
			s.logger.Warn("cancelling calls that outlasted the shutdown limit", "count", s.gate.cancelAll())
		}).Stop()
		ctx, cancel := context.WithTimeout(context.Background(), limit+cancelGrace)
		defer cancel()

		s.subscriptions.end()
		drain(ctx)
		s.questions.end()
		s.gate.drain(ctx)
		s.end()
		s.closeErr = s.masked(s.instances.close(s.lifetime))
	})
}

// await runs f, and reports whether it returned before ctx ended.
func await(ctx context.Context, f func()) bool {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	select {
	case <-done:
		return true
	case <-ctx.Done():
		return false
	}
}
