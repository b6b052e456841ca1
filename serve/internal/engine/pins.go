package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// A pin is an internal argument as read at start.
type pin struct {
	spec.InternalArg
	schema *bind.Schema
	// fixed is the checked JSON of its variable or else of its Value, if either is set.
	fixed []byte
}

// readEndpointPins reads and checks each pin of the tools, resources and prompts.
func (s *Server) readEndpointPins() error {
	problems := map[string]bool{} // Many tools may share one variable.
	for e := range s.catalog.endpoints() {
		var errs []error
		e.pins, errs = s.readPins(e.internal)
		for _, err := range errs {
			problems[err.Error()] = true
		}
	}
	if len(problems) > 0 {
		return errors.New(strings.Join(slices.Sorted(maps.Keys(problems)), "\n"))
	}
	return nil
}

func (s *Server) readPins(declared []spec.InternalArg) (pins []pin, errs []error) {
	for _, arg := range declared {
		p := pin{InternalArg: arg}
		// Over HTTP, a header takes the variable's place.
		if err := p.read(!arg.Optional && (arg.Header == "" || !s.overHTTP)); err != nil {
			errs = append(errs, err)
		}
		pins = append(pins, p)
	}
	return pins, errs
}

func (p *pin) read(needsVariable bool) (err error) {
	source, value := "internal argument "+p.Name, []byte(p.Value)
	if p.schema, err = bind.Compile([]byte(cmp.Or(p.Rules, "{}"))); err != nil {
		return fmt.Errorf("%s: %w", source, err)
	}
	if text := getenv(p.Env); p.Env != "" && (text != "" || needsVariable) {
		source = "environment variable " + p.Env
		switch unexpanded := os.Getenv(p.Env); {
		case text != unexpanded:
			return fmt.Errorf("%s is not set: it holds the text %s, which the client did not expand", source, unexpanded)
		case text == "":
			return fmt.Errorf("%s is not set", source)
		case !utf8.ValidString(text):
			return fmt.Errorf("%s is not UTF-8 text", source)
		}
		// The binder reads a number, a boolean or JSON out of a string.
		value = jsonstring.Append(nil, text)
	}
	if len(value) == 0 {
		return nil
	}
	if p.fixed, err = p.schema.Check(value, bind.Options{}); err != nil {
		return fmt.Errorf("%s: %w", source, err)
	}
	return nil
}

// headerPinsOf returns the distinct internal arguments that headers fill.
func headerPinsOf(d *spec.Definition) (distinct []spec.InternalArg) {
	for _, arg := range d.InternalArgs() {
		alike := func(other spec.InternalArg) bool {
			return other.Header == arg.Header && other.Name == arg.Name && other.Env == arg.Env &&
				(other.Secret == nil) == (arg.Secret == nil) && (arg.Secret == nil || *other.Secret == *arg.Secret)
		}
		if arg.Header != "" && !slices.ContainsFunc(distinct, alike) {
			distinct = append(distinct, arg)
		}
	}
	return distinct
}
