package engine

import (
	"context"
	"errors"
	"sync"
	"time"
)

// queueTime is how long a call from the process's owner may wait for a slot.
// Piped lines all arrive at once, and would fill the gate however quick they are.
const queueTime = 500 * time.Millisecond

// A gate bounds the running calls, and knows them.
type gate struct {
	slots chan struct{} // an element for each running call

	mu      sync.Mutex
	running map[*call]context.CancelCauseFunc
	closed  bool
	left    sync.WaitGroup
}

func newGate(limit int) *gate {
	return &gate{slots: make(chan struct{}, limit), running: map[*call]context.CancelCauseFunc{}}
}

// enter admits a call, which must then leave.
func (g *gate) enter(ctx context.Context, c *call, cancel context.CancelCauseFunc) *failure {
	if refusal := takeSlot(ctx, g.slots, c, "calls at once"); refusal != nil {
		return refusal
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		<-g.slots
		return fail(busy, "%v; the call was not run", errShutdown)
	}
	g.running[c] = cancel
	g.left.Add(1)
	return nil
}

func takeSlot(ctx context.Context, slots chan struct{}, c *call, limited string) *failure {
	select {
	case slots <- struct{}{}:
		return nil
	default:
	}
	if !c.peer.Remote {
		select {
		case slots <- struct{}{}:
			return nil
		case <-ctx.Done():
			if !errors.Is(context.Cause(ctx), errTimeout) {
				return fail(cancelled, "the call was cancelled before it ran")
			}
		case <-time.After(queueTime):
		}
	}
	return fail(busy, "the server is busy with its limit of %d %s; the call was not run, so try again shortly", cap(slots), limited)
}

func (g *gate) leave(c *call) {
	g.mu.Lock()
	delete(g.running, c)
	g.mu.Unlock()
	if !c.queued {
		<-g.slots
	}
	g.left.Done()
}

// stepAside lends a call's place to others while it waits its turn.
func (g *gate) stepAside(c *call) {
	if !c.queued {
		c.queued = true
		<-g.slots
	}
}

// stepBack waits for a place again, unless ctx ends first.
func (g *gate) stepBack(ctx context.Context, c *call) {
	if !c.queued {
		return
	}
	select {
	case g.slots <- struct{}{}:
		c.queued = false
	case <-ctx.Done():
	}
}

func (g *gate) cancelAll() (count int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
	for _, cancel := range g.running {
		cancel(errShutdown)
	}
	return len(g.running)
}

func (g *gate) drain(ctx context.Context) {
	g.mu.Lock()
	g.closed = true
	g.mu.Unlock()
	empty := make(chan struct{})
	go func() {
		g.left.Wait()
		close(empty)
	}()
	select {
	case <-empty:
	case <-ctx.Done():
	}
}
