package engine

import (
	"context"
	"sync"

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
}

func (p *progress) report(ctx context.Context, done, total float64, message string, m *mask.Masker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.token == nil || p.last != nil && done <= p.last.Progress {
		return
	}
	params := &mcp.ProgressNotificationParams{ProgressToken: p.token, Progress: done, Total: total, Message: m.Error(message)}
	// Progress is advice, and losing some must not fail the work.
	if p.send(ctx, params) == nil {
		p.last = params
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
