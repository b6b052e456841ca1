package stdio

import (
	"bytes"
	"context"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
)

// acceptDirect returns the job that answers a plain request, or nil for any
// other message.
func (c *Conn) acceptDirect(text []byte) (job func()) {
	if c.config.Route == nil || !c.introduced.Load() {
		return nil
	}
	request := direct.Parse(text)
	if request == nil {
		return nil
	}
	request.Notify, request.Session = c.notify, c.session
	answer := c.config.Route(request)
	if answer == nil {
		return nil
	}
	weight, kept := len(text), []byte(nil)
	if request.Handover != nil {
		weight, kept = direct.SDKWeight(text), bytes.Clone(text)
	}
	ctx, cancel := context.WithCancelCause(c.ctx)
	request.Cancel = cancel
	var refusal *jsonrpc.Error
	if request.Reply, refusal = c.claim(weight); refusal == nil {
		refusal = c.ledger.accept(request.ID, entry{Delivery: request.Delivery})
	}
	if refusal != nil {
		cancel(nil)
		c.write(refusalOf(request.ID, refusal))
		return func() {}
	}
	return func() {
		defer cancel(nil)
		if !request.Respond(ctx, c.paced(answer), func(response []byte, _ *jsonrpc.Error) { c.respond(request.ID, response) }) {
			c.handOver(ctx, request.ID, kept)
		}
	}
}

// handOver gives the SDK a request that has run, and is already in the ledger.
func (c *Conn) handOver(ctx context.Context, id jsonrpc.ID, text []byte) {
	switch message, _, err := direct.Decode(text); {
	case ctx.Err() != nil: // The SDK would not hear of the cancellation.
		c.respond(id, nil)
	case err != nil:
		c.respond(id, direct.AppendError(nil, id, errNotJSON))
	default:
		c.forward(message)
	}
}

// paced neither starts a call nor builds its response while the client is behind.
func (c *Conn) paced(answer direct.Answer) direct.Answer {
	return func(ctx context.Context) (direct.Result, *jsonrpc.Error) {
		c.out.awaitRoomToStart()
		defer c.out.awaitRoom()
		return answer(ctx)
	}
}
