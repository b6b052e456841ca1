package profilefile

import "github.com/mcpgraft/mcpgraft/profile/profilefile/internal/jsonc"

// An Icon is a picture for a server or a tool, as the protocol has it.
type Icon struct {
	jsonc.Places `json:"-"`
	Source       string   `json:"src" doc:"An https: or data: URL."`
	MIMEType     string   `json:"mimeType,omitzero"`
	Sizes        []string `json:"sizes,omitzero" doc:"Such as 48x48, or any."`
	Theme        string   `json:"theme,omitzero" doc:"The background that it suits." jsonschema:"enum=light,enum=dark"`
}
