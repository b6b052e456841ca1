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
	running map[callKey]runningCall
	// isPatrolled is set while a patrol is due. Watching each connection would cost every call.
	isPatrolled bool
}

type runningCall struct {
	connection context.Context
	cancel     context.CancelCauseFunc
	// timesOrphaned counts the patrols that have found its connection dropped.
	timesOrphaned int
}

// patrols is how many there are within maxOrphaned.
const patrols = 10

// A client is one holder of a session ID. Request IDs are unique only within it.
type client struct{ owner, session string }

type callKey struct {
	client
	id jsonrpc.ID
}

// track returns a call's context, which outlasts that of its connection. The call
// must then end, unless cancel is nil, which means that the ID is in use.
func (t *calls) track(connection context.Context, key callKey) (ctx context.Context, cancel context.CancelCauseFunc) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, isInUse := t.running[key]; isInUse {
		return connection, nil
	}
	ctx, cancel = context.WithCancelCause(context.WithoutCancel(connection))
	t.running[key] = runningCall{connection: connection, cancel: cancel}
	if !t.isPatrolled {
		t.schedulePatrol()
	}
	return ctx, cancel
}

func (t *calls) end(key callKey) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.running[key].cancel(nil)
	delete(t.running, key)
}

func (t *calls) schedulePatrol() {
	if t.isPatrolled = len(t.running) > 0; t.isPatrolled {
		time.AfterFunc(t.maxOrphaned/patrols, t.patrol)
	}
}

// patrol cancels the calls that have been orphans for too long.
func (t *calls) patrol() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for key, call := range t.running {
		if call.connection.Err() == nil {
			continue
		}
		if call.timesOrphaned++; call.timesOrphaned > patrols {
			call.cancel(nil)
		}
		t.running[key] = call
	}
	t.schedulePatrol()
}

func (t *calls) cancel(key callKey) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if call, isRunning := t.running[key]; isRunning {
		call.cancel(nil)
	}
}

func (t *calls) cancelAll(of client) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for key, call := range t.running {
		if key.client == of {
			call.cancel(nil)
		}
	}
}
