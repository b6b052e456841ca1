package engine

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Under protocol 2026-07-28 a question ends its request, and the answer comes
// in a new one. The method waits in between, so that it runs once.

// questionPrefix tells our request states from those of a method.
const questionPrefix = "mcpgraft-question-"

// A conversation is a call that may outlive the request that began it.
type conversation struct {
	call      *call
	cancel    context.CancelFunc
	questions chan *question
	done      chan result
}

// A question is one that a method is waiting to have answered.
type question struct {
	id           string
	params       *mcp.ElicitParams
	conversation *conversation
	answer       chan *mcp.ElicitResult
	giveUp       context.CancelCauseFunc
}

// conversing begins a conversation for a call that may ask a question, or
// continues one with the answer that a call brings.
func conversing(next step) step {
	return func(ctx context.Context, c *call) result {
		if !c.endpoint.takesRequest || !c.isModern || c.isStateless() {
			return next(ctx, c)
		}
		if responses, state := inputOf(c.request); strings.HasPrefix(state, questionPrefix) {
			return c.continueConversation(ctx, state, responses[state])
		}
		v := &conversation{questions: make(chan *question), done: make(chan result, 1)}
		lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
		v.call, v.cancel, c.conversation = c, cancel, v
		go func() {
			defer cancel()
			v.done <- next(lasting, c)
		}()
		return v.attend(ctx, c)
	}
}

func (c *call) continueConversation(ctx context.Context, id string, response mcp.InputResponse) result {
	answer, answered := response.(*mcp.ElicitResult)
	q := c.server.questions.find(id, c, answered)
	switch {
	case q == nil:
		return failed(fail(invalid, "no call with these arguments is waiting for this answer: it has ended, or is on another server; "+
			"what it did before it asked may have taken effect"))
	case !answered:
		return c.pose(ctx, q)
	}
	progress := &q.conversation.call.progress
	progress.redirect(ctx, &c.progress)
	defer progress.mute()
	q.answer <- answer
	return q.conversation.attend(ctx, c)
}

// attend answers the request of c with the method's result or its next question.
func (v *conversation) attend(ctx context.Context, c *call) result {
	defer context.AfterFunc(ctx, v.cancel)()
	select {
	case q := <-v.questions:
		return c.pose(ctx, q)
	case r := <-v.done:
		if c == v.call {
			return r
		}
		// The memory that the first request claimed for it has been given back.
		r, err := c.fitted(r, nil)
		if err != nil {
			return failed(c.explain(ctx, err))
		}
		return r
	}
}

func (c *call) pose(ctx context.Context, q *question) result {
	r, err := c.fitted(c.encodeSDK(inputRequired(c.endpoint.method, mcp.InputRequestMap{q.id: q.params}, q.id)))
	if err != nil {
		q.giveUp(err)
		return failed(c.explain(ctx, err))
	}
	return r
}

// ask waits for the answer to a question. If none comes, the method's context
// goes on, so that it can undo what it has done.
func (v *conversation) ask(ctx context.Context, params *mcp.ElicitParams) (*mcp.ElicitResult, error) {
	s := v.call.server
	if err := v.call.checkCapabilities(mcp.InputRequestMap{"": params}); err != nil {
		return nil, err
	}
	patience := s.settings.Limits.SessionIdle
	ctx, stop := context.WithTimeoutCause(ctx, patience, fmt.Errorf("the user did not answer within %v", patience))
	defer stop()
	q := &question{id: questionPrefix + rand.Text(), params: params, conversation: v, answer: make(chan *mcp.ElicitResult, 1)}
	ctx, q.giveUp = context.WithCancelCause(ctx)
	defer q.giveUp(nil)
	s.questions.add(q)
	defer s.questions.remove(q)

	select {
	case v.questions <- q:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	select {
	case answer := <-q.answer:
		return answer, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
