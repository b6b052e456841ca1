package lint

import (
	"regexp"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/credential"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/registry"
)

func (l *linter) checkArguments(tool *profile.Tool) {
	for path, p := range tool.Types.Within(tool.Input) {
		if p.Type == "" {
			l.report(untypedInput, tool, path, "any JSON is accepted, so a model must guess its form; use a concrete type, or state one with //mcp:schema")
		} else if isSecret(p) {
			l.report(secretArgument, tool, path, `this looks like a secret, which would pass through the model and its logs; make it an internal argument with "env"`)
		}
	}
	for _, field := range tool.Fields {
		if field.Internal != nil && field.Internal.Value.Kind() == '"' && string(field.Internal.Value) != `""` && credential.Name(field.Path) {
			l.report(SecretValue, tool, field.Path, `this looks like a secret, and its "value" is written into the generated code; use "env"`)
		}
	}
}

func isSecret(s registry.Property) bool {
	if s.Type != registry.TypeString || s.Enum != nil || s.Enforced().Format != "" || !credential.Name(s.Name) {
		return false
	}
	// A bare token is as often a cursor, a coin or a word, so its description decides.
	return !strings.EqualFold(s.Name, "token") || s.Description == "" || aboutAccess.MatchString(s.Description)
}

var aboutAccess = regexp.MustCompile(`(?i)\b(o?auth|api\b|access|bearer|secret|credential|log ?in|session|jwt)`)
