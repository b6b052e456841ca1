package direct

import (
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// ErrClosing refuses a request that arrives during shutdown.
var ErrClosing = &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "the server is shutting down; the request was not run"}

// ErrDuplicateID refuses a request whose ID belongs to an unanswered one.
var ErrDuplicateID = &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "the request's id is already in use"}

// TooLarge refuses a request of more than limit bytes.
func TooLarge(limit int) *jsonrpc.Error {
	return &jsonrpc.Error{
		Code:    jsonrpc.CodeInvalidRequest,
		Message: fmt.Sprintf("the request is larger than the limit of %s", humanize.IBytes(uint64(limit))),
	}
}

// Cancels returns the ID of the request that a notification cancels, if any.
func Cancels(notification *jsonrpc.Request) jsonrpc.ID {
	var params struct {
		RequestID jsontext.Value `json:"requestId"`
	}
	if notification.Method != "notifications/cancelled" || json.Unmarshal(notification.Params, &params) != nil {
		return jsonrpc.ID{}
	}
	return ParseID(params.RequestID)
}
