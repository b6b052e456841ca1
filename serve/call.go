package serve

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A call is one run of a tool, resource or prompt. Every transport, whether
// direct or through the SDK, fills one in and runs it.
type call struct {
	server    *Server
	endpoint  *endpoint
	arguments []byte
	peer      peer
	meta      mcp.Meta
	progress  progress
	// request is nil on the direct path.
	request mcp.Request
	// conversation is set if the call may outlive its request.
	conversation *conversation

	// invoking guards the rest, since middleware may call next from a
	// goroutine of its own, and even return without waiting for it.
	invoking  sync.Mutex
	finished  atomic.Bool
	interview interview
	result    result
}

type callKey struct{}

func callOf(ctx context.Context) *call {
	c, _ := ctx.Value(callKey{}).(*call)
	return c
}

// run leaves the call's result in c.result, or returns why there is none. After
// a failure c.result must not be touched, since the method may still be running.
func (c *call) run(ctx context.Context) *failure {
	if c.endpoint.takesRequest && c.isModern() && !c.isStateless() {
		return c.converse(ctx)
	}
	return c.observe(ctx)
}

// observe logs and traces the call.
func (c *call) observe(ctx context.Context) (failed *failure) {
	s, start := c.server, time.Now()
	var endSpan func(string)
	if s.telemetry != nil {
		ctx, endSpan = s.telemetry.Start(ctx, c.endpoint.method, c.endpoint.name, c.meta, c.peer.header)
	}
	failed = goroutineExited
	defer func() {
		outcome, kind := c.outcome(failed), ""
		if outcome != succeeded {
			kind = string(outcome)
		}
		if endSpan != nil {
			endSpan(kind)
		}
		c.log(ctx, start, outcome)
	}()
	return c.admit(ctx)
}

// admit applies the scopes and the limit on calls.
func (c *call) admit(ctx context.Context) *failure {
	ctx, cancel := context.WithCancelCause(context.WithValue(ctx, callKey{}, c))
	defer cancel(nil)
	if !c.peer.may(c.endpoint) {
		return missingScopes(c.endpoint)
	}
	if refusal := c.server.gate.enter(ctx, c, cancel); refusal != nil {
		return refusal
	}
	if c.endpoint.timeout > 0 || c.request != nil {
		return c.supervise(ctx, cancel)
	}
	return c.perform(ctx, cancel)
}

// timeoutGrace is how long a method has to say for itself that it timed out.
const timeoutGrace = 250 * time.Millisecond

// supervise performs the call on a goroutine of its own. The caller then gets
// an answer even if the method ignores its timeout, or ends a goroutine that
// would have been the SDK's.
func (c *call) supervise(ctx context.Context, cancel context.CancelCauseFunc) *failure {
	var overdue <-chan time.Time
	if timeout := c.endpoint.timeout; timeout > 0 {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeoutCause(ctx, timeout, errTimeout)
		defer stop()
		overdue = time.After(timeout + timeoutGrace)
	}
	done := make(chan *failure, 1)
	go func() {
		failed := goroutineExited
		defer func() { done <- failed }()
		failed = c.perform(ctx, cancel)
	}()
	select {
	case failed := <-done:
		return failed
	case <-overdue:
		c.finished.Store(true)
		return fail(timedOut, "timed out after %v; the call has not stopped, so it may yet take effect", c.endpoint.timeout)
	}
}

// perform runs the middleware and the method of a call that has passed the gate.
func (c *call) perform(ctx context.Context, cancel context.CancelCauseFunc) (failed *failure) {
	defer c.server.gate.leave(c)
	failed = goroutineExited
	// This catches panics in middleware, and in an error's own methods.
	defer func() {
		if value := recover(); value != nil {
			failed = c.server.panicked(c.endpoint.noun(), c.endpoint.name, value)
		} else if failed == goroutineExited {
			_ = c.server.panicked(c.endpoint.noun(), c.endpoint.name, "runtime.Goexit")
		}
	}()
	err := func() error {
		defer c.finish(cancel)
		return c.through(ctx, c.server.settings.middleware)
	}()
	if err == nil && !c.result.ready {
		err = cmp.Or(c.result.err, errSkipped)
	}
	if err != nil {
		return c.explain(ctx, err)
	}
	return nil
}

// invoke runs the method and encodes its result, while its instance is held.
// Middleware may log the error, so secrets are already masked in it.
func (c *call) invoke(ctx context.Context) (err error) {
	var h holds
	defer h.release()
	defer c.server.catchPanic(c.endpoint.noun(), c.endpoint.name, &err)
	c.result.reset()
	c.interview = interview{}
	if err := ctx.Err(); err != nil {
		return err
	}
	value, err := c.endpoint.invoke(h.attach(ctx), c)
	switch {
	case err != nil && c.interview.question != nil:
		err = c.askForInput()
	case err != nil:
		err = c.deliberate(err)
	default:
		err = c.encode(value)
	}
	c.result.ready = err == nil
	return c.server.masked(err)
}

// log never includes arguments, results or errors, which may hold users' data.
func (c *call) log(ctx context.Context, start time.Time, outcome outcome) {
	level := slog.LevelInfo
	if outcome != succeeded {
		level = slog.LevelWarn
	}
	handler := c.server.logger.Handler()
	if !handler.Enabled(ctx, level) {
		return
	}
	now := time.Now()
	record := slog.NewRecord(now, level, "call", 0)
	record.AddAttrs(
		slog.String(c.endpoint.noun(), c.endpoint.name),
		slog.Duration("duration", now.Sub(start)),
		slog.String("outcome", string(outcome)),
	)
	_ = handler.Handle(ctx, record)
}
