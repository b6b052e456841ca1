package serve

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/serve/internal/buffer"
)

// dynamicResult is the kind of a Function's result, which only its value tells.
const dynamicResult ResultKind = -1

// What a model reads in place of a result. Some model APIs refuse empty content.
const (
	doneText     = "Done."
	noResultText = "No result."
)

// A result is a method's return value, encoded once and sharing no memory
// with it. Its body must be freed.
type result struct {
	form resultForm
	body *buffer.Buffer
	sdk  mcp.Result

	// ready and err say how the method's latest run ended, whatever middleware
	// made of that.
	ready bool
	err   error
}

var resultBodies buffer.Pool

type resultForm int

const (
	asNothing resultForm = iota // the method returns no value
	asAbsent                    // it returned nil
	asText
	asJSON
	asBinary
	asSDK
)

func (r *result) reset() {
	if r.body != nil {
		r.body.Free()
	}
	*r = result{}
}

func (c *call) encode(value any) error {
	r, kind, limit := &c.result, c.endpoint.result, c.server.settings.limits.ResultBytes
	r.body = resultBodies.Get()
	v := reflect.ValueOf(value)
	for v.Kind() == reflect.Pointer && (kind == TextResult || kind == BinaryResult) {
		v = v.Elem()
	}
	switch _, isString := value.(string); {
	case kind == NoResult:
		r.form = asNothing
	case isNil(value) || !v.IsValid():
		r.form = asAbsent
	case kind == SDKResult:
		return c.encodeSDK(value)
	case kind == TextResult || kind == dynamicResult && isString:
		if v.Len() > limit {
			return c.tooLarge()
		}
		r.form, r.body.Bytes = asText, append(r.body.Bytes, c.server.mask.Result(v.String())...)
	case kind == BinaryResult:
		if v.Len() > limit {
			return c.tooLarge()
		}
		r.form, r.body.Bytes = asBinary, append(r.body.Bytes, c.server.mask.Bytes(v.Bytes())...)
	default:
		return c.encodeJSON(value)
	}
	return nil
}

// encodeJSON wraps a tool's result unless it is an object, as clients require.
func (c *call) encodeJSON(value any) (err error) {
	const wrapper = `{"result":`
	r, kind := &c.result, c.endpoint.result
	if r.body.Bytes, err = c.marshal(r.body.Bytes, value); err != nil {
		return err
	}
	r.form = asJSON
	switch first := r.body.Bytes[0]; {
	case c.endpoint.method != methodCallTool, first == '{' && kind != ValueResult:
	case first == 'n' && kind != ValueResult:
		r.form, r.body.Bytes = asAbsent, r.body.Bytes[:0]
	default:
		r.body.Bytes = append(slices.Insert(r.body.Bytes, 0, []byte(wrapper)...), '}')
	}
	return nil
}

func (c *call) marshal(dst []byte, value any) ([]byte, error) {
	dst, err := wire.Marshal(dst, value, c.server.settings.limits.ResultBytes)
	switch {
	case errors.Is(err, wire.ErrTooLarge):
		return dst, c.tooLarge()
	case err != nil:
		return dst, fmt.Errorf("the call ran, but its result cannot be sent: %w", err)
	}
	return c.server.mask.JSON(dst), nil
}

func (c *call) tooLarge() error {
	limit := humanize.IBytes(uint64(c.server.settings.limits.ResultBytes))
	return fail(tooLarge, "the call ran, but its result is larger than the limit of %s; ask for less", limit)
}
