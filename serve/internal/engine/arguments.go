package engine

import (
	"fmt"

	"github.com/mcpgraft/mcpgraft/internal/bind"
)

func (c *call) bindOptions() bind.Options {
	return bind.Options{
		EmptyIsAbsent: c.endpoint.readOnly,
		Ignored:       c.server.definition.IgnoredArguments,
		MaxDepth:      c.server.settings.Limits.Depth,
	}
}

// Bind decodes the caller's arguments into args, and then the internal ones.
func (c *call) Bind(args any) error {
	schema, err := c.endpoint.rules()
	if err != nil {
		return fmt.Errorf("the %s's schema is faulty: %w", c.endpoint.noun(), err)
	}
	if err := schema.Bind(c.arguments, args, c.bindOptions()); err != nil {
		return &failure{outcome: invalid, error: err}
	}
	if len(c.endpoint.pins) == 0 {
		return nil
	}
	values, err := c.pinValues(c.endpoint.pins)
	if err != nil {
		return err
	}
	return values.bind(args)
}
