package stdio

import (
	"bufio"
	"bytes"
	"errors"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/mcpgraft/mcpgraft/internal/lazyregexp"
	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
)

// edge is how much of each end of an oversize line is searched for its ID.
const edge = 1024

// A line is one message. Of an oversize one only the two ends are kept.
type line struct {
	text     []byte
	tail     []byte
	oversize bool
}

// readLine returns the next line without its byte-order mark and surrounding
// space. The line is valid until the next read, and may come with an error.
func readLine(r *bufio.Reader, limit int) (line, error) {
	const slack = len("\ufeff\r\n")
	chunk, err := r.ReadSlice('\n')
	l := line{text: chunk}
	if errors.Is(err, bufio.ErrBufferFull) {
		chunks, size := [][]byte{bytes.Clone(chunk)}, len(chunk)
		l.tail = bytes.Clone(last(chunk))
		for errors.Is(err, bufio.ErrBufferFull) {
			chunk, err = r.ReadSlice('\n')
			l.tail = append(l.tail[:copy(l.tail, last(l.tail))], last(chunk)...)
			size += len(chunk)
			if l.oversize = size-slack > limit; l.oversize {
				chunks = slices.Delete(chunks, 1, len(chunks))
			} else {
				chunks = append(chunks, bytes.Clone(chunk))
			}
		}
		l.text = slices.Concat(chunks...)
	}
	l.text = bytes.TrimSpace(bytes.TrimPrefix(l.text, []byte("\ufeff")))
	l.oversize = l.oversize || len(l.text) > limit
	if l.tail == nil {
		l.tail = last(l.text)
	}
	return l, err
}

func last(text []byte) []byte { return text[max(0, len(text)-edge):] }

// closingID matches an id that only plain members follow in the root object.
var closingID = lazyregexp.New(`,\s*"id"\s*:\s*(-?\d+|"[^"\\]*")\s*(?:,\s*"\w+"\s*:\s*"[^"\\]*"\s*)*}\s*$`)

// id finds the ID of a message that cannot be decoded, so that its sender gets
// the refusal instead of waiting. Clients write it either first or last.
func (l line) id() (id jsonrpc.ID, isResponse bool) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(l.text[:min(len(l.text), edge)]))
	if open, err := decoder.ReadToken(); err != nil || open.Kind() != '{' {
		return id, false
	}
	hasMethod := false
	for decoder.PeekKind() == '"' {
		token, err := decoder.ReadToken()
		if err != nil {
			break
		}
		name := token.String()
		isResponse = isResponse || name == "result" || name == "error"
		hasMethod = hasMethod || name == "method"
		value, err := decoder.ReadValue()
		// A number that the edge cuts short would read as another number.
		if err != nil || decoder.InputOffset() == edge {
			break
		}
		if name == "id" {
			id = direct.ParseID(value)
		}
	}
	if match := closingID().FindSubmatch(l.tail); match != nil && !id.IsValid() {
		id = direct.ParseID(match[1])
	}
	return id, isResponse && !hasMethod
}
