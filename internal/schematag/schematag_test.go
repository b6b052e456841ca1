package schematag

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParse(t *testing.T) {
	for tag, want := range map[string]map[string][]string{
		``:                                   {},
		`required,enum=a,enum=b`:             {"required": {""}, "enum": {"a", "b"}},
		`description=One\, two,minimum=1`:    {"description": {"One, two"}, "minimum": {"1"}},
		`description=One, two,minimum=1`:     {"description": {"One, two"}, "minimum": {"1"}},
		`pattern=^a{1,3}$`:                   {"pattern": {"^a{1,3}$"}},
		`the city, as the SDK describes it`:  {"description": {"the city, as the SDK describes it"}},
		`reqiured`:                           {"reqiured": {""}},
		`enum=a,b`:                           {"enum": {"a"}, "b": {""}},
		`description=Sorted, default=newest`: {"description": {"Sorted"}, "default": {"newest"}},
	} {
		assert.Equal(t, want, Parse(tag), tag)
	}
}
