package bind

import (
	"errors"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
)

type enum struct {
	// listed are the values as the schema has them.
	listed []jsontext.Value
	// texts are the strings among them, and others the canonical forms of the rest.
	texts  map[string]bool
	others map[string]bool
	// folded has the texts by their lower case.
	folded map[string][][]byte
}

func (n *node) setEnum(list jsontext.Value) error {
	if n.enum != nil {
		return errSkip // both "enum" and "const"
	}
	e := &enum{texts: map[string]bool{}, others: map[string]bool{}, folded: map[string][][]byte{}}
	if json.Unmarshal(list, &e.listed) != nil || len(e.listed) == 0 {
		return errors.New("must be a list of one or more values")
	}
	for _, value := range e.listed {
		switch value.Kind() {
		case jsontext.KindString:
			text := jsonstring.Unquote(value)
			lower := strings.ToLower(string(text))
			e.texts[string(text)], e.folded[lower] = true, append(e.folded[lower], text)
		case jsontext.KindNull:
			n.nullable = n.nullable || n.typ == anyType
		default:
			e.others[canonical(value)] = true
		}
	}
	n.enum = e
	return nil
}

// has reports whether a value other than a string is listed.
func (e *enum) has(value []byte) bool { return e.others[canonical(value)] }

// foldedMatch returns the one string that differs from text in letter case alone.
func (e *enum) foldedMatch(text []byte) (match []byte, ok bool) {
	if e == nil {
		return nil, false
	}
	if matches := e.folded[strings.ToLower(string(text))]; len(matches) == 1 {
		return matches[0], true
	}
	return nil, false
}

// canonical returns a text that two valid JSON values share just when they are
// equal. The library's own canonical form rounds numbers to float64.
func canonical(value []byte) string {
	if jsontext.Value(value).Kind() == jsontext.KindNumber {
		return string(parseDecimal(value, nil).appendCanonical(nil))
	}
	r := readers.Get().(*reader)
	r.reset(value)
	var out jsontext.Value
	copied := 0
	for token, err := r.dec.ReadToken(); err == nil; token, err = r.dec.ReadToken() {
		if token.Kind() == jsontext.KindNumber {
			number, end := token.String(), int(r.dec.InputOffset())
			out = append(out, value[copied:end-len(number)]...)
			out, copied = parseDecimal([]byte(number), nil).appendCanonical(out), end
		}
	}
	r.reset(nil)
	readers.Put(r)
	out = append(out, value[copied:]...)
	_ = out.Format(jsontext.ReorderRawObjects(true)) // It is valid.
	return string(out)
}
