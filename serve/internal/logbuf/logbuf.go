// Package logbuf keeps a slow log from slowing calls. Some clients never read
// a server's standard error, and a full pipe would otherwise stop it for good.
package logbuf

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/mcpgraft/mcpgraft/serve/internal/buffer"
)

const (
	delay      = 50 * time.Millisecond
	maxPending = 8 << 20
	closeWait  = time.Second
)

// A Writer passes lines on in batches and never blocks. While its destination
// is stuck it drops lines, and later says how many.
type Writer struct {
	out     io.Writer
	writing chan struct{} // holds an element during a write

	mu sync.Mutex
	// pending is nil until a line comes, which schedules a flush.
	pending *buffer.Buffer
	dropped int
}

var batches buffer.Pool

// New returns a Writer that writes to out.
func New(out io.Writer) *Writer { return &Writer{out: out, writing: make(chan struct{}, 1)} }

// Write queues one line.
func (w *Writer) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.pending == nil {
		w.pending = batches.Get()
		time.AfterFunc(delay, w.flush)
	}
	if len(w.pending.Bytes) < maxPending {
		w.pending.Bytes = append(w.pending.Bytes, line...)
	} else {
		w.dropped++
	}
	return len(line), nil
}

// Flush writes what is queued, giving up on a destination that is stuck.
func (w *Writer) Flush() {
	done := make(chan struct{})
	go func() {
		w.flush()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(closeWait):
	}
}

func (w *Writer) flush() {
	w.writing <- struct{}{}
	defer func() { <-w.writing }()

	w.mu.Lock()
	batch, dropped := w.pending, w.dropped
	w.pending, w.dropped = nil, 0
	w.mu.Unlock()
	if batch == nil {
		return
	}
	defer batch.Free()
	if dropped > 0 {
		batch.Bytes = fmt.Appendf(batch.Bytes, "level=WARN msg=\"log lines dropped\" count=%d\n", dropped)
	}
	_, _ = w.out.Write(batch.Bytes) // There is nowhere to report a broken log.
}
