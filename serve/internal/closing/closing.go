// Package closing closes instances, each once, however many others share it.
package closing

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"sync"
	"time"
)

// timeout is how long an instance has to close. Each gets its own, so that one
// that hangs does not cost the others their turn to flush.
const timeout = 5 * time.Second

// A Set counts who holds each instance. One value can fill several fields,
// serve several keys, or lend its Close to a struct that embeds it. The zero
// Set is ready.
type Set struct {
	mu      sync.Mutex
	holders map[any]int
}

// Hold keeps value open until release is called. The last release closes it.
func (s *Set) Hold(value any) (release func(context.Context) error) {
	closeValue := closeFunc(value)
	if closeValue == nil {
		return func(context.Context) error { return nil }
	}
	receiver := closeReceiver(value)
	s.count(receiver, 1)
	return func(ctx context.Context) error {
		if s.count(receiver, -1) > 0 {
			return nil
		}
		return inTime(ctx, closeValue)
	}
}

// Borrow is Hold for a value that is another's to close: its release never does.
func (s *Set) Borrow(value any) (release func(context.Context) error) {
	receiver := closeReceiver(value)
	s.count(receiver, 1)
	return func(context.Context) error {
		s.count(receiver, -1)
		return nil
	}
}

func (s *Set) count(receiver any, change int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.holders == nil {
		s.holders = map[any]int{}
	}
	if s.holders[receiver] += change; s.holders[receiver] == 0 {
		delete(s.holders, receiver)
	}
	return s.holders[receiver]
}

func closeFunc(value any) func(context.Context) error {
	switch closer := value.(type) {
	case interface{ Close() error }:
		return func(context.Context) error { return closer.Close() }
	case interface{ Close(context.Context) error }:
		return closer.Close
	case interface{ Close() }:
		return func(context.Context) error {
			closer.Close()
			return nil
		}
	}
	return nil
}

func inTime(ctx context.Context, closeValue func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	done := make(chan error, 1)
	go func() {
		defer func() {
			if value := recover(); value != nil {
				done <- fmt.Errorf("panic: %v", value)
			}
		}()
		done <- closeValue(ctx)
	}()
	select {
	case err := <-done:
		// An instance's own Close may already have closed one that it was given.
		if errors.Is(err, fs.ErrClosed) || errors.Is(err, net.ErrClosed) {
			return nil
		}
		return err
	case <-ctx.Done():
		return fmt.Errorf("not done after %v", timeout)
	}
}
