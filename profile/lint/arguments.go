package lint

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/credential"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/internal/schema"
	"github.com/mcpgraft/mcpgraft/registry"
)

func (l *linter) checkArguments(tool *profile.Tool) {
	// The enforced schema, since the listed one leaves recursive types open.
	for _, v := range values(schema.Enforced(tool.Call)) {
		if v.Type == "" {
			l.report(UntypedInput, tool, v.path, "any JSON is accepted, so a model must guess its form; use a concrete type, or state one with //mcp:schema")
		} else if isSecret(v.name, v.Schema) {
			l.report(SecretArgument, tool, v.path, `this looks like a secret, which would pass through the model and its logs; make it an internal argument with "env"`)
		}
	}
	for _, field := range tool.Fields {
		if field.Internal != nil && field.Internal.Value.Kind() == '"' && string(field.Internal.Value) != `""` && credential.Name(field.Path) {
			l.report(SecretValue, tool, field.Path, `this looks like a secret, and its "value" is written into the generated code; use "env"`)
		}
	}
}

// A value is one place in the arguments. Only a property has a name.
type value struct {
	*schema.Schema
	path, name string
}

// values returns every place under root by path, those of a recursive type only where shallowest.
func values(root *schema.Schema) []value {
	all, seen := []value{{Schema: root}}, map[*schema.Schema]bool{}
	add := func(s *schema.Schema, path, name string) {
		if s != nil && !seen[s] {
			all, seen[s] = append(all, value{s, path, name}), true
		}
	}
	for i := 0; i < len(all); i++ {
		v := all[i]
		add(v.Items, v.path+schema.ItemsSuffix, "")
		add(v.Values, v.path+schema.ValuesSuffix, "")
		for _, name := range slices.Sorted(maps.Keys(v.Properties)) {
			add(v.Properties[name], schema.Join(v.path, name), name)
		}
	}
	slices.SortFunc(all, func(a, b value) int { return strings.Compare(a.path, b.path) })
	return all
}

func isSecret(name string, s *schema.Schema) bool {
	if s.Type != registry.TypeString || s.Enum != nil || s.Format != "" || !credential.Name(name) {
		return false
	}
	// A bare token is as often a cursor, a coin or a word, so its description decides.
	return !strings.EqualFold(name, "token") || s.Description == "" || aboutAccess.MatchString(s.Description)
}

var aboutAccess = regexp.MustCompile(`(?i)\b(o?auth|api\b|access|bearer|secret|credential|log ?in|session|jwt)`)
