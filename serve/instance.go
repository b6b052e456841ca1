package serve

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/mcpgraft/mcpgraft/serve/internal/closing"
)

// Instance fills slot, the named field of the generated Services, unless the
// user has. A nil build means that only the user can.
//
// An instance with a Close method is closed with the server, in reverse order:
// always if it was built here, and under [Run] also if it was supplied.
func Instance[T comparable](w *Wiring, field string, slot *T, build func() (T, error)) {
	var zero T
	if *slot != zero && !isNil(*slot) {
		if w.server.instances.ownSupplied {
			w.server.instances.add(field, *slot)
		} else {
			w.server.instances.open.Hold(*slot) // Never released: the user closes it.
		}
		return
	}
	if build == nil {
		w.failf("Services.%s is not set, and the server cannot build it by itself", field)
		return
	}
	if len(w.errs) > 0 {
		return
	}
	switch value, err := build(); {
	case err != nil:
		w.failf("building Services.%s: %w", field, err)
	case isNil(value):
		w.failf("building Services.%s: the constructor returned nil", field)
	default:
		*slot = value
		w.server.instances.add(field, value)
	}
}

func isNil(value any) bool {
	v := reflect.ValueOf(value)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}

// instances are what a server closes.
type instances struct {
	ownSupplied bool
	open        closing.Set
	list        []instance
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
