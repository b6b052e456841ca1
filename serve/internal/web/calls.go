package web

import (
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// calls are the running calls of clients from before protocol 2026-07-28. Such
// a client cancels with a notification, and a dropped connection means nothing.
type calls struct {
	// maxOrphaned is how long a call may run on once its connection has dropped.
	maxOrphaned time.Duration

	mu      sync.Mutex
	running map[callKey]context.CancelCauseFunc
}

// A client is one holder of a session ID. Request IDs are unique only within it.
type client struct{ owner, session string }

type callKey struct {
	client
	id jsonrpc.ID
}

// track returns a call's context, which outlasts that of its connection. The
// functions, of which done ends the call, are nil if the ID is in use.
func (t *calls) track(connection context.Context, key callKey) (ctx context.Context, cancel context.CancelCauseFunc, done func()) {
	ctx, cancel = context.WithCancelCause(context.WithoutCancel(connection))
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.running[key] != nil {
		cancel(nil)
		return connection, nil, nil
	}
	t.running[key] = cancel
	stop := context.AfterFunc(connection, func() {
		select {
		case <-time.After(t.maxOrphaned):
			cancel(nil)
		case <-ctx.Done():
		}
	})
	return ctx, cancel, func() {
		stop()
		cancel(nil)
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.running, key)
	}
}

func (t *calls) cancel(key callKey) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if cancel := t.running[key]; cancel != nil {
		cancel(nil)
	}
}

func (t *calls) cancelAll(of client) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for key, cancel := range t.running {
		if key.client == of {
			cancel(nil)
		}
	}
}
