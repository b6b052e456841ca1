package engine

import (
	"errors"
	"fmt"
	"time"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/internal/wire"
)

// Limits are those of serve.Limits, which describes them.
type Limits struct {
	RequestBytes int
	ResultBytes  int
	Depth        int
	Calls        int
	Sessions     int
	SessionIdle  time.Duration
	Shutdown     time.Duration
}

var defaultLimits = Limits{
	RequestBytes: 16 << 20,
	ResultBytes:  8 << 20,
	Depth:        bind.DefaultMaxDepth,
	Calls:        256,
	Sessions:     1000,
	SessionIdle:  10 * time.Minute,
	Shutdown:     20 * time.Second,
}

// Validate names each limit that is out of range.
func (l Limits) Validate() error {
	var depth error
	if l.Depth > wire.MaxDepth {
		depth = fmt.Errorf("the limit on depth must be at most %d", wire.MaxDepth)
	}
	return errors.Join(
		positive("request size", l.RequestBytes),
		positive("result size", l.ResultBytes),
		positive("depth", l.Depth),
		depth,
		positive("calls", l.Calls),
		positive("sessions", l.Sessions),
		positive("a session's idle time", l.SessionIdle),
		positive("shutdown time", l.Shutdown),
	)
}

func positive[T int | time.Duration](what string, limit T) error {
	if limit <= 0 {
		return fmt.Errorf("the limit on %s must be above zero, not %v", what, limit)
	}
	return nil
}
