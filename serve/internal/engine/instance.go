package engine

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mcpgraft/mcpgraft/serve/internal/closing"
)

// Instance takes the value that the user supplied for a field of Services or, if
// that is nil, calls build once the fields in needs are filled. A nil build means that only the user can.
//
// An instance with a Close method is closed with the server, in reverse order:
// always if it was built here, and on the command line also if it was supplied.
func (w *Wiring) Instance(field string, supplied any, build Builder, needs []string) {
	switch s := w.server; {
	case !isNil(supplied) && s.settings.ClosesSupplied:
		s.instances.add(field, s.instances.open.Hold(supplied))
	case !isNil(supplied):
		s.instances.open.Hold(supplied) // Never released: the user closes it.
	case build == nil:
		w.whenNeeded(field, nil, func() { w.failf("Services.%s is not set, and the server cannot build it by itself", field) })
	default:
		w.whenNeeded(field, needs, func() { w.build(field, build) })
	}
}

// OnDemand names fields of Services that only others need. Each is built just
// before the first of those, and so not at all if the user supplies them.
func (w *Wiring) OnDemand(fields ...string) {
	w.onDemand = make(map[string]func(), len(fields))
	for _, field := range fields {
		w.onDemand[field] = func() {}
	}
}

func (w *Wiring) whenNeeded(field string, needs []string, fill func()) {
	fillAll := sync.OnceFunc(func() {
		for _, needed := range needs {
			if fillNeeded := w.onDemand[needed]; fillNeeded != nil {
				fillNeeded()
			}
		}
		fill()
	})
	if w.onDemand[field] != nil {
		w.onDemand[field] = fillAll
	} else {
		fillAll()
	}
}

// A Builder calls a constructor. [Pinned] gives it the values of its pins.
type Builder func(context.Context) (any, error)

func (w *Wiring) build(field string, build Builder) {
	s, pins := w.server, w.pinsOf(field)
	if len(w.errs) > 0 {
		return
	}
	values, err := valuesFor(Peer{}, pins)
	if err != nil {
		w.failf("Services.%s %w", field, err)
		return
	}
	var value any
	switch err := s.persist(func() (err error) {
		if value, err = build(context.WithValue(s.lifetime, pinnedKey{}, values)); err != nil {
			return fmt.Errorf("building Services.%s: %w", field, err)
		}
		return nil
	}); {
	case err != nil:
		w.errs = append(w.errs, err)
	case isNil(value):
		w.failf("building Services.%s: the constructor returned nil", field)
	default:
		s.instances.add(field, s.instances.open.Hold(value))
	}
}

// Field takes an instance that is part of another, which closes it if anything does.
func (w *Wiring) Field(field string, get func() any, needs []string) {
	w.whenNeeded(field, needs, func() { w.borrow(field, get) })
}

func (w *Wiring) borrow(field string, get func() any) {
	if len(w.errs) > 0 {
		return
	}
	if value := get(); isNil(value) {
		w.failf("Services.%s is not set, and the field that it comes from is nil", field)
	} else {
		w.server.instances.add(field, w.server.instances.open.Borrow(value))
	}
}

// pinsOf reads the pins of the named constructor. That waits until it is known
// to run, since an instance that the user supplies needs no variable.
func (w *Wiring) pinsOf(name string) []pin {
	for _, constructor := range w.server.definition.Constructors {
		if constructor.Name == name {
			pins, errs := w.server.readPins(constructor.Internal)
			w.errs = append(w.errs, errs...)
			return pins
		}
	}
	return nil
}

type pinnedKey struct{}

// Pinned decodes the pins of the constructor that a [Builder]'s ctx was made for.
func Pinned(ctx context.Context, into any) error {
	values, _ := ctx.Value(pinnedKey{}).(pinValues)
	return values.bind(into)
}

func isNil(value any) bool {
	v := reflect.ValueOf(value)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// instances are what a server closes.
type instances struct {
	open closing.Set
	// built counts the instances that caches have built.
	built atomic.Int64
	list  []instance
}

type instance struct {
	name    string
	release func(context.Context) error
}

func (in *instances) add(name string, release func(context.Context) error) {
	in.list = append(in.list, instance{name, release})
}

func (in *instances) close(ctx context.Context) error {
	var errs []error
	for _, instance := range slices.Backward(in.list) {
		if err := instance.release(ctx); err != nil {
			errs = append(errs, fmt.Errorf("closing %s: %w", instance.name, err))
		}
	}
	return errors.Join(errs...)
}
