package web

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A sideStream carries what a direct call sends on its session, such as a log
// or a question. The SDK puts that on the stream of a request that it is serving.
// So the first message has it serve a ping, which lasts as long as the call, and
// whose events go ahead of the call's response.
type sideStream struct {
	session *mcp.ServerSession
	reply   *reply
	header  http.Header
	// open returns the values of the ping's context, which tell the SDK the stream.
	open  func() context.Context
	ended chan struct{}
}

type sideStreamKey struct{}

// withSideStream returns the context of a direct call, and what to call when it has run.
func (h *Handler) withSideStream(r *http.Request, x *exchange, reply *reply) (_ context.Context, end func()) {
	s := &sideStream{session: x.session.sdk, reply: reply, ended: make(chan struct{})}
	ping := &exchange{ctx: context.WithoutCancel(x.ctx), token: x.token, forms: x.forms, stateful: true, session: x.session}
	s.open = sync.OnceValue(func() context.Context {
		opened := make(chan context.Context, 2)
		s.header, ping.text = http.Header{}, fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%q,"method":"ping"}`, rand.Text())
		ping.hold = func(ctx context.Context) {
			opened <- context.WithoutCancel(ctx)
			<-s.ended
		}
		go func() {
			h.serveSDK(s, r, ping)
			opened <- context.Background() // It is heard only if the session has ended, which the sender will learn.
		}()
		return <-opened
	})
	return context.WithValue(x.ctx, sideStreamKey{}, s), func() { close(s.ended) }
}

func (s *sideStream) hasEnded() bool {
	select {
	case <-s.ended:
		return true
	default:
		return false
	}
}

// useSideStream is middleware for all that the server sends.
func useSideStream(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if s, ok := ctx.Value(sideStreamKey{}).(*sideStream); ok && request.GetSession() == s.session && !s.hasEnded() {
			ctx = overlay{ctx, s.open()}
		}
		return next(ctx, method, request)
	}
}

func (s *sideStream) Header() http.Header { return s.header }

func (s *sideStream) WriteHeader(int) {}

// Write drops comments, and the ping's own response.
func (s *sideStream) Write(event []byte) (int, error) {
	if _, message, ok := bytes.Cut(event, []byte("data: ")); ok && !s.hasEnded() {
		s.reply.notify(bytes.TrimSpace(message))
	}
	return len(event), nil
}
