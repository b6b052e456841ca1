package wire

import (
	"bytes"
	"math"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/credential"
	"github.com/mcpgraft/mcpgraft/internal/mask"
)

// AppendJSON appends what is sent of a value that is JSON already.
func (p Place) AppendJSON(dst, text []byte) ([]byte, error) {
	w, at := writer{out: dst, max: math.MaxInt}, p.Opened()
	if err := w.copyJSON(text, &at, nil, nil); err != nil {
		return dst, err
	}
	return w.out, nil
}

// copyJSON checks and compacts the JSON that a value has written, and then
// filters it if there may be something to change.
func (w *writer) copyJSON(text []byte, at *Place, source reflect.Type, hiders []reflect.Type) (err error) {
	start := len(w.out)
	if isPlainString(text) {
		w.out = append(w.out, text...)
	} else if w.out, err = jsontext.AppendFormat(w.out, text, Permissive); err != nil {
		return &fault{cause: err}
	}
	compact := w.out[start:]
	if source == nil && at.open.Fields == nil && len(at.open.Omit) == 0 && !at.isCredential && !mayNeedFiltering(compact, MaxDepth-w.depth) {
		return nil
	}
	r := newReader(bytes.Clone(compact))
	defer r.free()
	w.out, r.hiders = w.out[:start], hiders
	return w.filter(r, *at, source)
}

// isPlainString spares the library the commonest case: a time, a decimal or a name.
func isPlainString(text []byte) bool {
	return len(text) >= len(`""`) && text[0] == '"' && text[len(text)-1] == '"' &&
		!slices.ContainsFunc(text[1:len(text)-1], func(c byte) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' })
}

// isNotable has the bytes that end a string, escape, or may mark a URL's credential.
var isNotable = [256]bool{'"': true, '\\': true, '@': true, '=': true}

// mayNeedFiltering looks in compact, valid JSON for a credential, an integer that
// JavaScript may round, or too many levels. It is far quicker than reading tokens.
func mayNeedFiltering(text []byte, levels int) bool {
	for i := 0; i < len(text); i++ {
		switch start := i; text[i] {
		case '"':
			mayBeURL := false
			for i++; ; i++ {
				for !isNotable[text[i]] {
					i++
				}
				if text[i] == '"' {
					break
				}
				if text[i] == '\\' {
					i++
				} else {
					mayBeURL = true
				}
			}
			if isName := i+1 < len(text) && text[i+1] == ':'; isName && credential.Name(text[start+1:i]) ||
				mayBeURL && hasURLCredential(text[start+1:i]) {
				return true
			}
		case '{', '[':
			if levels--; levels < 0 {
				return true
			}
		case '}', ']':
			levels++
		case ',', ':':
		default:
			for i+1 < len(text) && text[i+1] != ',' && text[i+1] != '}' && text[i+1] != ']' {
				i++
			}
			if isInexact(text[start : i+1]) {
				return true
			}
		}
	}
	return false
}

func hasURLCredential(text []byte) bool {
	if !bytes.Contains(text, []byte("://")) {
		return false
	}
	url := string(text)
	return mask.URL(url) != url
}
