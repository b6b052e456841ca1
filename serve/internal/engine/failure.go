package engine

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/mcpgraft/mcpgraft/internal/mask"
	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/serve/internal/lease"
)

// ErrNotFound marks the error of a call whose subject does not exist.
var ErrNotFound = errors.New("not found")

var errTimeout = fmt.Errorf("the tool's timeout has passed: %w", context.DeadlineExceeded)

// maxErrorLength keeps an error that quotes a whole response out of a model's context.
const maxErrorLength = 16 << 10

// An outcome is how a call ended, as logs and telemetry name it.
type outcome string

const (
	succeeded   outcome = "ok"
	errored     outcome = "error"
	invalid     outcome = "invalid_arguments"
	notFound    outcome = "not_found"
	denied      outcome = "denied"
	busy        outcome = "busy"
	rateLimited outcome = "rate_limited"
	timedOut    outcome = "timeout"
	cancelled   outcome = "cancelled"
	tooLarge    outcome = "result_too_large"
	panicked    outcome = "panic"
)

// A failure is an error whose text is fit for the caller.
type failure struct {
	error
	outcome outcome
	// protocol is set if the error is to be sent as this, even for a tool.
	protocol *jsonrpc.Error
}

func fail(outcome outcome, format string, args ...any) *failure {
	return &failure{outcome: outcome, error: fmt.Errorf(format, args...)}
}

func (f *failure) Unwrap() error { return f.error }

// rpc returns the failure as the protocol reports it for resources and prompts.
func (f *failure) rpc() *jsonrpc.Error {
	if f.protocol != nil {
		return f.protocol
	}
	code := int64(jsonrpc.CodeInternalError)
	switch f.outcome {
	case invalid, notFound:
		code = jsonrpc.CodeInvalidParams
	case denied:
		code = jsonrpc.CodeInvalidRequest
	}
	return &jsonrpc.Error{Code: code, Message: f.Error()}
}

const (
	noReasonText = "the call failed without saying why"
	noRowsText   = "nothing was found"
)

// explain turns whatever went wrong into what the caller is told.
func (c *call) explain(ctx context.Context, err error) *failure {
	text := cmp.Or(errorText(c.mask, err), noReasonText)
	f := &failure{outcome: errored}
	switch known, isKnown := errors.AsType[*failure](err); {
	case isKnown:
		f.outcome, f.protocol = known.outcome, known.protocol
	case errors.Is(context.Cause(ctx), errTimeout):
		f.outcome, text = timedOut, fmt.Sprintf("timed out after %v: %s", c.endpoint.timeout, text)
	case errors.Is(context.Cause(ctx), errShutdown):
		f.outcome, text = cancelled, fmt.Sprintf("cancelled because %v: %s", errShutdown, text)
	case ctx.Err() != nil:
		f.outcome = cancelled
	case errors.Is(err, lease.ErrBusy):
		f.outcome = busy
	case errors.Is(err, ErrNotFound):
		f.outcome = notFound
	case errors.Is(err, sql.ErrNoRows):
		f.outcome, text = notFound, strings.NewReplacer(sql.ErrNoRows.Error(), noRowsText, "no rows in result set", noRowsText).Replace(text)
	}
	f.error = errors.New(wire.Shorten(text, maxErrorLength))
	return f
}

// keepProtocolError marks a protocol error that a method returns as one to send on.
// One that is wrapped, or comes from a plain tool, was met while calling some
// other server, and must reach the model like any error.
func (c *call) keepProtocolError(err error) error {
	rpc, ok := err.(*jsonrpc.Error) //nolint:errorlint // Only an unwrapped one counts.
	if !ok || c.endpoint.method == methodCallTool && !c.endpoint.takesRequest {
		return err
	}
	sent := &jsonrpc.Error{Code: rpc.Code, Message: c.mask.Error(rpc.Message)}
	if c.mask.Error(string(rpc.Data)) == string(rpc.Data) && json.Valid(rpc.Data) {
		sent.Data = rpc.Data
	}
	if !c.endpoint.takesRequest && rpc.Code != jsonrpc.CodeInvalidParams {
		sent.Code = jsonrpc.CodeInternalError
	}
	return &failure{outcome: errored, error: masked(c.mask, err), protocol: sent}
}

// panicked logs a panic while it is being recovered. The caller learns only
// that there was one.
func (s *Server) panicked(m *mask.Masker, noun, name string, value any) *failure {
	s.logger.Error("panic", noun, name, "value", m.Error(fmt.Sprint(value)), "stack", string(debug.Stack()))
	return fail(panicked, "%s %q failed with an internal error; the server's log has the details", noun, name)
}

// catchPanic, when deferred, makes a panic the function's error.
func (s *Server) catchPanic(m *mask.Masker, noun, name string, err *error) {
	if value := recover(); value != nil {
		*err = s.panicked(m, noun, name, value)
	}
}
