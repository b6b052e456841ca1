package engine

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
)

// A WireFunc builds a server's instances and joins its definition to their
// methods. Its context lasts until the server has closed.
type WireFunc func(context.Context, *Wiring) error

// A Wiring collects what a [WireFunc] declares, and all that goes wrong.
type Wiring struct {
	server *Server
	errs   []error
	// onDemand fills each field of Services that waits until another needs it.
	onDemand map[string]func()
	// functionNames has the functions' categories, tags, and names at each step.
	functionNames []string
}

// Err returns the problems found so far.
func (w *Wiring) Err() error { return errors.Join(w.errs...) }

func (w *Wiring) failf(format string, args ...any) {
	w.errs = append(w.errs, fmt.Errorf(format, args...))
}

// Wire builds the services and joins them to the definition.
func (s *Server) Wire(ctx context.Context, wire WireFunc) (err error) {
	defer context.AfterFunc(ctx, func() {
		s.logger.Warn("stopping as soon as the running constructor returns")
		s.end()
	})()
	// Left alone, a panic would print secrets and leave instances unclosed.
	defer func() {
		if value := recover(); value != nil {
			err = masked(s.mask, fmt.Errorf("panic while building the services: %v\n\n%s", value, debug.Stack()))
		}
	}()
	w := &Wiring{server: s}
	// An error that w does not have is from the user's function that supplies services.
	if err := s.persist(func() error {
		if err := wire(s.lifetime, w); len(w.errs) == 0 {
			return err
		}
		return nil
	}); err != nil {
		return masked(s.mask, err)
	}
	if len(w.errs) == 0 {
		w.checkFunctionNames()
		for e := range s.catalog.endpoints() {
			if e.handle == nil {
				w.failf("%s %q has no handler; generate the server again", e.noun(), e.name)
			}
		}
	}
	return masked(s.mask, errors.Join(w.Err(), ctx.Err()))
}

// A Handler binds a call's arguments and runs its method.
type Handler func(context.Context, Arguments) (any, error)

// Arguments are those of one call.
type Arguments interface {
	// Bind checks them, and decodes them and the internal ones into a struct.
	Bind(into any) error
}

// Handle joins a handler to a *spec.Tool, *spec.Resource or *spec.Prompt. The
// type of its values is what nilResult points to.
// Inlined, it would be compiled again at each of thousands of calls.
//
//go:noinline
func (w *Wiring) Handle(declaration any, name string, handler Handler, nilResult any) {
	if e := w.server.catalog.declared[declaration]; e != nil {
		e.handle, e.valueType = handler, reflect.TypeOf(nilResult).Elem()
	} else {
		w.failf("%q is not in the server's definition", name)
	}
}
