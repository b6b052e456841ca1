package schema

import (
	"bytes"
	"errors"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// An Object is a JSON object that keeps the order of its members.
type Object []Member

// A Member is one name of an Object, with its value as it was written.
type Member struct {
	Name  string
	Value jsontext.Value
}

// ParseObject splits a JSON object. The values share the memory of text.
func ParseObject(text []byte) (Object, error) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	if start, err := decoder.ReadToken(); err != nil {
		return nil, err
	} else if start.Kind() != jsontext.KindBeginObject {
		return nil, errors.New("must be an object")
	}
	var object Object
	for decoder.PeekKind() != jsontext.KindEndObject {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, err
		}
		name := token.String()
		value, err := decoder.ReadValue()
		if err != nil {
			return nil, err
		}
		end := int(decoder.InputOffset())
		object = append(object, Member{name, text[end-len(value) : end : end]})
	}
	return object, nil
}

// Get returns the value of a member, or nil if there is none.
func (o Object) Get(name string) jsontext.Value {
	if i := o.index(name); i >= 0 {
		return o[i].Value
	}
	return nil
}

// Set replaces a member, or adds it at the end. A nil value removes it.
func (o *Object) Set(name string, value jsontext.Value) {
	switch i := o.index(name); {
	case i >= 0 && value == nil:
		*o = slices.Delete(*o, i, i+1)
	case i >= 0:
		(*o)[i].Value = value
	case value != nil:
		*o = append(*o, Member{name, value})
	}
}

func (o Object) index(name string) int {
	return slices.IndexFunc(o, func(m Member) bool { return m.Name == name })
}
