// Package exampletest lets an example run a helper that wants a [testing.TB],
// which only a test has.
package exampletest

import (
	"context"
	"io"
	"log"
	"slices"
	"testing"
)

// T has the methods of a test that our helpers call. A failure ends the process.
type T struct {
	testing.TB
	cleanups []func()
}

// Helper does nothing.
func (*T) Helper() {}

// Context returns a context that never ends.
func (*T) Context() context.Context { return context.Background() }

// Output discards what is written to it.
func (*T) Output() io.Writer { return io.Discard }

// Errorf is [T.Fatalf].
func (*T) Errorf(format string, args ...any) { log.Fatalf(format, args...) }

// Fatalf prints the failure and exits.
func (*T) Fatalf(format string, args ...any) { log.Fatalf(format, args...) }

// Cleanup keeps f for [T.End].
func (t *T) Cleanup(f func()) { t.cleanups = append(t.cleanups, f) }

// End runs the clean-ups, last first.
func (t *T) End() {
	for _, f := range slices.Backward(t.cleanups) {
		f()
	}
}
