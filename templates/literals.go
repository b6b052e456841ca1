package templates

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/selector"
)

// literals turn values into Go expressions. Users' text reaches generated code
// only through them, and never in a comment.
var literals = template.FuncMap{
	"text":     textLiteral,
	"texts":    textsLiteral,
	"json":     jsonLiteral,
	"duration": durationLiteral,
	"selector": selectorLiteral,
}

// textLiteral gives each line of text a line of source.
func textLiteral(text string) string {
	return cmp.Or(strings.Join(quoteLines(text), " +\n"), `""`)
}

func quoteLines(text string) []string {
	return quoteAll(slices.Collect(strings.Lines(strings.ToValidUTF8(text, "\uFFFD"))))
}

func textsLiteral(texts []string) string {
	return "[]string{" + strings.Join(quoteAll(texts), ", ") + "}"
}

func quoteAll(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = strconv.Quote(text)
	}
	return quoted
}

// jsonLiteral indents, so that a change to one field is a change to one line.
func jsonLiteral(value jsontext.Value) string {
	value = value.Clone()
	_ = value.Indent(jsontext.WithIndent("  ")) // on an error it stays as it is
	return rawLiteral(value)
}

// rawLiteral escapes what a raw string cannot hold. In JSON that occurs only inside
// strings, where an escape means the same. It returns "" for no value.
func rawLiteral(value jsontext.Value) string {
	if len(value) == 0 {
		return ""
	}
	return "`" + strings.ReplaceAll(strings.ReplaceAll(string(value), "`", `\u0060`), "\uFEFF", `\ufeff`) + "`"
}

// durationLiteral takes a duration that the scanner has checked, or "".
func durationLiteral(text string) string {
	if text == "" {
		return ""
	}
	duration, _ := time.ParseDuration(text)
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{time.Hour, "Hour"}, {time.Minute, "Minute"}, {time.Second, "Second"}, {time.Millisecond, "Millisecond"}} {
		if duration%unit.size == 0 {
			return fmt.Sprintf("%d * time.%s", duration/unit.size, unit.name)
		}
	}
	return fmt.Sprintf("%d * time.Nanosecond", duration)
}

func selectorLiteral(s *selector.Selector) string {
	var fields []string
	for _, list := range []struct {
		name  string
		items []string
	}{{"Tools", s.Tools}, {"Categories", s.Categories}, {"Tags", s.Tags}} {
		if list.items != nil {
			fields = append(fields, list.name+": "+textsLiteral(list.items))
		}
	}
	if s.ReadOnly != nil {
		fields = append(fields, fmt.Sprintf("ReadOnly: new(%t)", *s.ReadOnly))
	}
	return "&spec.Selector{" + strings.Join(fields, ", ") + "}"
}
