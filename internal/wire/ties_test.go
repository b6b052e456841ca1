package wire

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTiedFieldsAreGivenUnderTheirStructsNames(t *testing.T) {
	type Offset struct{ Page, Size int }
	type Cursor struct{ Page, After string }
	type Options struct {
		State string
		Offset
		*Cursor
	}
	const text = `{"Offset":{"Page":2},"Size":5,"State":"open","Cursor":{"Page":"b"},"After":"a"}`
	want := Options{"open", Offset{2, 5}, &Cursor{"b", "a"}}

	var nested struct{ All []*Options }
	require.NoError(t, Unmarshal([]byte(`{"All":[`+text+`]}`), &nested))
	assert.Equal(t, []*Options{&want}, nested.All)

	var spread struct {
		Options Options `json:",embed"` //nolint:staticcheck // an option of the v2 library
	}
	require.NoError(t, Unmarshal([]byte(text), &spread))
	assert.Equal(t, want, spread.Options)
}
