package engine

import (
	"context"
	"net/http"

	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
)

// An Observer is told when a call starts. It returns the context to go on with,
// and what to call when the call has ended.
type Observer func(context.Context, Observed) (_ context.Context, end func(Ending))

// Observed is what an [Observer] learns of a call.
type Observed struct {
	Method, Name, RequestID string
	Meta                    map[string]any
	Header                  http.Header
}

// An Ending is zero for a success.
type Ending struct {
	// Failure is the outcome, as the log names it.
	Failure string
	// Code is that of the protocol's error, unless the failure is a tool's result.
	Code int64
}

func observed(observer Observer, next step) step {
	return func(ctx context.Context, c *call) result {
		ctx, end := observer(ctx, Observed{
			Method: c.endpoint.method, Name: c.endpoint.name, RequestID: direct.IDText(c.id), Meta: c.meta, Header: c.peer.Header,
		})
		r := next(ctx, c)
		var ending Ending
		if outcome := r.outcome(); outcome != succeeded {
			ending.Failure = string(outcome)
		}
		if err := c.protocolError(r); err != nil {
			ending.Code = err.Code
		}
		end(ending)
		return r
	}
}
