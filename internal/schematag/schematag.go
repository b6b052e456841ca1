// Package schematag reads a field's jsonschema tag, for the scanner and for the
// forms that a server makes at run time.
package schematag

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/suggest"
)

var (
	// Keys are all that a tag may have.
	Keys = append(strings.Fields(`title description pattern format minLength maxLength minItems maxItems minimum maximum
		exclusiveMinimum exclusiveMaximum multipleOf uniqueItems default example enum`), OwnKeys...)
	// OwnKeys add no keyword to a schema.
	OwnKeys = []string{"required", "optional", "nullable", "readOnly", "writeOnly", "type"}

	flags = []string{"required", "optional", "nullable", "readOnly", "writeOnly", "uniqueItems"}
	// textKeys have values that may hold commas and spaces.
	textKeys = []string{"description", "title", "pattern"}

	pair  = regexp.MustCompile(`^\w+\s*=`)
	items = regexp.MustCompile(`(?s)(?:\\,|[^,])*`)
)

// Settings are keys as a tag or a directive spells them: each with its texts,
// whose meaning depends on the type.
type Settings map[string][]string

// Flag reports whether a flag is on.
func (s Settings) Flag(key string) bool {
	return s[key] != nil && s[key][0] != "false"
}

// Hides reports whether a field is tagged jsonschema:"-".
func Hides(tag reflect.StructTag) bool {
	first, _, _ := strings.Cut(tag.Get("jsonschema"), ",")
	return first == "-"
}

// Read returns what a field's jsonschema and jsonschema_description tags say. With
// an error, it returns what came before the fault.
func Read(tag reflect.StructTag) (Settings, error) {
	settings, err := Parse(tag.Get("jsonschema"))
	if description := tag.Get("jsonschema_description"); description != "" && settings["description"] == nil {
		settings["description"] = []string{description}
	}
	return settings, err
}

// Parse reads the vocabulary of invopop/jsonschema. What comes before the first
// keyword is the description, as a whole tag is for the official SDK.
func Parse(tag string) (map[string][]string, error) {
	settings, last, isProse := map[string][]string{}, "", false
	if tag == "" {
		return settings, nil
	}
	for i, item := range items.FindAllString(tag, -1) {
		item = strings.ReplaceAll(item, `\,`, ",")
		key, value, _ := strings.Cut(strings.TrimSpace(item), "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		switch {
		case key == "" && value == "", key == "-":
		case isKeyword(strings.TrimSpace(item), key, isProse):
			if isProse && !slices.Contains(textKeys, key) && (strings.Contains(value, " ") || strings.HasSuffix(value, ".")) {
				return settings, fmt.Errorf("%q may be a keyword or prose; end the keyword at a comma, or move the prose to a jsonschema_description tag", item)
			}
			if slices.Contains(flags, key) && !slices.Contains([]string{"", "true", "false"}, value) {
				return settings, fmt.Errorf("%s is a flag: write it bare, or as %[1]s=true or %[1]s=false", key)
			}
			settings[key], last = append(settings[key], value), key
		case i == 0:
			settings["description"], last, isProse = []string{item}, "description", true
		case slices.Contains(textKeys, last):
			settings[last][len(settings[last])-1] += "," + item // the comma was part of the text
		default:
			settings[key] = append(settings[key], value)
		}
	}
	return settings, nil
}

// isKeyword reports whether an item of a tag is meant as a keyword, if a mistyped
// one. Prose may hold other pairs, as in "Labels such as env=prod, team=core".
func isKeyword(item, key string, afterProse bool) bool {
	if !pair.MatchString(item) {
		_, isFlag := suggest.Closest(item, flags)
		return isFlag && (!afterProse || slices.Contains(flags, item))
	}
	_, isKnown := suggest.Closest(key, Keys)
	return isKnown || !afterProse
}
