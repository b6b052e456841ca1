package bind

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
)

// DefaultMaxBytes is what a value may expand to unless [Options] say otherwise.
const DefaultMaxBytes = 192 << 20

// reserveStep is how much a check may use before it asks for room, so that small ones never do.
const reserveStep = 32 << 10

// What the checker holds for a key or an item that it must remember, and how
// much a byte of a default counts: it is copied as the output grows, and
// nothing that was sent pays for it.
const (
	rememberedBytes = 64
	defaultWeight   = 8
)

// A Room is memory that is shared with other calls.
type Room interface {
	// Grow takes more of it, or says why it cannot.
	Grow(bytes int) error
}

var errTooLarge = errors.New("too large in memory")

// A meter counts what one value expands to.
type meter struct {
	room           Room
	limit          int
	used, reserved int
	// noRoom is the Room's refusal, which is no fault of the value.
	noRoom error
}

func newMeter(opts Options) meter {
	return meter{room: opts.Room, limit: cmp.Or(opts.MaxBytes, DefaultMaxBytes)}
}

func (m *meter) use(bytes int) error {
	m.used += bytes
	if m.used > m.limit {
		return errTooLarge
	}
	if m.room != nil && m.used-m.reserved >= reserveStep {
		m.noRoom = m.room.Grow(m.used - m.reserved)
		m.reserved = m.used
	}
	return m.noRoom
}

func (m *meter) tooLarge() string {
	return fmt.Sprintf("would take more than %s of memory; send fewer items at a time", humanize.IBytes(uint64(m.limit)))
}
