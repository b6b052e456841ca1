package schema

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Parse reads a schema. A keyword in a form that its field cannot hold, such as
// a list under "items", stays among the Keywords.
func Parse(text []byte) (*Schema, error) {
	if !jsontext.Value(text).IsValid() {
		return nil, errors.New("the schema is not valid JSON")
	}
	return parse(bytes.TrimSpace(text))
}

func parse(text jsontext.Value) (*Schema, error) {
	if kind := text.Kind(); kind == jsontext.KindTrue || kind == jsontext.KindFalse {
		return &Schema{IsFalse: kind == jsontext.KindFalse}, nil
	}
	members, err := ParseObject(text)
	s := &Schema{}
	for _, m := range members {
		if err := s.read(m); err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
	}
	return s, err
}

func (s *Schema) read(m Member) (err error) {
	switch isList := m.Value.Kind() == jsontext.KindBeginArray; {
	case m.Name == "type" && isList:
		return json.Unmarshal(m.Value, &s.Type)
	case m.Name == "type":
		s.Type = make([]string, 1)
		return json.Unmarshal(m.Value, &s.Type[0])
	case m.Name == "description":
		return json.Unmarshal(m.Value, &s.Description)
	case m.Name == "$ref":
		return json.Unmarshal(m.Value, &s.Ref)
	case m.Name == "required" && isList:
		return json.Unmarshal(m.Value, &s.Required)
	case m.Name == "properties":
		s.Properties, err = parseNamed(m.Value)
	case m.Name == "$defs":
		s.Definitions, err = parseNamed(m.Value)
	case m.Name == "items" && !isList:
		s.Items, err = parse(m.Value)
	case m.Name == "additionalProperties":
		s.AdditionalProperties, err = parse(m.Value)
	case m.Name == "propertyNames":
		s.PropertyNames, err = parse(m.Value)
	case m.Name == "anyOf":
		var choices []jsontext.Value
		err = json.Unmarshal(m.Value, &choices)
		s.AnyOf = make([]*Schema, len(choices))
		for i := 0; err == nil && i < len(choices); i++ {
			s.AnyOf[i], err = parse(choices[i])
		}
	default:
		s.Keywords = append(s.Keywords, m)
	}
	return err
}

func parseNamed(text jsontext.Value) (Named, error) {
	members, err := ParseObject(text)
	named := make(Named, len(members))
	for i, m := range members {
		child, err := parse(m.Value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
		named[i] = Entry{m.Name, child}
	}
	return named, err
}
