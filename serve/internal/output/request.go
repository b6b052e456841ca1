package output

import (
	"bytes"
	"fmt"
	"hash/crc32"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/internal/schema"
	"github.com/mcpgraft/mcpgraft/internal/selection"
)

// A Request is what a caller asks of a result. The zero one asks for its start.
type Request struct {
	choice choice
	after  position
	// identity is the same for calls of one tool with the same arguments.
	identity func() uint32
}

// Read takes result_fields and result_cursor out of a call's arguments. The
// function check is the binder's, whose repairs make arguments that mean the
// same look the same. What it or Read refuses is a [*bind.Error].
func (w *Writer) Read(arguments []byte, check func([]byte) ([]byte, error)) (others []byte, r Request, err error) {
	if !w.TakesFields && !w.TakesCursor {
		return arguments, r, nil
	}
	// Most calls have neither argument, in any spelling, and need no cursor.
	if !bytes.Contains(arguments, []byte(`"result_`)) && !bytes.Contains(arguments, []byte(`\u00`)) {
		return arguments, Request{identity: func() uint32 {
			checked, _ := check(arguments) // They have been bound by now.
			return w.identify(checked, nil)
		}}, nil
	}
	checked, err := check(arguments)
	if err != nil {
		return nil, r, err
	}
	repaired, paths, cursor, err := w.split(checked)
	if err != nil {
		return nil, r, err
	}
	if r.choice, err = w.choose(paths); err != nil {
		return nil, r, err
	}
	fields := r.choice.fields
	r.identity = func() uint32 { return w.identify(repaired, fields) }
	if cursor != "" {
		var ok bool
		if r.after, ok = parseCursor(cursor, r.identity()); !ok {
			return nil, r, refuse(selection.CursorArgument, "is not a cursor for these arguments; send the cursor from "+selection.MoreKey+
				" as it is, with the other arguments of the call that gave it, or leave it out to start again")
		}
	}
	// The binder gets them as they came: a second check would encode text as bytes twice.
	if jsontext.Value(arguments).Kind() == jsontext.KindString {
		arguments, _ = jsontext.AppendUnquote(nil, bytes.TrimSpace(arguments)) // The check has read it.
	}
	others, _, _, err = w.split(arguments)
	return others, r, err
}

func refuse(path, message string) error {
	return &bind.Error{Problems: []bind.Problem{{Path: path, Message: message}}}
}

func (w *Writer) split(arguments []byte) (others []byte, paths jsontext.Value, cursor string, err error) {
	members, err := schema.ParseObject(arguments)
	others = []byte("{")
	for i := 0; err == nil && i < len(members); i++ {
		switch m := members[i]; {
		case m.Name == selection.FieldsArgument && w.TakesFields:
			paths = m.Value
		case m.Name == selection.CursorArgument && w.TakesCursor:
			err = json.Unmarshal(m.Value, &cursor)
		default:
			if len(others) > 1 {
				others = append(others, ',')
			}
			others = append(append(jsonstring.Append(others, m.Name), ':'), m.Value...)
		}
	}
	return append(others, '}'), paths, cursor, err
}

func (w *Writer) identify(arguments []byte, fields []string) uint32 {
	text, _ := jsontext.AppendFormat(fmt.Appendf(nil, "%q%q", w.Name, fields), arguments, jsontext.ReorderRawObjects(true))
	return crc32.ChecksumIEEE(text)
}
