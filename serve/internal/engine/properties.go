package engine

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// properties are those of an input's root object, in the order of its schema.
type properties []property

type property struct {
	name     string
	required bool

	Type        string           `json:"type"`
	Title       string           `json:"title"`
	Description string           `json:"description"`
	Enum        []jsontext.Value `json:"enum"`
}

func propertiesOf(input spec.Input) (properties, error) {
	var shown, enforced struct {
		Properties properties `json:"properties"`
		Required   []string   `json:"required"`
	}
	if err := json.Unmarshal([]byte(cmp.Or(input.Schema, noArguments)), &shown); err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(cmp.Or(input.Rules, noArguments)), &enforced); err != nil {
		return nil, err
	}
	for i := range shown.Properties {
		p := &shown.Properties[i]
		p.required = slices.Contains(shown.Required, p.name)
		if p.Enum == nil {
			p.Enum = enforced.Properties.find(p.name).Enum
		}
	}
	return shown.Properties, nil
}

// find returns the zero property if there is none of that name.
func (ps properties) find(name string) property {
	if i := slices.IndexFunc(ps, func(p property) bool { return p.name == name }); i >= 0 {
		return ps[i]
	}
	return property{}
}

func (ps *properties) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	for decoder.PeekKind() == '"' {
		var p property
		if err := json.UnmarshalDecode(decoder, &p.name); err != nil {
			return err
		}
		if err := json.UnmarshalDecode(decoder, &p); err != nil {
			return err
		}
		*ps = append(*ps, p)
	}
	_, err := decoder.ReadToken()
	return err
}
