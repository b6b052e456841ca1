package engine

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"reflect"
	"sync"
	"unicode/utf8"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/internal/mask"
	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/serve/internal/output"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// results is what an endpoint knows of its method's values.
type results struct {
	output    spec.Output
	valueType reflect.Type

	prepare sync.Once
	writer  *output.Writer
}

// writerOf builds an endpoint's writer on first use, which keeps starting quick.
func (s *Server) writerOf(e *endpoint) *output.Writer {
	e.prepare.Do(func() {
		wrap := output.WrapOthers
		switch {
		case e.method != methodCallTool, e.result == spec.SDKResult:
			wrap = output.WrapNone
		case e.result == spec.ValueResult:
			wrap = output.WrapAll
		}
		e.writer = output.New(output.Config{
			Output: e.output,
			Name:   e.name,
			Type:   e.valueType,
			Rules:  wire.Rules{Types: s.definition.ResultTypes},
			Wrap:   wrap,
			Budget: s.definition.ResultBudget,
			Limit:  s.settings.Limits.ResultBytes,
		})
	})
	return e.writer
}

// readWanted keeps what the arguments ask of the result, and returns those for the method.
func (c *call) readWanted(schema *bind.Schema) (others []byte, err error) {
	if asks := c.endpoint.output; !asks.TakesFields && !asks.TakesCursor {
		return c.arguments, nil
	}
	others, c.wanted, err = c.server.writerOf(c.endpoint).Read(c.arguments, func(arguments []byte) ([]byte, error) {
		return schema.Check(arguments, c.bindOptions())
	})
	return others, err
}

// textOf masks a result that is a URL as it would a field.
func (r *results) textOf(text string) string {
	if r.output.Selection.RevealsAll() {
		return text
	}
	return mask.URL(text)
}

// describeBlank stands in for a text that model APIs would refuse.
func describeBlank(text []byte) []byte {
	if len(text) == 0 {
		return []byte("The result is an empty string.")
	}
	return fmt.Appendf(nil, "The result is only white space: %q", wire.Shorten(string(text), 100))
}

// envelopeSize allows for all of a message but its result's own text.
const envelopeSize = 256

// fitsMessage reports whether the message that carries a result is within the limit.
func (c *call) fitsMessage(r result) bool {
	const longestEscape = len(`\u0000`)
	body, room := r.body.Bytes, c.server.settings.Limits.ResultBytes-envelopeSize-len(c.uri)
	if r.form == asBinary {
		return base64.StdEncoding.EncodedLen(len(body)) <= room
	}
	if r.form == asJSON && c.endpoint.method == methodCallTool {
		if room -= len(body); c.request != nil && len(body) > room/(2*longestEscape) {
			room -= markupEscapes(body)
		}
	}
	if len(body) <= room/longestEscape {
		return true
	}
	if c.request != nil {
		room -= markupEscapes(body)
	}
	return quotedSize(body) <= room
}

// markupEscapes is what the SDK adds, since it escapes JSON for HTML.
func markupEscapes(text []byte) (size int) {
	for _, char := range []string{"<", ">", "&", "\u2028", "\u2029"} {
		size += bytes.Count(text, []byte(char)) * (len(`\u0000`) - len(char))
	}
	return size
}

// quotedSize is the most that text takes inside a JSON string.
func quotedSize(text []byte) (size int) {
	for len(text) > 0 {
		char, width := utf8.DecodeRune(text)
		switch text = text[width:]; {
		case char == '"', char == '\\', char == '\n', char == '\r', char == '\t':
			size += len(`\n`)
		case char < ' ', char == utf8.RuneError && width == 1:
			size += len(`\u0000`)
		default:
			size += width
		}
	}
	return size
}
