package main

import (
	"maps"
	"slices"
	"strings"
)

// A schema is as much of an input schema as it takes to make up arguments.
type schema struct {
	Type, Format, ContentEncoding, Description string

	Enum       []any
	Required   []string
	Properties map[string]*schema
	Items      *schema
}

// maxDepth bounds how far into an argument strings are tried.
const maxDepth = 3

func (s *schema) isText() bool {
	return (s.Type == "string" || s.Type == "") && s.Format == "" && s.ContentEncoding == "" && s.Enum == nil
}

// strings returns the place of each string, such as ".issue.title".
func (s *schema) strings(at string) (places []string) {
	switch {
	case s.Items != nil:
		return s.Items.strings(at)
	case s.isText():
		return []string{at}
	case strings.Count(at, ".") < maxDepth:
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			places = append(places, s.Properties[name].strings(at+"."+name)...)
		}
	}
	return places
}

// sample returns a value with every argument, what is required within them, and text at a place.
func (s *schema) sample(at, place, text string) any {
	switch {
	case s.Items != nil:
		return []any{s.Items.sample(at, place, text)}
	case s.Enum != nil:
		return s.Enum[0]
	case s.isText() && at == place:
		return text
	case s.isText():
		return plain
	case s.Type == "object":
		object := map[string]any{}
		for name, property := range s.Properties {
			isArgument := at == "" && !strings.HasPrefix(name, "result_")
			if inner := at + "." + name; isArgument || slices.Contains(s.Required, name) || strings.HasPrefix(place+".", inner+".") {
				object[name] = property.sample(inner, place, text)
			}
		}
		return object
	case s.Format == "date-time":
		return "2027-01-02T10:00:00Z"
	}
	return map[string]any{"integer": 1, "number": 1, "boolean": true, "string": "d29yZA=="}[s.Type]
}
