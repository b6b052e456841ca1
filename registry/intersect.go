package registry

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Intersect is Narrow for keywords that were written for another shape of the same
// type. Where s is tighter already, it stays so.
func (t Types) Intersect(s Shape, k Keywords) (Shape, error) {
	list := t.Expand(s)
	k.MinItems, k.MaxItems = tighterCount(list.MinItems, k.MinItems, +1), tighterCount(list.MaxItems, k.MaxItems, -1)
	value := s.Item()
	k.MinLength, k.MaxLength = tighterCount(value.MinLength, k.MinLength, +1), tighterCount(value.MaxLength, k.MaxLength, -1)
	k.Minimum, k.ExclusiveMinimum = tighterNumber(value.Minimum, k.Minimum, +1), tighterNumber(value.ExclusiveMinimum, k.ExclusiveMinimum, +1)
	k.Maximum, k.ExclusiveMaximum = tighterNumber(value.Maximum, k.Maximum, -1), tighterNumber(value.ExclusiveMaximum, k.ExclusiveMaximum, -1)
	if k.Enum != nil {
		k.Enum = slices.DeleteFunc(slices.Clone(k.Enum), func(v jsontext.Value) bool {
			_, err := t.CheckValue(value, v)
			return err != nil
		})
		if len(k.Enum) == 0 {
			return s, errors.New("it takes none of the enum's values")
		}
	}
	return t.Narrow(s, k)
}

// tighterNumber returns want, or nothing if have lies beyond it in that direction.
func tighterNumber(have, want Number, direction int) Number {
	if have != "" && want != "" && want.Rat() != nil && have.Compare(want) == direction {
		return ""
	}
	return want
}

func tighterCount(have, want *uint64, direction int) *uint64 {
	if have != nil && want != nil && cmp.Compare(*have, *want) == direction {
		return nil
	}
	return want
}
