package shapes

import (
	"github.com/mcpgraft/mcpgraft/internal/credential"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
)

// markCredential notes what a result's shape does not tell of a credential, and
// the server's encoder sees in the Go field.
func markCredential(p *registry.Property, f field) {
	hasJSONName := credential.Name(p.Name)
	if !hasJSONName && !credential.Field(f.Pkg().Path(), f.Name()) {
		return
	}
	p.Masked = !hasJSONName && p.Type != registry.TypeString
	switch p.Type {
	case registry.TypeString:
		p.Secret = !hasJSONName
	case registry.TypeArray:
		p.Secret = gotypes.IsByteArray(f.Type())
	case "":
		p.Required = false // It may turn out to be a string, as an Optional[string] does.
	}
}
