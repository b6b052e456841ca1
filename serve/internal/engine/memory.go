package engine

import (
	"errors"
	"reflect"
	"time"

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
type argumentRoom struct{ memory.Claim }

// Grow implements bind.Room.
func (r *argumentRoom) Grow(bytes int) error {
	switch err := r.Await(bytes, remotePatience); {
	case errors.Is(err, memory.ErrBusy):
		return fail(busy, "%v; the call was not run, so try again shortly", err)
	case err != nil:
		return fail(invalid, "the call was not run: %v", err)
	}
	return nil
}

// replyBytes returns how much more a result of size bytes needs on its way out.
func (c *call) replyBytes(size int) int {
	if c.request != nil {
		return direct.SDKReplyCopies*size - c.replyHeld
	}
	return direct.PlainReplyCopies*size - c.replyHeld
}

// growReply takes memory for a result that has reached size bytes, if there is some.
func (c *call) growReply(size int) error {
	more := c.replyBytes(size)
	if more <= 0 {
		return nil
	}
	err := c.delivery.Reply.Grow(more)
	if err == nil {
		c.replyHeld += more
	}
	return err
}

// awaitReply makes what the call holds for its result fit size bytes.
func (c *call) awaitReply(size int) error {
	more := c.replyBytes(size)
	if err := c.delivery.Reply.Await(more, c.peer.patience()); errors.Is(err, memory.ErrBusy) {
		return fail(busy, "the call ran, but its result cannot be sent: %v; ask for less, or again shortly", err)
	} else if err != nil {
		return fail(tooLarge, "the call ran, but its result cannot be sent: %v; ask for less", err)
	}
	c.replyHeld += more
	return nil
}

// withinMemory runs an encoder that reports its size as it grows. One that runs
// out of room starts over once there is enough, and holds nothing while it waits.
func (c *call) withinMemory(encode func(grow func(size int) error) ([]byte, error)) ([]byte, error) {
	var refusal error
	encoded, err := encode(func(size int) error {
		refusal = c.growReply(size)
		return refusal
	})
	if refusal != nil {
		_ = c.awaitReply(0) // Giving back cannot fail.
		if err = c.awaitReply(c.server.settings.Limits.ResultBytes); err != nil {
			return encoded, err
		}
		encoded, err = encode(nil)
	}
	if err != nil {
		_ = c.awaitReply(0)
		return encoded, err
	}
	return encoded, c.awaitReply(len(encoded))
}

// contentBytes returns the size of the text and data in one of the SDK's results.
func contentBytes(v reflect.Value, depth int) (size int) {
	switch kind := v.Kind(); {
	case kind == reflect.String, kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return v.Len()
	case depth == 0:
	case kind == reflect.Pointer, kind == reflect.Interface:
		return contentBytes(v.Elem(), depth-1)
	case kind == reflect.Slice:
		for i := range v.Len() {
			size += contentBytes(v.Index(i), depth-1)
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			size += contentBytes(v.Field(i), depth-1)
		}
	}
	return size
}

// contentDepth reaches the blob of a resource that is embedded in a prompt's message.
const contentDepth = 12
