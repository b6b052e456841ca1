package form

import (
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/schema"
)

// What the protocol lets a form's fields have. A client refuses a question with anything else.
var (
	allowedKeywords = []string{"title", "default", "enum", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"}
	allowedFormats  = []string{`"email"`, `"uri"`, `"date"`, `"date-time"`}
)

// Shown returns a form that [Of] has made as a client is to get it: with the
// rules that forms lack in words.
func Shown(rules *schema.Schema) *schema.Schema {
	form := rules.Copy()
	for _, child := range form.Children() {
		field := (*child).Copy()
		words := takeDisallowed(field)
		if field.Items != nil {
			field.Items = field.Items.Copy()
			words = append(words, takeDisallowed(field.Items)...)
		}
		if len(words) > 0 {
			field.Description = strings.TrimSpace(field.Description + " (" + strings.Join(words, ", ") + ")")
		}
		*child = field
	}
	return form
}

func takeDisallowed(field *schema.Schema) (words []string) {
	field.Keywords = slices.DeleteFunc(field.Keywords, func(keyword schema.Member) bool {
		if slices.Contains(allowedKeywords, keyword.Name) || keyword.Name == "format" && slices.Contains(allowedFormats, string(keyword.Value)) {
			return false
		}
		words = append(words, keyword.Name+": "+string(keyword.Value))
		return true
	})
	return words
}
