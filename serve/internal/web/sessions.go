package web

import (
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/serve/internal/memory"
)

var errTooManySessions = &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "too many sessions are in use; try again shortly"}

// sessions bounds the SDK's sessions in number and in idle time. The SDK's own
// timeout would neither see direct calls nor spare a client that is listening.
type sessions struct {
	limit   int
	maxIdle time.Duration

	mu   sync.Mutex
	all  map[*session]struct{} // with those that are only reserved
	byID map[string]*session
}

type session struct {
	owner string
	// claim is for what the client has said of itself.
	claim memory.Claim

	// These are guarded by the table's lock.
	sdk       *mcp.ServerSession
	requests  int
	idleSince time.Time
	expiry    *time.Timer
}

func newSessions(limit int, maxIdle time.Duration) *sessions {
	return &sessions{limit: limit, maxIdle: maxIdle, all: map[*session]struct{}{}, byID: map[string]*session{}}
}

// reserve makes room for a session, or returns nil if all are in use. Clients
// often vanish without ending theirs, so the longest idle one gives way.
func (t *sessions) reserve(owner string, budget *memory.Budget) *session {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.all) >= t.limit {
		var oldest *session
		for s := range t.all {
			if s.requests == 0 && (oldest == nil || s.idleSince.Before(oldest.idleSince)) {
				oldest = s
			}
		}
		if oldest == nil {
			return nil
		}
		t.remove(oldest)
	}
	s := &session{owner: owner, requests: 1, claim: memory.Claim{Budget: budget}}
	t.all[s] = struct{}{}
	return s
}

// open joins a reservation to the session that the SDK made for it.
func (t *sessions) open(s *session, sdk *mcp.ServerSession) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, reserved := t.all[s]; !reserved {
		go sdk.Close()
		return
	}
	if s.sdk != nil {
		return
	}
	s.sdk = sdk
	t.byID[sdk.ID()] = s
	go func() {
		_ = sdk.Wait()
		t.end(s)
	}()
}

// enter returns the caller's session, or the status that refuses it.
func (t *sessions) enter(id, caller string) (*session, int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.byID[id]
	switch {
	case s == nil:
		return nil, http.StatusNotFound
	case s.owner != caller:
		return nil, http.StatusForbidden
	}
	s.requests++
	return s, 0
}

// leave follows reserve or enter.
func (t *sessions) leave(s *session) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s.requests--
	if _, open := t.all[s]; !open || s.requests > 0 {
		return
	}
	s.idleSince = time.Now()
	switch {
	case s.sdk == nil:
		t.remove(s)
	case s.expiry == nil:
		s.expiry = time.AfterFunc(t.maxIdle, func() { t.expire(s) })
	default:
		s.expiry.Reset(t.maxIdle)
	}
}

func (t *sessions) expire(s *session) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if s.requests == 0 && time.Since(s.idleSince) >= t.maxIdle {
		t.remove(s)
	}
}

func (t *sessions) end(s *session) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.remove(s)
}

func (t *sessions) closeAll() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for s := range t.all {
		t.remove(s)
	}
}

func (t *sessions) remove(s *session) {
	if _, open := t.all[s]; !open {
		return
	}
	delete(t.all, s)
	s.claim.Release()
	if s.expiry != nil {
		s.expiry.Stop()
	}
	if s.sdk != nil {
		delete(t.byID, s.sdk.ID())
		go s.sdk.Close() // It waits for running calls.
	}
}
