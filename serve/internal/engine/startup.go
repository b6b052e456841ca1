package engine

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/internal/wire"
)

// startGrace is how long the handshake waits for the services. A mistake such as
// a missing variable shows within it, and so stops the server before it connects.
const startGrace = 200 * time.Millisecond

// A startup is the building of services behind a server that already answers. A
// client gives up on a slow handshake, and hides why a process has exited.
type startup struct {
	// over is closed once the services are built, or err says why they never will be.
	over chan struct{}
	err  error
	// again asks a constructor that has failed for another try.
	again chan struct{}

	mu      sync.Mutex
	current *try
}

// A try is one run of a constructor that calls may be waiting for.
type try struct {
	failed chan struct{}
	err    error
}

func newTry() *try { return &try{failed: make(chan struct{})} }

// StartInBackground is Start, but leaves slow or failing constructors running.
func (s *Server) StartInBackground(ctx context.Context, wire WireFunc) error {
	if err := s.readEndpointPins(); err != nil {
		return err
	}
	s.register()
	if s.definition.HasFunctions {
		s.sdk.AddReceivingMiddleware(s.awaitFunctions)
	} else {
		s.started.Store(true)
	}
	first := newTry()
	u := &startup{over: make(chan struct{}), again: make(chan struct{}, 1), current: first}
	s.startup = u
	go func() {
		defer close(u.over)
		declared := len(s.catalog.tools)
		if u.err = s.Wire(ctx, wire); u.err == nil {
			s.registerTools(s.catalog.tools[declared:])
			s.started.Store(true)
		}
	}()
	select {
	case <-u.over:
		return u.err
	case <-first.failed:
	case <-time.After(startGrace):
	}
	return nil
}

// awaitFunctions holds what depends on the tools until the services have added theirs.
func (s *Server) awaitFunctions(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if method == methodCallTool || strings.HasSuffix(method, "/list") {
			if err := s.startup.wait(ctx); err != nil {
				return nil, fail(errored, "the server could not start, so its tools are not known: %s", wire.Shorten(err.Error(), maxErrorLength)).rpc()
			}
		}
		return next(ctx, method, request)
	}
}

// persist runs a constructor. Behind a server that already answers, it gives a
// failure to the calls that wait, and runs it again for the next one.
func (s *Server) persist(construct func() error) error {
	for u := s.startup; ; {
		err := construct()
		if err == nil || u == nil || s.lifetime.Err() != nil {
			return err
		}
		cause := masked(s.mask, err)
		s.logger.Error("the services are not built; the next call tries again", "error", cause)
		u.mu.Lock()
		u.current.err = cause
		close(u.current.failed)
		u.mu.Unlock()
		select {
		case <-u.again:
		case <-s.lifetime.Done():
			return err
		}
	}
}

// afterStartup holds a call until the services are built.
func afterStartup(next step) step {
	return func(ctx context.Context, c *call) result {
		if u := c.server.startup; u != nil {
			if err := u.wait(ctx); ctx.Err() != nil {
				return failed(fail(cancelled, "the call was cancelled before it ran"))
			} else if err != nil {
				return failed(fail(errored, "the server could not start, and the call was not run: %s", wire.Shorten(err.Error(), maxErrorLength)))
			}
		}
		return next(ctx, c)
	}
}

func (u *startup) wait(ctx context.Context) error {
	select {
	case <-u.over:
		return u.err
	default:
	}
	u.mu.Lock()
	if u.current.err != nil {
		u.current = newTry()
		u.again <- struct{}{}
	}
	t := u.current
	u.mu.Unlock()
	select {
	case <-u.over:
		return u.err
	case <-t.failed:
		return t.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// abandoned is closed if the services will never be built.
func (u *startup) abandoned() <-chan struct{} {
	if u == nil {
		return nil
	}
	abandoned := make(chan struct{})
	go func() {
		if <-u.over; u.err != nil {
			close(abandoned)
		}
	}()
	return abandoned
}

// result waits for the running constructor, and says why the services were not built.
func (u *startup) result() error {
	if u == nil {
		return nil
	}
	<-u.over
	return u.err
}
