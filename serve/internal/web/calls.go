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
	running map[callKey]context.CancelFunc
}

// A client is one holder of a session ID. Request IDs are unique only within it.
type client struct{ owner, session string }

type callKey struct {
	client
	id jsonrpc.ID
}

// track returns a call's context, which outlasts that of its connection. The
// function, which ends the call, is nil if the ID is in use.
func (t *calls) track(connection context.Context, key callKey) (context.Context, func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(connection))
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.running[key] != nil {
		cancel()
		return connection, nil
	}
	t.running[key] = cancel
	stop := context.AfterFunc(connection, func() {
		select {
		case <-time.After(t.maxOrphaned):
			cancel()
		case <-ctx.Done():
		}
	})
	return ctx, func() {
		stop()
		cancel()
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.running, key)
	}
}

func (t *calls) cancel(key callKey) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if cancel := t.running[key]; cancel != nil {
		cancel()
	}
}

func (t *calls) cancelAll(of client) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for key, cancel := range t.running {
		if key.client == of {
			cancel()
		}
	}
}
