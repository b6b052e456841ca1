package direct

import (
	"context"
	"errors"
	"io"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Handover takes a result that only the SDK can send, such as a question, to
// the SDK. The transport then gives it the request, which is not run again.
type Handover struct{ result atomic.Pointer[mcp.Result] }

// Put leaves a result to be taken.
func (h *Handover) Put(result mcp.Result) { h.result.Store(&result) }

// Take returns the result once. It returns nil if there is none, or h is nil.
func (h *Handover) Take() mcp.Result {
	if h == nil {
		return nil
	}
	if result := h.result.Swap(nil); result != nil {
		return *result
	}
	return nil
}

// ForSDK returns a call or a read as the SDK would give it to a handler.
func (r *Request) ForSDK(session *mcp.ServerSession) mcp.Request {
	whole := r.wholeMeta()
	var extra *mcp.RequestExtra
	if r.Header != nil {
		// No events are kept, so a client could not resume a stream that was closed.
		extra = &mcp.RequestExtra{Header: r.Header, TokenInfo: r.Token, CloseSSEStream: func(mcp.CloseSSEStreamArgs) {}}
	}
	if r.Method == ReadResource {
		return &mcp.ReadResourceRequest{ID: r.ID, Session: session, Extra: extra, Params: &mcp.ReadResourceParams{Meta: whole, URI: r.Name}}
	}
	return &mcp.CallToolRequest{ID: r.ID, Session: session, Extra: extra, Params: &mcp.CallToolParamsRaw{Meta: whole, Name: r.Name, Arguments: r.Arguments}}
}

// OpenSession returns a session for one modern request, as the SDK has over HTTP.
// What is sent on it goes ahead of the response. It must be closed.
func (r *Request) OpenSession(ctx context.Context, server *mcp.Server) (*mcp.ServerSession, error) {
	declared := &mcp.CallToolRequest{Params: &mcp.CallToolParamsRaw{Meta: r.wholeMeta()}}
	client := &mcp.InitializeParams{ProtocolVersion: ModernVersion, ClientInfo: declared.ClientInfo(), Capabilities: declared.ClientCapabilities()}
	state := &mcp.ServerSessionState{InitializeParams: client, NegotiatedProtocolVersion: ModernVersion}
	return server.Connect(ctx, &notifier{r.Notify, make(chan struct{})}, &mcp.ServerSessionOptions{State: state})
}

var errNoRequests = errors.New("stateless servers cannot make requests")

// A notifier is a connection on which the server only speaks.
type notifier struct {
	notify func(message []byte)
	closed chan struct{}
}

func (n *notifier) Connect(context.Context) (mcp.Connection, error) { return n, nil }

func (n *notifier) SessionID() string { return "" }

func (n *notifier) Close() error {
	close(n.closed)
	return nil
}

func (n *notifier) Read(context.Context) (jsonrpc.Message, error) {
	<-n.closed
	return nil, io.EOF
}

func (n *notifier) Write(_ context.Context, message jsonrpc.Message) error {
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		return errNoRequests
	}
	encoded, err := jsonrpc.EncodeMessage(message)
	if err == nil {
		n.notify(encoded)
	}
	return err
}
