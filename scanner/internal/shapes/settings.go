package shapes

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
	"github.com/mcpgraft/mcpgraft/internal/schematag"
	"github.com/mcpgraft/mcpgraft/internal/suggest"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
)

// Apply narrows a property by settings, and settles whether it is required.
func (d *Describer) Apply(p *registry.Property, settings schematag.Settings) error {
	if len(settings) > 0 {
		keywords, err := keywordsOf(settings, d.Types.Expand(p.Shape))
		if err != nil {
			return err
		}
		narrowed, err := d.Types.Narrow(p.Shape, keywords)
		if err != nil {
			return err
		}
		p.Shape = narrowed
	}
	if d.direction == Input {
		d.Types.Relax(p)
	}
	return nil
}

// IsKeyword reports whether Apply takes a key.
func IsKeyword(key string) bool {
	return slices.Contains(schematag.Keys, key) && !slices.Contains(schematag.OwnKeys, key)
}

// keywordsOf reads settings for a shape. Only enum, example and default may repeat.
func keywordsOf(s schematag.Settings, shape registry.Shape) (k registry.Keywords, err error) {
	texts := map[string]*string{"title": &k.Title, "description": &k.Description, "pattern": &k.Pattern, "format": &k.Format}
	counts := map[string]**uint64{"minLength": &k.MinLength, "maxLength": &k.MaxLength, "minItems": &k.MinItems, "maxItems": &k.MaxItems}
	numbers := map[string]*registry.Number{
		"minimum": &k.Minimum, "maximum": &k.Maximum, "multipleOf": &k.MultipleOf,
		"exclusiveMinimum": &k.ExclusiveMinimum, "exclusiveMaximum": &k.ExclusiveMaximum,
	}
	for _, key := range slices.Sorted(maps.Keys(s)) {
		switch text := s[key][len(s[key])-1]; {
		case len(s[key]) > 1 && key != "enum" && key != "example" && (key != "default" || shape.Items == nil):
			return k, fmt.Errorf("%s is given twice", key)
		case texts[key] != nil:
			*texts[key] = text
		case counts[key] != nil:
			count, err := strconv.ParseUint(text, 10, 32)
			if err != nil {
				return k, fmt.Errorf("%s must be a count, not %q", key, text)
			}
			*counts[key] = &count
		case numbers[key] != nil:
			if value := jsontext.Value(text); value.Kind() != '0' || !value.IsValid() {
				return k, fmt.Errorf("%s must be a number, not %q", key, text)
			}
			*numbers[key] = registry.Number(strings.TrimSpace(text))
		case key == "uniqueItems":
			k.UniqueItems = s.Flag(key)
		case key == "default":
			k.Default = literal(shape, s[key]...)
		case key == "example":
			for _, text := range s[key] {
				k.Examples = append(k.Examples, literal(shape, text))
			}
		case key == "enum":
			for _, text := range s[key] {
				k.Enum = append(k.Enum, literal(shape.Item(), text))
			}
		default:
			return k, fmt.Errorf("%q is not a keyword that portable schemas have%s", key, suggest.Hint(key, schematag.Keys))
		}
	}
	return k, nil
}

// literal turns text into JSON for a shape. Text that is not JSON becomes a
// string, which the binder then accepts or explains.
func literal(shape registry.Shape, texts ...string) jsontext.Value {
	value := jsontext.Value(texts[len(texts)-1])
	if shape.Items != nil && (len(texts) > 1 || value.Kind() != '[') {
		if len(texts) == 1 {
			texts = directive.SplitList(texts[0])
		}
		var items []jsontext.Value
		for _, text := range texts {
			items = append(items, literal(*shape.Items, text))
		}
		value, _ = json.Marshal(items) // each item is valid
	}
	if shape.Type == registry.TypeString || !value.IsValid() {
		return jsonstring.Quote(string(value))
	}
	return value
}
