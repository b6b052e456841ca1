package serve

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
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
	done      chan *failure
}

// A question is one that a method is waiting to have answered.
type question struct {
	id           string
	params       *mcp.ElicitParams
	conversation *conversation
	answer       chan *mcp.ElicitResult
	giveUp       context.CancelCauseFunc
}

// converse begins a conversation or, if c brings an answer, continues one.
func (c *call) converse(ctx context.Context) *failure {
	responses, state := inputOf(c.request)
	if !strings.HasPrefix(state, questionPrefix) {
		return c.beginConversation(ctx).attend(ctx, c)
	}
	answer, answered := responses[state].(*mcp.ElicitResult)
	q := c.server.questions.find(state, c, answered)
	switch {
	case q == nil:
		return fail(invalid, "no call with these arguments is waiting for this answer: it has ended, or is on another server; "+
			"what it did before it asked may have taken effect")
	case !answered:
		return c.pose(ctx, q)
	}
	q.conversation.call.progress.redirect(ctx, &c.progress)
	q.answer <- answer
	return q.conversation.attend(ctx, c)
}

func (c *call) beginConversation(ctx context.Context) *conversation {
	v := &conversation{questions: make(chan *question), done: make(chan *failure, 1)}
	v.call = c.server.newCall(ctx, c.endpoint, c.request, c.arguments)
	v.call.conversation = v
	ctx, v.cancel = context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		defer v.cancel()
		failed := goroutineExited
		defer func() { v.done <- failed }()
		failed = v.call.observe(ctx)
	}()
	return v
}

// attend answers the request of c with the method's result or its next question.
func (v *conversation) attend(ctx context.Context, c *call) *failure {
	defer context.AfterFunc(ctx, v.cancel)()
	select {
	case q := <-v.questions:
		v.call.progress.mute()
		return c.pose(ctx, q)
	case failed := <-v.done:
		if failed == nil {
			c.result = v.call.result
		}
		return failed
	}
}

func (c *call) pose(ctx context.Context, q *question) *failure {
	if err := c.encodeSDK(inputRequired(c.endpoint.method, mcp.InputRequestMap{q.id: q.params}, q.id)); err != nil {
		q.giveUp(err)
		return c.explain(ctx, err)
	}
	return nil
}

// ask waits for the answer to a question. If none comes, the method's context
// goes on, so that it can undo what it has done.
func (v *conversation) ask(ctx context.Context, params *mcp.ElicitParams) (*mcp.ElicitResult, error) {
	s := v.call.server
	if err := v.call.checkCapabilities(mcp.InputRequestMap{"": params}); err != nil {
		return nil, err
	}
	patience := s.settings.limits.SessionIdle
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

var errTooManyQuestions = errors.New("the user did not answer, and too many other questions were waiting")

// openQuestions are those that wait for an answer. Nothing tells a server that a
// client has walked away from one, so the oldest makes room for the newest.
type openQuestions struct {
	limit int

	mu    sync.Mutex
	list  []*question // oldest first
	ended bool
}

func (o *openQuestions) add(q *question) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.ended {
		q.giveUp(errShutdown)
		return
	}
	if len(o.list) >= o.limit {
		// A caller who has one open gives up their own, not another's.
		i := max(0, slices.IndexFunc(o.list, func(old *question) bool { return old.conversation.call.peer.is(q.conversation.call.peer) }))
		o.list[i].giveUp(errTooManyQuestions)
		o.list = slices.Delete(o.list, i, i+1)
	}
	o.list = append(o.list, q)
}

func (o *openQuestions) remove(q *question) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.list = slices.DeleteFunc(o.list, func(open *question) bool { return open == q })
}

// find returns the question with the ID if c repeats the call that asked it. Once
// it is answered, it is found no more.
func (o *openQuestions) find(id string, c *call, answered bool) *question {
	o.mu.Lock()
	defer o.mu.Unlock()
	i := slices.IndexFunc(o.list, func(q *question) bool { return q.id == id })
	if i < 0 || !c.repeats(o.list[i].conversation.call) {
		return nil
	}
	q := o.list[i]
	if answered {
		o.list = slices.Delete(o.list, i, i+1)
	}
	return q
}

// end gives up every question, once no answer can arrive.
func (o *openQuestions) end() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.ended = true
	for _, q := range o.list {
		q.giveUp(errShutdown)
	}
}

func (c *call) repeats(first *call) bool {
	return c.endpoint == first.endpoint && c.peer.is(first.peer) && c.peer.may(c.endpoint) &&
		bytes.Equal(c.canonicalArguments(), first.canonicalArguments())
}

// canonicalArguments are the same however a client spaces and orders them.
func (c *call) canonicalArguments() []byte {
	arguments := jsontext.Value(c.arguments).Clone()
	_ = arguments.Format(jsontext.ReorderRawObjects(true)) // What is not JSON stays as it is.
	return arguments
}
