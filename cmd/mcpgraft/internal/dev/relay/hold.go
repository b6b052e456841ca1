package relay

import (
	"slices"
	"time"
)

// patience is how long the client's messages wait for a server before the old
// one, or else the stand-in, answers them. Clients give up on one that is silent for long.
const patience = 25 * time.Second

// saves counts the changes to the source: all so far, those that the last reload
// began with, those that are served, and those that the client's messages no longer wait for.
type saves struct{ seen, building, built, waited int }

// A heldLine waits for a server. Its message is nil if it is not one.
type heldLine struct {
	message *message
	line    []byte
}

// Saved says that the source has changed. New messages wait for the reload, so
// that one who saves and then calls does not get the old code.
func (r *Relay) Saved() {
	r.locked(func() { r.saves.seen++ })
}

// Reloading says that the source is about to be read.
func (r *Relay) Reloading() {
	r.locked(func() { r.saves.building = r.saves.seen })
}

// Reloaded says that the source that was read is served, or is known to be broken.
func (r *Relay) Reloaded() {
	r.locked(func() {
		r.saves.catchUp()
		r.release()
	})
}

func (s *saves) catchUp() {
	s.built, s.waited = s.building, max(s.waited, s.building)
}

func (s *saves) treatment() treatment {
	if s.built < s.seen {
		return stale
	}
	return passed
}

func (r *Relay) mustHold() bool {
	return r.current == nil || r.saves.waited < r.saves.seen
}

func (r *Relay) hold(m *message, line []byte) {
	if r.held = append(r.held, heldLine{m, line}); len(r.held) > 1 {
		return
	}
	r.waiting = time.AfterFunc(patience, func() {
		r.locked(func() {
			// Piped input has no deadline, and wants the real answer.
			if len(r.held) > 0 && !r.inputHasEnded() {
				r.saves.waited = r.saves.seen
				r.standIn()
				r.release()
			}
		})
	})
	select {
	case r.wanted <- struct{}{}:
	default:
	}
}

// drop forgets the held request that has an ID, and reports whether there was one.
func (r *Relay) drop(id string) bool {
	i := slices.IndexFunc(r.held, func(h heldLine) bool { return h.message != nil && h.message.ID != nil && key(h.message.ID) == id })
	if i < 0 {
		return false
	}
	if r.held = slices.Delete(r.held, i, i+1); len(r.held) == 0 {
		r.waiting.Stop()
	}
	return true
}

// release passes on the lines that are held, if they need wait no longer.
func (r *Relay) release() {
	if len(r.held) == 0 || r.mustHold() {
		return
	}
	r.waiting.Stop()
	held := r.held
	r.held = nil
	for _, h := range held {
		r.fromClient(h.message, h.line)
	}
}
