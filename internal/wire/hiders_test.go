package wire_test

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/mcpgraft/mcpgraft/internal/selection"
)

type (
	envelope struct {
		data any
		self *envelope
	}
	userSet struct{ byLogin map[string]user }
	either  struct {
		User *user
		Text *string
	}
	payslip struct {
		Month  string `json:"month,omitempty"`
		Amount int    `json:"amount,omitempty" jsonschema:"-"`
	}
)

func (e envelope) MarshalJSON() ([]byte, error) { return json.Marshal(map[string]any{"data": e.data}) }
func (e either) MarshalJSON() ([]byte, error)   { return json.Marshal(e.User) }
func (s userSet) MarshalJSON() ([]byte, error) {
	return json.Marshal(slices.Collect(maps.Values(s.byLogin)))
}

func TestAFieldStaysHiddenHoweverItsHolderWritesIt(t *testing.T) {
	ann := user{"ann", "ann@example.com"}
	cyclic := &envelope{data: ann}
	cyclic.self = cyclic
	for _, c := range []struct {
		value any
		want  string
	}{
		{cyclic, `{"data":{"login":"ann"}}`},
		{userSet{map[string]user{"ann": ann}}, `[{"login":"ann"}]`},
		{either{User: &ann}, `{"login":"ann"}`},
		{envelope{data: map[string]any{"all": []any{&admin{ann, 2}}}}, `{"data":{"all":[{"login":"ann","level":2}]}}`},
		{envelope{data: []payslip{{"May", 9}, {Amount: 9}}}, `{"data":[{"month":"May"},{}]}`},
		{envelope{data: page[user]{[]user{ann}, 1}}, `{"data":{"items":[{"login":"ann"}]}}`},
		// Other objects keep a key of the same name.
		{envelope{data: []any{ann, map[string]string{"email": "e", "org": "o"}}}, `{"data":[{"login":"ann"},{"email":"e","org":"o"}]}`},
		{envelope{data: map[string]string{"email": "e", "login": "l"}}, `{"data":{"email":"e","login":"l"}}`},
	} {
		assert.Equal(t, c.want, send(t, selection.Selection{}, c.value))
	}
}
