package stdio

import (
	"errors"
	"io"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
	"github.com/mcpgraft/mcpgraft/serve/internal/memory"
)

// firstWithoutBatches is the revision that took batches out of the protocol.
const firstWithoutBatches = "2025-06-18"

// memoryWait is how long a message waits for memory that no one is giving back.
const memoryWait = 2 * time.Second

// read serves the input until it ends, or until another goroutine takes over.
func (c *Conn) read() {
	for c.readErr == nil {
		var l line
		l, c.readErr = readLine(c.in, c.config.MaxRequest)
		if job := c.receiveLine(l); job != nil && !c.start(job) {
			return
		}
	}
	if errors.Is(c.readErr, io.EOF) {
		c.readErr = nil
	}
	c.end(c.readErr)
}

// receiveLine deals with a line, or returns the job that will.
func (c *Conn) receiveLine(l line) (job func()) {
	switch {
	case l.oversize:
		c.reply(c.refuse(l, direct.TooLarge(c.config.MaxRequest)))
	case len(l.text) == 0:
	case l.text[0] == '[':
		c.receiveBatch(l.text)
	default:
		if job = c.acceptDirect(l.text); job == nil {
			refusal, _ := c.receive(l, nil)
			c.reply(refusal)
		}
	}
	return job
}

// claim takes memory for a message. Piped lines all arrive together, so it
// waits for earlier ones to be answered.
func (c *Conn) claim(bytes int) (*memory.Claim, *jsonrpc.Error) {
	claim := &memory.Claim{Budget: c.config.Memory, IsRequest: true}
	if err := claim.Await(bytes, memoryWait); err != nil {
		return nil, direct.NoMemory(err)
	}
	claim.IsRequest = false // It goes on to hold the reply.
	return claim, nil
}

func (c *Conn) reply(response []byte) {
	if response != nil {
		c.write(response)
	}
}

// receive hands a message to the SDK. It returns the refusal to send instead,
// if any, and whether the SDK now owes a response.
func (c *Conn) receive(l line, in *batch) (refusal []byte, owed bool) {
	// Nesting beyond what can be read says nothing against a line's syntax.
	if !jsontext.Value(l.text).IsValid(wire.Permissive) && !wire.NestsDeeper(l.text, wire.SDKDepth) {
		return direct.AppendError(nil, jsonrpc.ID{}, errNotJSON), false
	}
	claim, failure := c.claim(direct.SDKWeight(l.text))
	if failure != nil {
		return c.refuse(l, failure), false
	}
	defer func() {
		if !owed {
			claim.Release()
		}
	}()
	message, _, err := direct.Decode(l.text)
	if err != nil {
		return c.refuse(l, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "not a valid JSON-RPC message: " + err.Error()}), false
	}
	if request, ok := message.(*jsonrpc.Request); ok {
		if owed = request.IsCall(); !owed {
			c.ledger.cancel(direct.Cancels(request))
		} else if refusal := c.ledger.accept(request.ID, entry{batch: in, Delivery: direct.Delivery{Reply: claim}}); refusal != nil {
			return refusalOf(request.ID, refusal), false
		}
	}
	c.forward(message)
	return nil, owed
}

func (c *Conn) receiveBatch(text []byte) {
	// Its messages claim their own memory, but only once it has been taken apart.
	claim, failure := c.claim(direct.SDKWeight(text))
	if failure != nil {
		c.write(direct.AppendError(nil, jsonrpc.ID{}, failure))
		return
	}
	claim.Release()
	var messages []jsontext.Value
	if json.Unmarshal(text, &messages, wire.Permissive) != nil {
		c.write(direct.AppendError(nil, jsonrpc.ID{}, errNotJSON))
		return
	}
	client := c.session.InitializeParams()
	if len(messages) == 0 || client != nil && client.ProtocolVersion >= firstWithoutBatches {
		c.write(direct.AppendError(nil, jsonrpc.ID{}, errBatch))
		return
	}
	b := &batch{waiting: len(messages)}
	for _, message := range messages {
		if refusal, owed := c.receive(line{text: message, tail: last(message)}, b); !owed {
			c.reply(b.add(refusal))
		}
	}
}

var (
	errNotJSON = &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "the line is not valid JSON; send one message a line"}
	errBatch   = &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "a batch must not be empty, and needs a protocol version before " + firstWithoutBatches}
)

// refuse returns the response to a line that cannot be decoded. If the line
// answers a question of the server's, the asker gets the failure instead.
func (c *Conn) refuse(l line, failure *jsonrpc.Error) []byte {
	id, isResponse := l.id()
	if isResponse {
		c.forward(&jsonrpc.Response{ID: id, Error: failure})
		return nil
	}
	return direct.AppendError(nil, id, failure)
}

func refusalOf(id jsonrpc.ID, failure *jsonrpc.Error) []byte {
	// Under its ID, this would pass for the response to the earlier request.
	if failure == direct.ErrDuplicateID {
		id = jsonrpc.ID{}
	}
	return direct.AppendError(nil, id, failure)
}
