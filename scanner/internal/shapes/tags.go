package shapes

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/suggest"
	"github.com/mcpgraft/mcpgraft/registry"
)

// applyTags adds what a field's jsonschema tags say to its property.
func (d *Describer) applyTags(p *registry.Property, tag reflect.StructTag) error {
	if err := checkTagKeys(tag); err != nil {
		return err
	}
	settings, err := parseTag(tag.Get("jsonschema"))
	if description := tag.Get("jsonschema_description"); description != "" && settings["description"] == nil {
		settings["description"] = []string{description}
	}
	if d.direction == Output {
		return d.describeByTag(p, settings)
	}
	if err != nil {
		return err
	}
	if _, hasExtras := tag.Lookup("jsonschema_extras"); hasExtras {
		return errors.New("jsonschema_extras would not be enforced; move its keywords into the jsonschema tag, or remove it")
	}
	if stated := settings["type"]; stated != nil && stated[0] != p.Type {
		return fmt.Errorf("type=%s is not what encoding/json reads; for a type with its own form, use //mcp:schema", stated[0])
	}
	switch {
	case settings["required"] != nil:
		p.Required = settings.flag("required")
	case settings.flag("nullable") || settings.flag("optional"):
		p.Required = false
	}
	for _, key := range tagOnlyKeys {
		delete(settings, key)
	}
	return d.Apply(p, settings)
}

// describeByTag puts a result's keywords into words. Nothing is enforced on a
// result, so one that does not fit is left out.
func (d *Describer) describeByTag(p *registry.Property, settings Settings) error {
	if settings.flag("writeOnly") {
		return errors.New("the field is writeOnly, and a result would still hold it; return a type without it")
	}
	for _, key := range []string{"title", "description", "enum", "minimum", "maximum"} {
		if settings[key] != nil {
			_ = d.Apply(p, Settings{key: settings[key]})
		}
	}
	return nil
}

// isNoArgument reports whether a tag keeps callers from setting its field.
func isNoArgument(tag reflect.StructTag) bool {
	settings, _ := parseTag(tag.Get("jsonschema"))
	return settings.flag("readOnly")
}

var (
	// tagOnlyKeys add no keyword to a schema.
	tagOnlyKeys = []string{"required", "optional", "nullable", "readOnly", "writeOnly", "type"}
	tagFlags    = []string{"required", "optional", "nullable", "readOnly", "writeOnly", "uniqueItems"}
	// textKeys have values that may hold commas and spaces.
	textKeys = []string{"description", "title", "pattern"}

	tagKey  = regexp.MustCompile(`(?i)(?:^|[\s",])(json[_-]?schema(?:_description)?)\s*[:=]\s*["']`)
	tagPair = regexp.MustCompile(`^\w+\s*=`)
	tagItem = regexp.MustCompile(`(?s)(?:\\,|[^,])*`)
)

// checkTagKeys refuses a jsonschema tag that package reflect would not find.
func checkTagKeys(tag reflect.StructTag) error {
	for _, match := range tagKey.FindAllStringSubmatch(string(tag), -1) {
		if _, isRead := tag.Lookup(match[1]); !isRead || !strings.HasPrefix(match[1], "jsonschema") {
			return errors.New(`it is malformed, so Go ignores it; write jsonschema:"…" in lower case, with a space only between tags, and each backslash doubled`)
		}
	}
	return nil
}

// parseTag reads the vocabulary of invopop/jsonschema. What comes before the first
// keyword is the description, as a whole tag is for the official SDK.
func parseTag(tag string) (Settings, error) {
	settings, last, isProse := Settings{}, "", false
	for i, item := range tagItem.FindAllString(tag, -1) {
		item = strings.ReplaceAll(item, `\,`, ",")
		key, value, _ := strings.Cut(strings.TrimSpace(item), "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		switch {
		case key == "" && value == "", key == "-":
		case isKeyword(strings.TrimSpace(item), key, isProse):
			if isProse && !slices.Contains(textKeys, key) && (strings.Contains(value, " ") || strings.HasSuffix(value, ".")) {
				return settings, fmt.Errorf("%q may be a keyword or prose; end the keyword at a comma, or move the prose to a jsonschema_description tag", item)
			}
			if slices.Contains(tagFlags, key) && !slices.Contains([]string{"", "true", "false"}, value) {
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
	if !tagPair.MatchString(item) {
		_, isFlag := suggest.Closest(item, tagFlags)
		return isFlag && (!afterProse || slices.Contains(tagFlags, item))
	}
	_, isKnown := suggest.Closest(key, keywordNames())
	return isKnown || !afterProse
}
