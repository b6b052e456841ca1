package engine

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/mcpgraft/mcpgraft/serve/internal/closing"
)

// Instance takes the value that the user supplied for a field of Services or, if
// that is nil, calls build. A nil build means that only the user can.
//
// An instance with a Close method is closed with the server, in reverse order:
// always if it was built here, and on the command line also if it was supplied.
func (w *Wiring) Instance(field string, supplied any, build func() (any, error)) {
	switch s := w.server; {
	case !isNil(supplied) && s.settings.ClosesSupplied:
		s.instances.add(field, supplied)
	case !isNil(supplied):
		s.instances.open.Hold(supplied) // Never released: the user closes it.
	case build == nil:
		w.failf("Services.%s is not set, and the server cannot build it by itself", field)
	case len(w.errs) == 0:
		w.build(field, build)
	}
}

func (w *Wiring) build(field string, build func() (any, error)) {
	switch value, err := build(); {
	case err != nil:
		w.failf("building Services.%s: %w", field, err)
	case isNil(value):
		w.failf("building Services.%s: the constructor returned nil", field)
	default:
		w.server.instances.add(field, value)
	}
}

func isNil(value any) bool {
	v := reflect.ValueOf(value)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// instances are what a server closes.
type instances struct {
	open closing.Set
	list []instance
}

type instance struct {
	name    string
	release func(context.Context) error
}

func (in *instances) add(name string, value any) {
	in.list = append(in.list, instance{name, in.open.Hold(value)})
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
