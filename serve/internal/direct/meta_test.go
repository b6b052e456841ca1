package direct

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMetadataReadsTheSameTheSecondTime(t *testing.T) {
	const declared = `"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}`
	parse := func(meta string) *Request {
		return Parse([]byte(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"a","_meta":{` + meta + `}}}`))
	}
	for _, c := range []struct {
		meta              string
		isPlain, isModern bool
		token             any
	}{
		{declared, true, true, nil},
		{declared + `,"progressToken":"p"`, true, true, "p"},
		{`"progressToken":"p"`, true, false, "p"},
		{``, true, false, nil},
		{`"io.modelcontextprotocol/protocolVersion":"2026-07-28"`, false, false, nil},
	} {
		first := parse(c.meta)
		require.Equal(t, c.isPlain, first != nil, c.meta)
		assert.Equal(t, first, parse(c.meta), c.meta)
		if c.isPlain {
			assert.Equal(t, c.isModern, first.Modern, c.meta)
			assert.Equal(t, c.token, first.Meta["progressToken"], c.meta)
		}
	}
}
