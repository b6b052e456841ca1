package stdio

import (
	"bytes"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
)

// A ledger tracks requests from when they are accepted until they are answered.
type ledger struct {
	// backlog has an element for each response that is not yet written.
	backlog chan struct{}
	// awaited counts the requests whose response the client still wants.
	awaited sync.WaitGroup

	mu      sync.Mutex
	entries map[jsonrpc.ID]entry
	closed  bool
}

type entry struct {
	batch     *batch
	cancelled bool
	// Its Reply is claimed for the request too, and its Cancel is nil if the SDK runs it.
	direct.Delivery
}

// isAwaited holds for a cancelled request in a batch, whose other responses wait for it.
func (e entry) isAwaited() bool { return !e.cancelled || e.batch != nil }

func newLedger(limit int) *ledger {
	return &ledger{backlog: make(chan struct{}, limit), entries: map[jsonrpc.ID]entry{}}
}

// accept records a request, first waiting for room in the backlog.
func (l *ledger) accept(id jsonrpc.ID, e entry) *jsonrpc.Error {
	l.backlog <- struct{}{}
	l.mu.Lock()
	defer l.mu.Unlock()
	_, taken := l.entries[id]
	switch {
	case taken:
		<-l.backlog
		e.Reply.Release()
		return direct.ErrDuplicateID
	case l.closed:
		<-l.backlog
		e.Reply.Release()
		return direct.ErrClosing
	}
	l.entries[id] = e
	l.awaited.Add(1)
	return nil
}

func (l *ledger) unanswered() int { return len(l.backlog) }

func (l *ledger) deliveryOf(id jsonrpc.ID) direct.Delivery {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.entries[id].Delivery
}

func (l *ledger) cancel(id jsonrpc.ID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e, ok := l.entries[id]
	if !ok || e.cancelled {
		return
	}
	e.cancelled = true
	l.entries[id] = e
	if e.Cancel != nil {
		e.Cancel(nil)
	}
	if !e.isAwaited() {
		l.awaited.Done()
	}
}

// settle writes a request's response, unless the client has cancelled it.
func (l *ledger) settle(id jsonrpc.ID, response []byte, write func([]byte)) {
	l.mu.Lock()
	e, ok := l.entries[id]
	delete(l.entries, id)
	l.mu.Unlock()
	if !ok {
		return
	}
	if e.cancelled {
		response = nil
	}
	if e.batch != nil {
		response = e.batch.add(response)
	}
	if response != nil {
		write(response)
	}
	e.Reply.Release()
	<-l.backlog
	if e.isAwaited() {
		l.awaited.Done()
	}
}

// close stops accepting. The channel is closed when all is answered.
func (l *ledger) close() <-chan struct{} {
	l.mu.Lock()
	l.closed = true
	l.mu.Unlock()
	done := make(chan struct{})
	go func() {
		l.awaited.Wait()
		close(done)
	}()
	return done
}

// A batch gathers the responses to an array of messages.
type batch struct {
	mu        sync.Mutex
	waiting   int
	responses [][]byte
}

// add takes one message's response, which may be nil. After the last it
// returns the array to send, if there is anything in it.
func (b *batch) add(response []byte) []byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	if response != nil {
		b.responses = append(b.responses, response)
	}
	if b.waiting--; b.waiting > 0 || len(b.responses) == 0 {
		return nil
	}
	return slices.Concat([]byte("["), bytes.Join(b.responses, []byte(",")), []byte("]"))
}
