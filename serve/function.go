package serve

import (
	"context"
	"encoding/json"
)

// A Function is a function-calling definition with its handler, which a
// service offers as a tool when the server starts.
type Function struct {
	// Definition is in either of OpenAI's shapes.
	Definition json.RawMessage
	// Handler gets arguments that satisfy the definition. A string that it
	// returns is sent as text, and anything else as JSON.
	Handler func(ctx context.Context, arguments json.RawMessage) (any, error)

	ReadOnly     bool
	Category     string
	Tags, Scopes []string
}
