package stdio

import (
	"io"
	"sync"
	"sync/atomic"
)

// maxQueued is how many unwritten bytes hold up new work. Starting it faster
// than the client reads would only pile up encoded responses.
const maxQueued = 256 << 10

// maxHeld is the size of a pipe, at which holding more lines back gains nothing.
const maxHeld = 64 << 10

// An output writes whole lines, and knows how far behind it is.
type output struct {
	mu sync.Mutex
	to io.Writer
	// While holding is set, small lines are held until the next write or flush.
	holding atomic.Bool
	held    []byte

	queued, waiters atomic.Int64
	// room wakes the one waiter that is in the turnstile.
	room, turnstile chan struct{}
	// starting is held by the one new call that may be in line at the turnstile.
	starting sync.Mutex
}

func newOutput(to io.Writer) *output {
	return &output{to: to, room: make(chan struct{}, 1), turnstile: make(chan struct{}, 1)}
}

func (o *output) write(line []byte) error {
	o.queued.Add(int64(len(line)))
	o.mu.Lock()
	err := o.add(line)
	o.mu.Unlock()
	if o.queued.Add(-int64(len(line))) <= maxQueued {
		select {
		case o.room <- struct{}{}:
		default:
		}
	}
	return err
}

func (o *output) add(line []byte) error {
	isHolding, fits := o.holding.Load(), len(o.held)+len(line) <= maxHeld
	if fits && isHolding {
		o.held = append(o.held, line...)
		return nil
	}
	if fits && len(o.held) > 0 {
		o.held = append(o.held, line...)
		return o.writeHeld()
	}
	if err := o.writeHeld(); err != nil {
		return err
	}
	_, err := o.to.Write(line)
	return err
}

func (o *output) flush() error {
	o.holding.Store(false)
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.writeHeld()
}

func (o *output) writeHeld() (err error) {
	if len(o.held) > 0 {
		_, err = o.to.Write(o.held)
		o.held = o.held[:0]
	}
	return err
}

// hasRoom spares a call the turnstile, at which a crowd would keep itself slow.
func (o *output) hasRoom() bool { return o.waiters.Load() == 0 && o.queued.Load() <= maxQueued }

// awaitRoom lets waiters through in order, each looking at the queue afresh.
func (o *output) awaitRoom() {
	if o.hasRoom() {
		return
	}
	o.waiters.Add(1)
	defer o.waiters.Add(-1)
	o.turnstile <- struct{}{}
	for o.queued.Load() > maxQueued {
		<-o.room
	}
	<-o.turnstile
}

// awaitRoomToStart leaves the line to calls that already hold their results.
// Behind a crowd of new calls, they would wait until each held one too.
func (o *output) awaitRoomToStart() {
	if o.hasRoom() {
		return
	}
	o.starting.Lock()
	defer o.starting.Unlock()
	o.awaitRoom()
}
