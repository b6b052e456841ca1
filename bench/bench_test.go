package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/bench/desk"
)

func TestWrongAnswersAreCaught(t *testing.T) {
	call, err := toolProbe("import_orders", nil, desk.Receipt{Count: 1, Checksum: 2})
	require.NoError(t, err)
	const text, structured = `"content":[{"text":"{\"count\":1,\"checksum\":2}"}]`, `"structuredContent":{"checksum":2,"count":1}`
	const tool = `{"name":"a","inputSchema":{"properties":{"x":{}}},"outputSchema":{"properties":{"y":{}}}}`

	for _, c := range []struct {
		probe probe
		right string
		wrong []string
	}{
		{call, `{` + text + `,` + structured + `}`, []string{
			`{` + text + `}`,
			`{` + structured + `}`,
			`{` + text + `,"structuredContent":{"checksum":3,"count":1}}`,
			`{` + text + `,` + structured + `,"isError":true}`,
		}},
		{readProbe("a://b", "hi"), `{"contents":[{"uri":"a://b","text":"hi"}]}`, []string{`{"contents":[{"uri":"a://b","text":""}]}`}},
		{listProbe(1), `{"tools":[` + tool + `]}`, []string{`{"tools":[]}`, `{"tools":[{"name":"a"}]}`}},
	} {
		assert.NoError(t, c.probe.check([]byte(c.right)))
		for _, wrong := range c.wrong {
			assert.Error(t, c.probe.check([]byte(wrong)), wrong)
		}
	}
}

func TestSeries(t *testing.T) {
	assert.InDelta(t, 2, series{3, 1, 2}.median(), 0)
	assert.InDelta(t, 3, series{3, 1, 2}.quantile(0.99), 0)
	assert.InDelta(t, 0.5, series{1, 10, 9}.over(series{2, 20, 3}), 0)
}

func TestTheSummaryShowsEachPathsRangeAndMisses(t *testing.T) {
	var r run
	r.headline("small", 0.31, 0.2)
	r.headline("large", 0.1, 0)
	r.headline("small", 0.2, 0.2)
	require.Len(t, r.headlines, 2)
	assert.Equal(t, []string{"small", "0.20× to 0.31×", "0.20×", "1 of 2"}, r.headlines[0].cells())
	assert.Equal(t, []string{"large", "0.10×", "none", ""}, r.headlines[1].cells())
}
