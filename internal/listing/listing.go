// Package listing writes a tool's entry in tools/list, for the server that sends
// it and for the generator, which shows and measures it.
package listing

import (
	stdjson "encoding/json"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Tool is all that clients are told of one.
type Tool struct {
	Name, Title, Description string
	// OutputSchema may be nil.
	InputSchema, OutputSchema         []byte
	ReadOnly, Destructive, Idempotent bool
}

// ForSDK returns the entry in the SDK's type.
func (t Tool) ForSDK() *mcp.Tool {
	entry := &mcp.Tool{Name: t.Name, Title: t.Title, Description: t.Description, InputSchema: stdjson.RawMessage(t.InputSchema), Annotations: t.annotations()}
	if t.OutputSchema != nil {
		entry.OutputSchema = stdjson.RawMessage(t.OutputSchema)
	}
	return entry
}

// JSON returns the entry as compact JSON, in the order that people read it. It
// fails if a schema is not JSON.
func (t Tool) JSON() (jsontext.Value, error) {
	return json.Marshal(struct {
		Name         string               `json:"name"`
		Title        string               `json:"title,omitempty"`
		Description  string               `json:"description,omitempty"`
		InputSchema  jsontext.Value       `json:"inputSchema"`
		OutputSchema jsontext.Value       `json:"outputSchema,omitzero"`
		Annotations  *mcp.ToolAnnotations `json:"annotations,omitzero"`
	}{t.Name, t.Title, t.Description, t.InputSchema, t.OutputSchema, t.annotations()}, jsontext.AllowInvalidUTF8(true))
}

func (t Tool) annotations() *mcp.ToolAnnotations {
	switch {
	case t.ReadOnly || t.Destructive:
		return &mcp.ToolAnnotations{ReadOnlyHint: t.ReadOnly, DestructiveHint: &t.Destructive, IdempotentHint: t.Idempotent}
	case t.Idempotent:
		// Unsaid, clients assume that a tool is destructive, which is the safe side.
		return &mcp.ToolAnnotations{IdempotentHint: true}
	}
	return nil
}
