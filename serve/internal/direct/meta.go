package direct

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxPlainMeta keeps what Parse decodes into maps too small to need weighing.
const maxPlainMeta = 2 << 10

type meta struct {
	Version      jsontext.Value          `json:"io.modelcontextprotocol/protocolVersion"`
	Client       *mcp.Implementation     `json:"io.modelcontextprotocol/clientInfo"`
	Capabilities *mcp.ClientCapabilities `json:"io.modelcontextprotocol/clientCapabilities"`
	Others       map[string]any          `json:",embed"` //nolint:staticcheck // an option of the v2 library
}

// readMeta reports whether the metadata is that of an earlier revision, or is
// all that the modern one requires.
func (r *Request) readMeta(raw jsontext.Value) bool {
	// A client may go unnamed, but must not be null.
	m := meta{Client: new(mcp.Implementation)}
	if len(raw) > maxPlainMeta || json.Unmarshal(raw, &m) != nil {
		return false
	}
	r.Meta, r.rawMeta, r.Modern = m.Others, raw, string(m.Version) == `"`+ModernVersion+`"`
	return m.Version == nil || r.Modern && m.Client != nil && m.Capabilities != nil
}

func (r *Request) wholeMeta() mcp.Meta {
	if r.whole == nil && r.rawMeta != nil {
		_ = json.Unmarshal(r.rawMeta, &r.whole) // readMeta has read it.
	}
	return r.whole
}
