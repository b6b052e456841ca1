package pbgo

import (
	"go/parser"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachSpellingOfADescriptor(t *testing.T) {
	for _, source := range []string{`[]byte{0x0a, 0x61, 0xff}`, `string([]byte{0x0a, 0x61, 0xff})`, `"" + "\na" + "\xff"`} {
		expression, err := parser.ParseExpr(source)
		require.NoError(t, err)
		assert.Equal(t, []byte{'\n', 'a', 0xff}, literalBytes(expression), source)
	}
}
