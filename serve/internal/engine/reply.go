package engine

import (
	"bytes"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// What a model reads in place of a result. Some model APIs refuse empty content.
const (
	doneText     = "Done."
	noResultText = "No result."
)

// A reply is what a caller is sent for a result. All deciding is done here, so
// that the two encoders in reply_encoders.go only spell it out.
type reply struct {
	call *call
	// result owns the memory of text and structured.
	result           result
	text, structured []byte
}

// reply returns the reply to a result, or the protocol's error in its place.
func (c *call) reply(r result) (reply, *jsonrpc.Error) {
	if err := c.protocolError(r); err != nil {
		return reply{}, err
	}
	sent := reply{call: c, result: r}
	if r.body != nil {
		sent.text = r.body.Bytes
	}
	if c.endpoint.method != methodCallTool {
		return sent, nil
	}
	switch kind := c.endpoint.result; r.form {
	case asFailure:
		sent.text = []byte(r.failure.Error())
	case asNothing:
		sent.text = []byte(doneText)
	case asAbsent:
		if sent.text = []byte(noResultText); kind == spec.ObjectResult || kind == spec.ValueResult {
			sent.structured = []byte("{}")
		}
	case asText:
		if len(bytes.TrimSpace(sent.text)) == 0 {
			sent.text = describeBlank(sent.text)
		}
	case asJSON:
		sent.structured = sent.text
	}
	return sent, nil
}

// protocolError is nil for most failures of a tool, which a model must read.
func (c *call) protocolError(r result) *jsonrpc.Error {
	switch f, method := r.failure, c.endpoint.method; {
	case r.form == asMissing:
		return c.missingResource()
	case r.form != asFailure:
		return nil
	case method == methodCallTool:
		return f.protocol
	case method == methodReadResource && (f.outcome == notFound || f.outcome == invalid):
		missing := c.missingResource()
		missing.Message += ": " + f.Error()
		return missing
	case method == methodReadResource && isMissingResource(f.rpc()): // The method used the SDK's error.
		return &jsonrpc.Error{Code: c.missingResource().Code, Message: f.rpc().Message, Data: f.rpc().Data}
	default:
		return f.rpc()
	}
}

func (c *call) missingResource() *jsonrpc.Error {
	missing, _ := errors.AsType[*jsonrpc.Error](mcp.ResourceNotFoundError(c.uri))
	if !c.isModern {
		missing.Code = codeEarlierNotFound
	}
	return missing
}
