package engine

import (
	"bytes"
	"errors"
	"slices"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/serve/spec"
)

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
	differs := func(arg spec.InternalArg) bool {
		return !slices.Equal(c.peer.Header.Values(arg.Header), first.peer.Header.Values(arg.Header))
	}
	return c.endpoint == first.endpoint && c.peer.is(first.peer) && !slices.ContainsFunc(c.server.headerPins, differs) && c.peer.may(c.endpoint) &&
		bytes.Equal(c.canonicalArguments(), first.canonicalArguments())
}

// canonicalArguments are the same however a client spaces and orders them.
func (c *call) canonicalArguments() []byte {
	arguments := jsontext.Value(c.arguments).Clone()
	_ = arguments.Format(jsontext.ReorderRawObjects(true)) // What is not JSON stays as it is.
	return arguments
}
