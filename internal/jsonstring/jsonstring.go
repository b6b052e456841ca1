// Package jsonstring quotes and unquotes JSON strings, where that cannot fail.
// What is not UTF-8 becomes U+FFFD, as in encoding/json.
package jsonstring

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"
)

// Append appends text as a JSON string.
func Append[T string | []byte](dst []byte, text T) []byte {
	dst, _ = jsontext.AppendQuote(dst, text) // The error only tells of a replacement.
	return dst
}

// Quote returns text as a JSON string.
func Quote(text string) jsontext.Value { return Append(nil, text) }

// Unquote returns the text of a valid JSON string, without copying it if it has no escapes.
func Unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted) // As in Append.
	return text
}
