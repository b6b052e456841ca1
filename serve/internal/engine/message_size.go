package engine

import (
	"bytes"
	"encoding/base64"
	"reflect"
	"unicode/utf8"
)

const (
	// envelopeSize allows for all of a message but its result's own text.
	envelopeSize  = 256
	longestEscape = len(`\u0000`)
)

// fitsMessage reports whether the message that carries a result is within the limit.
func (c *call) fitsMessage(r result) bool {
	body, room := r.body.Bytes, c.server.settings.Limits.ResultBytes-envelopeSize-len(c.uri)
	if len(body) <= room/(2*longestEscape) {
		return true
	}
	size, copies := len(body), 1
	switch r.form {
	case asBinary:
		return base64.StdEncoding.EncodedLen(len(body)) <= room
	case asText:
		size += controlEscapes(body)
	}
	if r.form == asJSON && c.endpoint.method == methodCallTool {
		size, copies = size+len(body), 2
	}
	if c.request != nil { // The SDK escapes JSON for HTML.
		size += copies * escapes(body, longestEscape, "<", ">", "&", "\u2028", "\u2029")
	}
	if r.form == asSDK {
		return size <= room
	}
	return size+escapes(body, len(`\"`), `"`, `\`) <= room
}

// escapes returns what it adds to text to write each of chars in width bytes.
func escapes(text []byte, width int, chars ...string) (size int) {
	for _, char := range chars {
		size += bytes.Count(text, []byte(char)) * (width - len(char))
	}
	return size
}

// controlEscapes is [escapes] for control characters and bytes that are not UTF-8.
func controlEscapes(text []byte) (size int) {
	for _, c := range text {
		if c >= ' ' {
			continue
		}
		if size++; c != '\n' && c != '\r' && c != '\t' {
			size += longestEscape - len(`\n`)
		}
	}
	if !utf8.Valid(text) {
		size += (len(text) - len(bytes.ToValidUTF8(text, nil))) * (longestEscape - 1)
	}
	return size
}

// contentBytes returns the size of the text and data in one of the SDK's results.
func contentBytes(v reflect.Value, depth int) (size int) {
	switch kind := v.Kind(); {
	case kind == reflect.String, kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return v.Len()
	case depth == 0:
	case kind == reflect.Pointer, kind == reflect.Interface:
		return contentBytes(v.Elem(), depth-1)
	case kind == reflect.Slice:
		for i := range v.Len() {
			size += contentBytes(v.Index(i), depth-1)
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			size += contentBytes(v.Field(i), depth-1)
		}
	}
	return size
}

// contentDepth reaches the blob of a resource that is embedded in a prompt's message.
const contentDepth = 12
