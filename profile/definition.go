package profile

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type toolDefinition struct {
	Name         string         `json:"name"`
	Title        string         `json:"title,omitzero"`
	Description  string         `json:"description,omitzero"`
	InputSchema  jsontext.Value `json:"inputSchema"`
	OutputSchema jsontext.Value `json:"outputSchema,omitzero"`
	Annotations  *annotations   `json:"annotations,omitzero"`
}

type annotations struct {
	ReadOnly    bool  `json:"readOnlyHint"`
	Destructive *bool `json:"destructiveHint,omitzero"`
	Idempotent  bool  `json:"idempotentHint"`
}

// Definition returns the tool's entry in tools/list, as compact JSON.
func (t *Tool) Definition() jsontext.Value {
	definition := toolDefinition{t.Name, t.Title, t.Description, t.InputSchema.Portable, t.Sending.Schema, nil}
	if flags := t.Source.Metadata; flags.ReadOnly || flags.Destructive {
		definition.Annotations = &annotations{flags.ReadOnly, &flags.Destructive, flags.Idempotent}
	} else if flags.Idempotent {
		definition.Annotations = &annotations{Idempotent: true}
	}
	encoded, _ := json.Marshal(definition, jsontext.AllowInvalidUTF8(true)) // the schemas are valid JSON
	return encoded
}
