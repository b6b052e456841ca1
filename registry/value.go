package registry

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/bind"
)

// CheckValue puts a value through the binder that the server will use, and
// returns it as the method would get it.
func (t Types) CheckValue(s Shape, value jsontext.Value) (jsontext.Value, error) {
	if value.Kind() == 'n' {
		return nil, errors.New("null is not a value")
	}
	schema, err := bind.Compile(t.valueRules(s, Shape.enforcedAsWritten))
	if err != nil {
		return nil, err
	}
	checked, err := schema.Check(value, bind.Options{})
	if refusal, ok := errors.AsType[*bind.Error](err); ok {
		var lines []string
		for _, problem := range refusal.Problems {
			lines = append(lines, strings.TrimPrefix(problem.Path+": "+problem.Message, ": "))
		}
		return nil, errors.New(strings.Join(lines, "; "))
	}
	return checked, err
}

func (t Types) checkValues(what string, s Shape, values []jsontext.Value) ([]jsontext.Value, error) {
	checked := make([]jsontext.Value, len(values))
	for i, value := range values {
		var err error
		if checked[i], err = t.CheckValue(s, value); err != nil {
			return nil, fmt.Errorf("%s %s does not fit: %w", what, value, err)
		}
	}
	return checked, nil
}
