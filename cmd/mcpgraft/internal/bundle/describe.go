package bundle

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/mask"
	"github.com/mcpgraft/mcpgraft/profile"
)

// Describe returns what a server says of itself, as a release with no version.
func Describe(server *profile.Server) Release {
	release := Release{
		Name:        server.Key,
		Title:       server.Title,
		Description: cmp.Or(firstSentence(server.Instructions), "The "+cmp.Or(server.Title, server.Name)+" MCP server."),
		Args:        server.Profile.Args,
		Settings:    settings(server),
		AddsTools:   len(server.Functions) > 0,
	}
	for _, tool := range server.Tools {
		release.Tools = append(release.Tools, Tool{Name: tool.Name, Description: firstSentence(tool.Description)})
	}
	return release
}

// sentenceEnd wants a capital letter next, which "e.g." and "v1.2" do not have.
var sentenceEnd = regexp.MustCompile(`[.!?] \p{Lu}`)

func firstSentence(text string) string {
	paragraph, _, _ := strings.Cut(text, "\n\n")
	line := strings.Join(strings.Fields(paragraph), " ")
	if end := sentenceEnd.FindStringIndex(line); end != nil {
		return line[:end[0]+1]
	}
	return line
}

// settings returns the variables that a server reads, in order of name.
func settings(server *profile.Server) []Setting {
	byVariable := map[string]Setting{}
	for _, pin := range server.Pins() {
		if variable := pin.Internal.Env; variable != "" {
			earlier := byVariable[variable]
			byVariable[variable] = Setting{
				Variable:    variable,
				Description: cmp.Or(earlier.Description, pin.Description),
				Required:    earlier.Required || !pin.Internal.Optional,
				Secret:      earlier.Secret || isSecret(pin),
			}
		}
	}
	sorted := slices.SortedFunc(maps.Values(byVariable), func(a, b Setting) int { return cmp.Compare(a.Variable, b.Variable) })
	for i, setting := range sorted {
		// A manifest must describe each setting.
		sorted[i].Description = cmp.Or(setting.Description, "The environment variable "+setting.Variable+".")
	}
	return sorted
}

func isSecret(pin profile.Field) bool {
	source := pin.Internal
	value := mask.Value{Names: []string{source.Env, source.Header, pin.Path}, Secret: source.Secret}
	return value.IsSecret() || source.Secret == nil && databaseAddress.MatchString(source.Env)
}

// databaseAddress matches variables that usually hold a password. The server
// looks at the value to tell, but a bundle is made before there is one.
var databaseAddress = regexp.MustCompile(`(?i)(^|_)(DSN|(DATABASE|DB)_UR[LI]|CONNECTION_STRING)$`)
