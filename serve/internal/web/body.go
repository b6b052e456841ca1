package web

import (
	"bytes"
	"errors"
	"io"
	"net/http"

	"github.com/mcpgraft/mcpgraft/serve/internal/buffer"
	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
	"github.com/mcpgraft/mcpgraft/serve/internal/memory"
)

// smallBody parts the two pools, so that a small request never holds a large buffer.
const smallBody = 16 << 10

var smallBodies, largeBodies buffer.Pool

// A body claims memory as its bytes arrive, so a length that is only declared
// takes no one's room.
type body struct {
	from   io.Reader
	buffer *buffer.Buffer
	size   int
	claim  memory.Claim
}

func (b *body) Read(p []byte) (int, error) {
	n, err := b.from.Read(p)
	b.size += n
	if refusal := b.claim.Reach(max(direct.PlainRequestCopies*b.size, cap(b.buffer.Bytes))); refusal != nil {
		return n, refusal
	}
	return n, err
}

func (b *body) free() {
	if b.buffer != nil {
		b.buffer.Free()
		b.buffer = nil
	}
	b.claim.Release()
}

// readBody reads the request into b, which must then be freed, or responds
// with why it cannot.
func (h *Handler) readBody(w http.ResponseWriter, r *http.Request, b *body) (text []byte, ok bool) {
	limit, pool := int64(h.config.MaxRequest), &smallBodies
	if r.ContentLength > smallBody {
		pool = &largeBodies
	}
	b.from, b.buffer = http.MaxBytesReader(w, r.Body, limit), pool.Get()
	b.claim.Budget, b.claim.IsRequest = h.config.Memory, true
	var err error = &http.MaxBytesError{}
	if r.ContentLength <= limit {
		into := bytes.NewBuffer(b.buffer.Bytes)
		if _, err = into.ReadFrom(b); err == nil {
			text = into.Bytes()
			if pool == &largeBodies || len(text) <= smallBody {
				b.buffer.Bytes = text
			}
			return bytes.TrimPrefix(text, []byte("\ufeff")), true
		}
	}
	b.free()
	// To keep the connection, net/http would wait for more of the body first.
	w.Header().Set("Connection", "close")
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		writeError(w, http.StatusRequestEntityTooLarge, direct.TooLarge(h.config.MaxRequest))
	case errors.Is(err, memory.ErrBusy), errors.Is(err, memory.ErrTooLarge):
		// Many clients read nothing until they have sent it all.
		control := http.NewResponseController(w)
		_ = control.EnableFullDuplex()
		refuseMemory(w, err)
		_ = control.Flush()
		_, _ = io.Copy(io.Discard, b.from)
	default:
		http.Error(w, "the request's body could not be read", http.StatusBadRequest)
	}
	return nil, false
}

func refuseMemory(w http.ResponseWriter, cause error) {
	if errors.Is(cause, memory.ErrTooLarge) {
		writeError(w, http.StatusRequestEntityTooLarge, direct.NoMemory(cause))
		return
	}
	unavailable(w, direct.NoMemory(cause))
}
