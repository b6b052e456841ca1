package templates

import (
	"strconv"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/selection"
)

// selectionLiteral returns the braces of a spec.Selection, with a line for each list.
func selectionLiteral(s selection.Selection) string {
	var lines strings.Builder
	for _, list := range []struct {
		name  string
		paths []string
		isSet bool
	}{{"Fields", s.Fields, s.Fields != nil}, {"Omit", s.Omit, len(s.Omit) > 0}, {"Reveal", s.Reveal, len(s.Reveal) > 0}} {
		if list.isSet {
			lines.WriteString(list.name + ": " + textsLiteral(list.paths) + ",\n")
		}
	}
	return "{\n" + lines.String() + "}"
}

// outputLiteral returns a spec.Output, or "" for one that says nothing.
func outputLiteral(o selection.Output) string {
	var lines string
	add := func(name, value string, isSet bool) {
		if isSet {
			lines += name + ": " + value + ",\n"
		}
	}
	add("Selection", "spec.Selection"+selectionLiteral(o.Selection), !o.Selection.IsZero())
	add("TakesFields", "true", o.TakesFields)
	add("TakesCursor", "true", o.TakesCursor)
	add("Masked", "true", o.Masked)
	add("First", strconv.Quote(o.First), o.First != "")
	add("LastPage", strconv.Quote(o.LastPage), o.LastPage != "")
	add("Stream", "true", o.Stream)
	if lines == "" {
		return ""
	}
	return "spec.Output{\n" + lines + "}"
}
