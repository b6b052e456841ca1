package stdio

import (
	"context"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
)

const (
	// workers is how many goroutines stand by for direct requests. Their stacks
	// have already grown, which a new goroutine's must do on every call.
	workers = 8
	// patience is how long a call may keep the reader from its input.
	patience = time.Millisecond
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
	request.Notify = c.write
	answer := c.config.Route(request)
	if answer == nil {
		return nil
	}
	ctx, cancel := context.WithCancel(c.ctx)
	var refusal *jsonrpc.Error
	if request.Reply, refusal = c.claim(len(text)); refusal == nil {
		refusal = c.ledger.accept(request.ID, entry{cancel: cancel, claim: request.Reply})
	}
	if refusal != nil {
		cancel()
		c.write(refusalOf(request.ID, refusal))
		return func() {}
	}
	return func() {
		defer cancel()
		request.Respond(ctx, c.paced(answer), func(response []byte, _ *jsonrpc.Error) { c.respond(request.ID, response) })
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

// start runs a job, and reports whether the calling goroutine is still the
// reader. The reader runs a lone job itself, since waking a thread costs more
// than a small call does. If the job lasts, takeover starts another reader.
func (c *Conn) start(job func(), takeover *time.Timer) (reading bool) {
	if c.in.Buffered() == 0 && c.ledger.unanswered() == 1 {
		takeover.Reset(patience)
		job()
		return takeover.Stop()
	}
	select {
	case c.jobs <- job:
	default:
		go job()
	}
	return true
}

func (c *Conn) work() {
	for {
		select {
		case job := <-c.jobs:
			job()
		case <-c.ctx.Done():
			return
		}
	}
}
