package direct

import (
	"bytes"
	"crypto/rand"
	stdjson "encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/internal/lazyregexp"
	"github.com/mcpgraft/mcpgraft/internal/wire"
)

// The SDK's IDs are strings and int64s, and it would answer request 1.5 as
// request 1. So any other number travels through the server as an alias: a
// string of this prefix and the number as it was written.
var aliasPrefix = "number-" + rand.Text() + ":"

var quotedAlias = lazyregexp.New(`"` + aliasPrefix + `([^"]*)"`)

// ErrNullID refuses a request that the SDK would take for a notification.
var ErrNullID = errors.New("a request's id must be a string or a number, not null")

// ParseID reads a number or a string. Any other value gives the invalid ID.
func ParseID(value jsontext.Value) (id jsonrpc.ID) {
	if _, err := strconv.ParseInt(string(value), 10, 64); err == nil {
		id, _ = jsonrpc.MakeID(stdjson.Number(value))
	} else if text, err := jsontext.AppendUnquote(nil, value); err == nil {
		id, _ = jsonrpc.MakeID(string(text))
	} else if value.Kind() == jsontext.KindNumber {
		id, _ = jsonrpc.MakeID(aliasPrefix + string(value))
	}
	return id
}

func isAlias(id jsonrpc.ID) bool {
	text, _ := id.Raw().(string)
	return strings.HasPrefix(text, aliasPrefix)
}

// Decode reads a message for the SDK, and reports whether it gave an ID in it an alias.
func Decode(text []byte) (message jsonrpc.Message, aliased bool, err error) {
	message, err = jsonrpc.DecodeMessage(text)
	request, ok := message.(*jsonrpc.Request)
	if !ok {
		return message, false, err
	}
	var written struct {
		ID jsontext.Value `json:"id"`
	}
	_ = json.Unmarshal(text, &written, wire.Permissive) // It has just been decoded.
	if written.ID.Kind() == jsontext.KindNull && !strings.HasPrefix(request.Method, "notifications/") {
		return nil, false, ErrNullID
	}
	if id := ParseID(written.ID); isAlias(id) {
		request.ID = id
		return request, true, nil
	}
	if id := Cancels(request); isAlias(id) {
		request.Params = append(jsonstring.Append([]byte(`{"requestId":`), id.Raw().(string)), '}')
		return request, true, nil
	}
	return request, false, nil
}

// RestoreIDs replaces the aliases in what the SDK has written.
func RestoreIDs(text []byte) []byte {
	if !bytes.Contains(text, []byte(aliasPrefix)) {
		return text
	}
	return quotedAlias().ReplaceAll(text, []byte("$1"))
}

func appendID(dst []byte, id jsonrpc.ID) []byte {
	switch raw := id.Raw().(type) {
	case int64:
		return strconv.AppendInt(dst, raw, 10)
	case string:
		if isAlias(id) {
			return append(dst, raw[len(aliasPrefix):]...)
		}
		return jsonstring.Append(dst, raw)
	}
	return append(dst, "null"...)
}

// IDText returns an ID as its sender wrote it, less a string's quotes.
func IDText(id jsonrpc.ID) string {
	if text, ok := id.Raw().(string); ok && !isAlias(id) {
		return text
	}
	return string(appendID(nil, id))
}
