package web

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/mcpgraft/mcpgraft/serve/internal/authn"
	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
)

const (
	sessionHeader = "Mcp-Session-Id"
	versionHeader = "Mcp-Protocol-Version"
	methodHeader  = "Mcp-Method"
	nameHeader    = "Mcp-Name"
)

// serve handles a request from a caller who has been let in.
func (h *Handler) serve(w http.ResponseWriter, r *http.Request) {
	x := &exchange{token: auth.TokenInfoFromContext(r.Context())}
	id := r.Header.Get(sessionHeader)
	x.stateful = h.config.MaxSessions > 0 &&
		(id != "" || r.Header.Get(versionHeader) < direct.ModernVersion && r.Header.Get(methodHeader) == "")
	if x.stateful && id != "" {
		var status int
		if x.session, status = h.sessions.enter(id, x.owner()); x.session == nil {
			// A balancer should retry elsewhere, not tell the client to start over.
			if h.accept(w) {
				h.accepted.Done()
				http.Error(w, "the session has ended, or is not this caller's", status)
			}
			return
		}
		defer h.sessions.leave(x.session)
	}
	if r.Method != http.MethodPost {
		h.serveUntilExpiry(w, r, x)
		return
	}

	defer x.body.free()
	text, ok := h.readBody(w, r, &x.body)
	if !ok {
		return
	}
	plain := direct.Parse(text)
	summary := summarize(plain, text)
	// The SDK would start every message of a batch at once.
	if summary.batchSize > h.config.MaxCalls {
		message := fmt.Sprintf("a batch may hold at most %d messages; none of these was run", h.config.MaxCalls)
		writeError(w, http.StatusRequestEntityTooLarge, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: message})
		return
	}
	// Running calls may be waiting for a response or a cancellation.
	if summary.isCall {
		if !h.accept(w) {
			return
		}
		defer h.accepted.Done()
	} else if x.session != nil {
		x.session.cancel(summary.cancels)
	}
	if needed := h.config.Scopes(summary.method, summary.name); !authn.HasScopes(x.token, needed) {
		h.forbid(w, r, x.token, needed)
		return
	}
	if !h.serveDirect(w, r, x, plain) {
		h.serveSDK(w, r, x, text)
	}
}

func (h *Handler) forbid(w http.ResponseWriter, r *http.Request, caller *auth.TokenInfo, needed []string) {
	if h.config.Guard != nil {
		h.config.Guard.Forbid(w, r, caller, needed)
		return
	}
	http.Error(w, "this needs a token with the scopes: "+strings.Join(needed, " "), http.StatusForbidden)
}

// unavailable refuses a request that is safe to send again.
func unavailable(w http.ResponseWriter, failure *jsonrpc.Error) {
	w.Header().Set("Retry-After", "1")
	writeError(w, http.StatusServiceUnavailable, failure)
}

func writeError(w http.ResponseWriter, status int, failure *jsonrpc.Error) {
	writeJSON(w, status, direct.AppendError(nil, jsonrpc.ID{}, failure))
}
