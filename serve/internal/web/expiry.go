package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
)

// ErrTokenExpired is why a stream ends with the token that opened it.
var ErrTokenExpired = errors.New("the token has expired; open the stream again with a new one")

// UntilExpiry returns a context that ends when token, which may be nil, expires.
func UntilExpiry(ctx context.Context, token *auth.TokenInfo) (context.Context, context.CancelFunc) {
	if token == nil || token.Expiration.IsZero() {
		return context.WithCancel(ctx)
	}
	return context.WithDeadlineCause(ctx, token.Expiration, ErrTokenExpired)
}

const (
	lastEventHeader = "Last-Event-Id"
	// expiryEvent starts the ID of a stream's last event. The SDK's client drops
	// its session once several streams have ended without a new ID.
	expiryEvent = "expired-"
)

// serveUntilExpiry serves a request without a body, above all the GET of a
// session's stream. The client opens that again, with its new token.
func (h *Handler) serveUntilExpiry(w http.ResponseWriter, r *http.Request, x *exchange) {
	ctx, cancel := UntilExpiry(r.Context(), x.token)
	defer cancel()
	r = r.Clone(ctx)
	// The SDK would refuse it, having no events to replay.
	if strings.HasPrefix(r.Header.Get(lastEventHeader), expiryEvent) {
		r.Header.Del(lastEventHeader)
	}
	x.ctx = ctx
	h.serveSDK(w, r, x)
	if errors.Is(context.Cause(ctx), ErrTokenExpired) && w.Header().Get("Content-Type") == eventStream {
		_, _ = fmt.Fprintf(w, "id: %s%s\n\n", expiryEvent, rand.Text())
	}
}
