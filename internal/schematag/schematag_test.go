package schematag

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParse(t *testing.T) {
	for tag, want := range map[string]map[string][]string{
		``:                                         {},
		`required,enum=a,enum=b`:                   {"required": {""}, "enum": {"a", "b"}},
		`description=One\, two,minimum=1`:          {"description": {"One, two"}, "minimum": {"1"}},
		`description=One, two,minimum=1`:           {"description": {"One, two"}, "minimum": {"1"}},
		`pattern=^a{1,3}$`:                         {"pattern": {"^a{1,3}$"}},
		`the city, as the SDK describes it`:        {"description": {"the city, as the SDK describes it"}},
		`How many,maximum=5`:                       {"description": {"How many"}, "maximum": {"5"}},
		`How many, at most, maximum = 5, required`: {"description": {"How many, at most"}, "maximum": {"5"}, "required": {""}},
		`How many,maximun=5`:                       {"description": {"How many"}, "maximun": {"5"}},
		`Labels such as env=prod, team=core`:       {"description": {"Labels such as env=prod, team=core"}},
		`The name, required by the API`:            {"description": {"The name, required by the API"}},
		`reqiured`:                                 {"reqiured": {""}},
		`enum=a,b`:                                 {"enum": {"a"}, "b": {""}},
		`description=Sorted, default=newest`:       {"description": {"Sorted"}, "default": {"newest"}},
	} {
		settings, err := Parse(tag)
		assert.NoError(t, err, tag)
		assert.Equal(t, want, settings, tag)
	}
}
