package wire_test

import (
	"encoding/json"
	"math/big"
	"net/netip"
	"reflect"
	"regexp"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/wire"
)

type fuzzed struct {
	A any
	B []byte
	D map[time.Duration]time.Duration
	F *big.Float
	I map[int8][]uint16
	K map[netip.Addr]float32
	N json.Number
	Q int64 `json:",string"`
	R json.RawMessage
	S *fuzzed
	T []time.Time
}

// The binder refuses these before wire sees them, since math/big expands them.
var hugeExponent = regexp.MustCompile(`[eEpP][+-]?[0-9_]{4}`)

// FuzzRoundTrip demands that what is read is written so that it reads back the same,
// and that Refusals finds a refusal only in what cannot be read.
func FuzzRoundTrip(f *testing.F) {
	f.Add([]byte(`{"A":[9007199254740993,{"a":null}],"B":"aGk=","D":{"1m":"1h"},"F":"0.12345678901234567890123","N":1.10,"Q":"-7","R":{"b": 1}}`))
	f.Add([]byte(`{"I":{"-1":[1,2]},"K":{"::1":0.1},"S":{"T":["1900-01-02T10:00:00+09:00"]}}`))
	f.Add([]byte(`{"D":{"60s":2,"1m":"x"},"I":{"300":[-1],"1":[],"01":[]},"S":{"F":"x","K":{"":1e99}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if hugeExponent.Match(data) || !jsontext.Value(data).IsValid() {
			return
		}
		var refused []string
		wire.Refusals(data, reflect.TypeFor[fuzzed](), func(r wire.Refusal) { refused = append(refused, r.Path.String()) })
		var first, second fuzzed
		if wire.Unmarshal(data, &first) != nil {
			return
		}
		require.Empty(t, refused)

		text := marshal(t, &first)
		require.NoError(t, wire.Unmarshal([]byte(text), &second), text)
		require.Equal(t, text, marshal(t, &second))
		_, err := wire.Marshal(nil, &first, len(text)-1)
		require.ErrorIs(t, err, wire.ErrTooLarge)
	})
}
