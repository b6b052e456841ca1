// Package listing writes a tool's entry in tools/list, for the server that sends
// it and for the generator, which shows and measures it.
package listing

import (
	stdjson "encoding/json"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/internal/schema"
)

// A Tool is all that clients are told of one.
type Tool struct {
	Name, Title, Description string
	InputSchema              []byte
	// These are JSON too, or nil.
	OutputSchema, Icons, Meta []byte

	ReadOnly, Additive, Idempotent, ClosedWorld bool
}

// ForSDK returns the entry in the SDK's type.
func (t Tool) ForSDK() *mcp.Tool {
	entry := &mcp.Tool{Name: t.Name, Title: t.Title, Description: t.Description, InputSchema: stdjson.RawMessage(t.InputSchema), Annotations: t.annotations()}
	if t.OutputSchema != nil {
		entry.OutputSchema = stdjson.RawMessage(t.OutputSchema)
	}
	if t.Icons != nil {
		_ = json.Unmarshal(t.Icons, &entry.Icons) // The generator has checked them, and Meta.
	}
	if t.Meta != nil {
		entry.Meta = mcp.Meta{}
		members, _ := schema.ParseObject(t.Meta)
		for _, member := range members {
			entry.Meta[member.Name] = stdjson.RawMessage(member.Value)
		}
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
		Annotations  *mcp.ToolAnnotations `json:"annotations"`
		Icons        jsontext.Value       `json:"icons,omitzero"`
		Meta         jsontext.Value       `json:"_meta,omitzero"`
	}{t.Name, t.Title, t.Description, t.InputSchema, t.OutputSchema, t.annotations(), t.Icons, t.Meta}, jsontext.AllowInvalidUTF8(true))
}

// annotations states all four hints, since clients differ in what they assume of
// one that is missing. What a tool does not promise gets the cautious value.
func (t Tool) annotations() *mcp.ToolAnnotations {
	return &mcp.ToolAnnotations{
		ReadOnlyHint:    t.ReadOnly,
		DestructiveHint: new(!t.ReadOnly && !t.Additive),
		IdempotentHint:  t.ReadOnly || t.Idempotent,
		OpenWorldHint:   new(!t.ClosedWorld),
	}
}
