package bind_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/bind"
)

type neverNull struct{}

func (*neverNull) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return errors.New("is no date")
	}
	return nil
}

func TestAnExplicitNull(t *testing.T) {
	schema, err := bind.Compile([]byte(`{"type": "object", "required": ["any"], "properties": {
		"any": {}, "raw": {"nullable": true, "default": 1}, "date": {"nullable": true}, "dates": {"type": "array"}, "n": {"type": "integer"}}}`))
	require.NoError(t, err)
	type args struct {
		Any   any             `json:"any"`
		Raw   json.RawMessage `json:"raw"`
		Date  neverNull       `json:"date"`
		Dates []neverNull     `json:"dates"`
	}
	for sent, want := range map[string]string{
		`{"any": null}`:                            "1",
		`{"any": null, "raw": null}`:               "null",
		`{"any": null, "raw": null, "date": null}`: "null",
	} {
		var got args
		require.NoError(t, schema.Bind([]byte(sent), &got, bind.Options{}), sent)
		assert.Equal(t, args{Raw: json.RawMessage(want)}, got, sent)
	}
	for sent, want := range map[string]string{
		`{}`:                                 "invalid arguments: any: is required",
		`{"any": 1, "dates": [null]}`:        "invalid arguments: dates[0]: ",
		`{"any": 1, "date": null, "n": "x"}`: "invalid arguments: n: must be an integer",
	} {
		assert.ErrorContains(t, schema.Bind([]byte(sent), new(args), bind.Options{}), want, sent)
	}
}
