package serve

import (
	"context"
	"maps"
	"net/http"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/serve/internal/authn"
)

// An Identity is what a verified token says of its bearer.
type Identity struct {
	Subject string
	Scopes  []string
	Claims  map[string]any
}

// Caller returns who made the call in ctx. It reports false if they sent no
// verified token, as on stdio.
func Caller(ctx context.Context) (Identity, bool) {
	c := callOf(ctx)
	if c == nil || c.peer.token == nil {
		return Identity{}, false
	}
	token := c.peer.token
	return Identity{Subject: token.UserID, Scopes: slices.Clone(token.Scopes), Claims: maps.Clone(token.Extra)}, true
}

// A peer is the sender of a request. The zero peer owns the process.
type peer struct {
	remote bool
	header http.Header
	token  *auth.TokenInfo
}

func peerOf(ctx context.Context, request mcp.Request) peer {
	// The SDK's older SSE transport leaves no sign of HTTP but in the context.
	p := peer{remote: ctx.Value(http.ServerContextKey) != nil}
	if extra := request.GetExtra(); extra != nil {
		p.remote, p.header, p.token = true, extra.Header, extra.TokenInfo
	}
	return p
}

func (p peer) may(e *endpoint) bool {
	return !p.remote || authn.HasScopes(p.token, e.scopes)
}

// isIndividual reports whether the server tells this peer from others.
func (p peer) isIndividual() bool {
	return p.token != nil && p.token.UserID != authn.StaticUser
}

// is reports whether two requests came from one caller, as far as tokens tell.
func (p peer) is(other peer) bool {
	return p.remote == other.remote && p.subject() == other.subject()
}

func (p peer) subject() string {
	if p.token == nil {
		return ""
	}
	return p.token.UserID
}
