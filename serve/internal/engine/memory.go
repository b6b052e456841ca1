package engine

import (
	"errors"
	"time"

	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
	"github.com/mcpgraft/mcpgraft/serve/internal/memory"
)

// How long a call waits for memory that no one is giving back. The process's
// owner holds up no one else, and may just be slow to read.
const (
	remotePatience = 500 * time.Millisecond
	ownerPatience  = 30 * time.Second
)

func (p Peer) patience() time.Duration {
	if p.Remote {
		return remotePatience
	}
	return ownerPatience
}

// An argumentRoom is the memory that a call's arguments expand into. It is held
// for as long as the method runs, even once its caller has been answered.
type argumentRoom struct {
	memory.Claim
	patience time.Duration
}

// Grow implements bind.Room.
func (r *argumentRoom) Grow(bytes int) error {
	switch err := r.Extend(bytes, r.patience); {
	case errors.Is(err, memory.ErrBusy):
		return fail(busy, "%v; the call was not run, so try again shortly", err)
	case err != nil:
		return fail(invalid, "the call was not run: %v", err)
	}
	return nil
}

// replyCopies is how many times its size a result takes on its way out.
func (c *call) replyCopies() int {
	if c.request != nil {
		return direct.SDKReplyCopies
	}
	return direct.PlainReplyCopies
}

// holdReply makes the memory that the call holds for its result fit size bytes.
func (c *call) holdReply(size int, patience time.Duration) error {
	needed := c.replyCopies() * size
	switch err := c.delivery.Reply.Await(needed-int(c.replyHeld.Load()), patience); {
	case errors.Is(err, memory.ErrBusy):
		return fail(busy, "the call ran, but its result cannot be sent: %w; ask for less, or again shortly", err)
	case err != nil:
		return fail(tooLarge, "the call ran, but its result cannot be sent: %w; ask for less", err)
	}
	c.replyHeld.Store(int64(needed))
	return nil
}

func (c *call) awaitReply(size int) error { return c.holdReply(size, c.peer.patience()) }

// An encoding is one attempt to write a call's result.
type encoding struct {
	meter             wire.Meter
	isRetry, mayRetry bool
}

// appendResult writes a value as memory is granted. If that runs out it starts
// over once there is enough, so that it holds none while it waits.
func (c *call) appendResult(dst []byte, value any) ([]byte, error) {
	writer, limits := c.server.writerOf(c.endpoint), &c.server.settings.Limits
	c.encoding = encoding{meter: wire.Meter{Grow: c.growReply}}
	out, err := writer.Append(dst, value, c.wanted, c.mask, &c.encoding.meter)
	if !c.encoding.mayRetry || !errors.Is(err, memory.ErrBusy) {
		return out, err
	}
	_ = c.awaitReply(0) // Giving back cannot fail.
	if err := c.awaitReply(min(limits.ResultBytes, limits.memoryBytes()/2/c.replyCopies())); err != nil {
		return dst, err
	}
	c.encoding = encoding{meter: wire.Meter{Grow: c.growReply}, isRetry: true}
	return writer.Append(dst, value, c.wanted, c.mask, &c.encoding.meter)
}

func (c *call) growReply(size int, canRetry bool) error {
	switch c.encoding.mayRetry = canRetry && !c.encoding.isRetry; {
	case c.replyCopies()*size <= int(c.replyHeld.Load()):
		return nil
	case c.encoding.mayRetry:
		return c.holdReply(size, 0)
	}
	return c.awaitReply(size)
}
