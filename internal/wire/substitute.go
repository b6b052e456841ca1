package wire

import (
	"net/url"
	"reflect"
	"time"
)

// substituteFor returns what gives the value that is written in place of a t, or nil.
func substituteFor(t reflect.Type) func(reflect.Value) any {
	if t == durationType {
		return func(v reflect.Value) any { return time.Duration(v.Int()).String() }
	}
	if t == urlType {
		return func(v reflect.Value) any { return pointerTo(v).(*url.URL).String() }
	}
	return plainDatabaseValue(t)
}
