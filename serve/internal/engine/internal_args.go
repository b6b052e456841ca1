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
	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// An internalArg is an InternalArg as read at start.
type internalArg struct {
	spec.InternalArg
	schema *bind.Schema
	// value is checked JSON, or nil for a claim.
	value []byte
}

func (c *call) bindInternal(args any) (err error) {
	for _, arg := range c.endpoint.internal {
		value := arg.value
		if arg.Claim != "" {
			if value, err = c.claim(arg); err != nil {
				return err
			}
		}
		object := append(append(direct.AppendString([]byte("{"), arg.Name), ':'), value...)
		// The error is dropped because it may quote the value.
		if wire.Unmarshal(append(object, '}'), args) != nil {
			return fmt.Errorf("a value that the server supplies to this %s does not fit its parameter", c.endpoint.noun())
		}
	}
	return nil
}

func (c *call) claim(arg internalArg) ([]byte, error) {
	var claim any
	if c.peer.Token != nil {
		claim = c.peer.Token.Extra[arg.Claim]
	}
	// An empty tenant or owner is too easily taken to mean all of them.
	if claim == nil || claim == "" {
		return nil, fail(denied, "%s %q needs a verified token with the claim %q", c.endpoint.noun(), c.endpoint.name, arg.Claim)
	}
	value, err := wire.Marshal(nil, claim, 0)
	if err == nil {
		value, err = arg.schema.Check(value, bind.Options{})
	}
	if err != nil {
		return nil, fail(denied, "the token's claim %q is not of the form that %s %q needs", arg.Claim, c.endpoint.noun(), c.endpoint.name)
	}
	return value, nil
}

// readInternalArgs reads and checks each internal value that is known at start.
func (c *catalog) readInternalArgs() error {
	problems := map[string]bool{} // Many tools may share one variable.
	for e := range c.endpoints() {
		for _, declared := range e.pins {
			arg, err := readInternalArg(declared)
			if err != nil {
				problems[err.Error()] = true
			}
			e.internal = append(e.internal, arg)
		}
	}
	if len(problems) > 0 {
		return errors.New(strings.Join(slices.Sorted(maps.Keys(problems)), "\n"))
	}
	return nil
}

func readInternalArg(declared spec.InternalArg) (arg internalArg, err error) {
	arg.InternalArg = declared
	source, value := "internal argument "+arg.Name, []byte(arg.Value)
	if arg.schema, err = bind.Compile([]byte(cmp.Or(arg.Rules, "{}"))); err != nil {
		return arg, fmt.Errorf("%s: %w", source, err)
	}
	switch {
	case arg.Claim != "":
		return arg, nil
	case arg.Env != "":
		source = "environment variable " + arg.Env
		text := getenv(arg.Env)
		if unexpanded := os.Getenv(arg.Env); text != unexpanded {
			return arg, fmt.Errorf("%s is not set: it holds the text %s, which the client did not expand", source, unexpanded)
		}
		if text == "" {
			return arg, fmt.Errorf("%s is not set", source)
		}
		if !utf8.ValidString(text) {
			return arg, fmt.Errorf("%s is not UTF-8 text", source)
		}
		// The binder reads a number, a boolean or JSON out of a string.
		value = direct.AppendString(nil, text)
	}
	if arg.value, err = arg.schema.Check(value, bind.Options{}); err != nil {
		return arg, fmt.Errorf("%s: %w", source, err)
	}
	return arg, nil
}
