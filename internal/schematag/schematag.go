// Package schematag reads a field's jsonschema tag, for the scanner and for the
// forms that a server makes at run time.
package schematag

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/suggest"
)

var (
	pair  = regexp.MustCompile(`^\w+=`)
	items = regexp.MustCompile(`(?s)(?:\\,|[^,])*`)
)

// Parse reads the vocabulary of invopop/jsonschema, or else takes the whole
// tag as a description, as the official SDK does. It returns the values of each key.
func Parse(tag string) map[string][]string {
	settings, last := map[string][]string{}, ""
	if tag == "" {
		return settings
	}
	for i, item := range items.FindAllString(tag, -1) {
		item = strings.ReplaceAll(item, `\,`, ",")
		trimmed := strings.TrimSpace(item)
		_, isFlag := suggest.Closest(trimmed, []string{"required", "nullable", "uniqueItems"})
		switch {
		case trimmed == "" || trimmed == "-":
		case pair.MatchString(trimmed) || isFlag:
			key, value, _ := strings.Cut(trimmed, "=")
			settings[key], last = append(settings[key], value), key
		case i == 0:
			return map[string][]string{"description": {tag}}
		case slices.Contains([]string{"description", "title", "pattern"}, last):
			settings[last][len(settings[last])-1] += "," + item // the comma was part of the text
		default:
			settings[trimmed] = append(settings[trimmed], "")
		}
	}
	return settings
}
