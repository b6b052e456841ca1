package engine

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/schema"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// properties are those of an input's root object, in the order of its schema.
type properties []property

type property struct {
	name, title, description string
	required, isList         bool
	enum                     []jsontext.Value
}

func propertiesOf(input spec.Input) (all properties, err error) {
	shown, shownErr := schema.Parse([]byte(cmp.Or(input.Schema, noArguments)))
	enforced, enforcedErr := schema.Parse([]byte(cmp.Or(input.Rules, noArguments)))
	if err := errors.Join(shownErr, enforcedErr); err != nil {
		return nil, err
	}
	for _, entry := range shown.Properties {
		p := property{
			name: entry.Name, title: entry.Text("title"), description: entry.Description,
			required: shown.Requires(entry.Name), isList: entry.Is("array"), enum: entry.Enum(),
		}
		if rules := enforced.Properties.Get(entry.Name); p.enum == nil && rules != nil {
			p.enum = rules.Enum()
		}
		all = append(all, p)
	}
	return all, nil
}

// find returns the zero property if there is none of that name.
func (ps properties) find(name string) property {
	if i := slices.IndexFunc(ps, func(p property) bool { return p.name == name }); i >= 0 {
		return ps[i]
	}
	return property{}
}
