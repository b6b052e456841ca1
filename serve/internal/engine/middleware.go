package engine

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
)

// A CallInfo is a serve.Call, which describes its fields.
type CallInfo struct {
	Method    string
	Name      string
	Arguments json.RawMessage
}

// Middleware is the user's code around a call.
type Middleware func(ctx context.Context, call CallInfo, next func(context.Context) error) error

var errSkipped = errors.New("the server's middleware did not run the call")

// intercepted gives the result of the last run that middleware made.
func intercepted(middleware []Middleware, run attempt) attempt {
	if len(middleware) == 0 {
		return run
	}
	return func(ctx context.Context, c *call) (result, error) {
		in := &interception{call: c, run: run, err: errSkipped}
		if err := in.perform(ctx, middleware); err != nil {
			in.last.free()
			return result{}, err
		}
		return in.last, in.err
	}
}

// An interception is one call on its way through middleware, which may call next
// several times, from goroutines of its own, and return without waiting for it.
type interception struct {
	call *call
	run  attempt

	mu   sync.Mutex
	last result
	err  error
	over bool
}

// perform ends by stopping a method that is left running, and barring another.
func (in *interception) perform(ctx context.Context, middleware []Middleware) error {
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		cancel()
		in.mu.Lock()
		defer in.mu.Unlock()
		in.over = true
	}()
	return in.through(ctx, middleware)
}

func (in *interception) through(ctx context.Context, middleware []Middleware) error {
	if c := in.call; len(middleware) > 0 {
		info := CallInfo{Method: c.endpoint.method, Name: c.endpoint.name, Arguments: c.arguments}
		return middleware[0](ctx, info, func(ctx context.Context) error { return in.through(ctx, middleware[1:]) })
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.over {
		return errOutsideCall
	}
	in.last.free()
	in.last, in.err = in.run(ctx, in.call)
	return in.err
}
