package engine

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/internal/mask"
)

// Progress reports how far the call in ctx has come, if its caller wants to know.
func Progress(ctx context.Context, done, total float64, message string) {
	if c := callOf(ctx); c != nil {
		c.progress.report(ctx, done, total, message, c.mask)
	}
}

const progressToken = "progressToken"

// A progress keeps a call's reports rising, though its method may be run again
// by middleware, or report from several goroutines.
type progress struct {
	mu sync.Mutex
	// token is nil while no request wants reports.
	token any
	send  func(context.Context, *mcp.ProgressNotificationParams) error
	last  *mcp.ProgressNotificationParams
	// reminder is set while the call runs, and counts from the last report.
	reminder *time.Timer
}

func (p *progress) report(ctx context.Context, done, total float64, message string, m *mask.Masker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.token == nil || p.last != nil && done <= p.last.Progress {
		return
	}
	p.deliver(ctx, &mcp.ProgressNotificationParams{ProgressToken: p.token, Progress: done, Total: total, Message: m.Error(message)})
}

func (p *progress) deliver(ctx context.Context, params *mcp.ProgressNotificationParams) {
	// Progress is advice, and losing some must not fail the work.
	if p.send(ctx, params) == nil {
		p.last = params
	}
	if p.reminder != nil {
		p.reminder.Reset(maxSilence)
	}
}

const (
	// maxSilence is how long a caller who wants reports goes without one. Clients
	// give up on a call that is silent, commonly after a minute.
	maxSilence = 10 * time.Second
	// nudge makes a report rise, as it must, without passing the method's next.
	nudge = 1e-6
)

// reporting repeats the last report while a method makes none.
func reporting(next step) step {
	return func(ctx context.Context, c *call) result {
		if c.meta[progressToken] == nil {
			return next(ctx, c)
		}
		p := &c.progress
		p.mu.Lock()
		p.reminder = time.AfterFunc(maxSilence, func() { p.remind(ctx) })
		p.mu.Unlock()
		defer func() {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.reminder.Stop()
			p.reminder = nil
		}()
		return next(ctx, c)
	}
}

func (p *progress) remind(ctx context.Context) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.reminder == nil, ctx.Err() != nil:
	case p.token == nil: // It is waiting for an answer.
		p.reminder.Reset(maxSilence)
	case p.last == nil:
		p.deliver(ctx, &mcp.ProgressNotificationParams{ProgressToken: p.token})
	default:
		again := *p.last
		again.ProgressToken, again.Progress = p.token, max(again.Progress+nudge, math.Nextafter(again.Progress, math.Inf(1)))
		p.deliver(ctx, &again)
	}
}

func (p *progress) mute() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.token = nil
}

// redirect sends further reports to a later request, which ctx belongs to.
func (p *progress) redirect(ctx context.Context, to *progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.token = to.token
	p.send = func(_ context.Context, params *mcp.ProgressNotificationParams) error { return to.send(ctx, params) }
}
