package schema

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
)

// JSON returns the schema with no blanks but those inside its Keywords. One that takes
// any value is {}, since clients reject true.
func (s *Schema) JSON() jsontext.Value {
	return s.appendTo(nil)
}

func (s *Schema) appendTo(dst []byte) []byte {
	if s.IsFalse {
		return append(dst, "false"...)
	}
	dst = append(dst, '{')
	if len(s.Type) == 1 {
		dst = jsonstring.Append(appendName(dst, "type"), s.Type[0])
	} else if s.Type != nil {
		dst = appendList(appendName(dst, "type"), s.Type, jsonstring.Append)
	}
	if s.Description != "" {
		dst = jsonstring.Append(appendName(dst, "description"), s.Description)
	}
	dst = s.Properties.appendMember(dst, "properties")
	if s.Ref != "" {
		dst = jsonstring.Append(appendName(dst, "$ref"), s.Ref)
	}
	dst = s.Definitions.appendMember(dst, "$defs")
	for _, child := range []Entry{{"items", s.Items}, {"additionalProperties", s.AdditionalProperties}, {"propertyNames", s.PropertyNames}} {
		if child.Schema != nil {
			dst = child.appendTo(appendName(dst, child.Name))
		}
	}
	if s.AnyOf != nil {
		dst = appendList(appendName(dst, "anyOf"), s.AnyOf, func(dst []byte, choice *Schema) []byte { return choice.appendTo(dst) })
	}
	if s.Required != nil {
		dst = appendList(appendName(dst, "required"), s.Required, jsonstring.Append)
	}
	for _, m := range s.Keywords {
		dst = append(appendName(dst, m.Name), m.Value...)
	}
	return append(dst, '}')
}

func (n Named) appendMember(dst []byte, keyword string) []byte {
	if n == nil {
		return dst
	}
	dst = append(appendName(dst, keyword), '{')
	for _, e := range n {
		dst = e.appendTo(appendName(dst, e.Name))
	}
	return append(dst, '}')
}

// List returns values as a JSON array, or nil if there are none.
func List(values []jsontext.Value) jsontext.Value {
	if len(values) == 0 {
		return nil
	}
	return appendList(nil, values, func(dst []byte, value jsontext.Value) []byte { return append(dst, value...) })
}

func appendList[T any](dst []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	dst = append(dst, '[')
	for i, item := range items {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendItem(dst, item)
	}
	return append(dst, ']')
}

func appendName(dst []byte, name string) []byte {
	if dst[len(dst)-1] != '{' {
		dst = append(dst, ',')
	}
	return append(jsonstring.Append(dst, name), ':')
}
