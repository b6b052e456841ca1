package serve

import (
	"context"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Progress tells the caller how far the call in ctx has come. Total is zero if
// unknown. It does nothing unless the caller asked for progress and, as the
// protocol requires, done is more than it last was.
func Progress(ctx context.Context, done, total float64, message string) {
	c := callOf(ctx)
	if c == nil || c.finished.Load() {
		return
	}
	if token := c.meta["progressToken"]; token != nil {
		c.progress.report(ctx, &mcp.ProgressNotificationParams{
			ProgressToken: token,
			Progress:      done,
			Total:         total,
			Message:       c.server.mask.Error(message),
		})
	}
}

// A progress keeps a call's reports rising, though its method may be run again
// by middleware, or report from several goroutines.
type progress struct {
	send func(context.Context, *mcp.ProgressNotificationParams) error

	mu   sync.Mutex
	last *mcp.ProgressNotificationParams
}

func (p *progress) report(ctx context.Context, params *mcp.ProgressNotificationParams) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// Progress is advice, and losing some must not fail the work.
	if (p.last == nil || params.Progress > p.last.Progress) && p.send(ctx, params) == nil {
		p.last = params
	}
}
