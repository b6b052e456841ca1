// Package logbuf keeps a slow log from slowing calls. Some clients never read
// a server's standard error, and a full pipe would otherwise stop it for good.
package logbuf

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	delay      = 50 * time.Millisecond
	maxPending = 8 << 20
	maxSpare   = 512 << 10
	closeWait  = time.Second
)

// A Writer passes lines on in batches and never blocks. While its destination
// is stuck it drops lines, and later says how many.
type Writer struct {
	out     io.Writer
	writing chan struct{} // holds an element during a write
	// spare is the last batch, emptied. It belongs to whoever is writing.
	spare []byte

	mu        sync.Mutex
	pending   []byte
	dropped   int
	scheduled bool
}

// New returns a Writer that writes to out.
func New(out io.Writer) *Writer { return &Writer{out: out, writing: make(chan struct{}, 1)} }

// Write queues one line.
func (w *Writer) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.pending) < maxPending {
		w.pending = append(w.pending, line...)
	} else {
		w.dropped++
	}
	if !w.scheduled {
		w.scheduled = true
		time.AfterFunc(delay, w.flush)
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
	lines := w.pending
	if w.dropped > 0 {
		lines = fmt.Appendf(lines, "level=WARN msg=\"log lines dropped\" count=%d\n", w.dropped)
	}
	w.pending, w.dropped, w.scheduled = w.spare, 0, false
	w.mu.Unlock()

	if len(lines) > 0 {
		_, _ = w.out.Write(lines) // There is nowhere to report a broken log.
	}
	if w.spare = lines[:0]; cap(lines) > maxSpare {
		w.spare = nil
	}
}
