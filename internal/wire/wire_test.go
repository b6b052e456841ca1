package wire_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/wire"
)

func marshal(t testing.TB, value any) string {
	t.Helper()
	data, err := wire.Marshal(nil, value, 0)
	require.NoError(t, err)
	return string(data)
}

type byPointer struct{ hidden int }

func (p *byPointer) MarshalJSON() ([]byte, error) { return json.Marshal(p.hidden) }

type anything interface{}

func TestMarshalDiffersFromEncodingJSON(t *testing.T) {
	type timing struct {
		Wait  time.Duration            `json:"wait"`
		Never time.Duration            `json:"never,omitempty"`
		Steps map[string]time.Duration `json:"steps"`
		Tags  []string                 `json:"tags"`
		Data  []byte                   `json:"data"`
	}
	for want, value := range map[string]any{
		`{"wait":"1h30m0s","steps":{},"tags":[],"data":""}`: timing{Wait: 90 * time.Minute},
		`{"a":["2s",[],{}]}`: map[string]any{"a": []any{2 * time.Second, []int(nil), map[int]int(nil)}},
		`{"1s":true}`:        map[time.Duration]bool{time.Second: true},
		`{"a":7}`:            map[string]byPointer{"a": {7}},
		`[7]`:                []any{byPointer{7}},
		`[1,2]`:              []namedByte{1, 2},
		`"<a>&"`:             "<a>&",
	} {
		assert.Equal(t, want, marshal(t, value))
	}
}

func TestUnmarshalDiffersFromEncodingJSON(t *testing.T) {
	type target struct {
		Wait  *time.Duration
		Name  string
		Any   any
		Named anything
	}
	var got target
	require.NoError(t, wire.Unmarshal([]byte(`{"Wait": "2s", "name": "x", "Any": {"a": [9007199254740993]}, "Named": 1e999}`), &got))
	assert.Equal(t, target{
		Wait:  new(2 * time.Second),
		Any:   map[string]any{"a": []any{json.Number("9007199254740993")}},
		Named: json.Number("1e999"),
	}, got)

	assert.Error(t, wire.Unmarshal([]byte(`{"Wait": 2}`), &got))
}

func TestEmbedOptionAndDecodingTwice(t *testing.T) {
	type filter struct {
		Folder string `json:"folder"`
	}
	var args struct {
		Filter filter `json:",embed"` //nolint:staticcheck // an option of the v2 library
		Key    string `json:"key"`
	}
	require.NoError(t, wire.Unmarshal([]byte(`{"folder": "inbox"}`), &args))
	require.NoError(t, wire.Unmarshal([]byte(`{"key": "k"}`), &args))
	assert.Equal(t, `{"folder":"inbox","key":"k"}`, marshal(t, args))
}

type failing struct{}

func (failing) MarshalText() ([]byte, error) { return nil, errors.New("not loaded") }

type tree struct {
	Next  *tree   `json:"next,omitempty"`
	Score float64 `json:"score,omitempty"`
}

func TestMarshalErrors(t *testing.T) {
	loop := new(tree)
	loop.Next = loop
	var self any
	self = &self

	for want, value := range map[string]any{
		"the value is NaN, which JSON cannot carry":                                                                math.NaN(),
		"rows[1].next.score is +Inf, which JSON cannot carry":                                                      map[string][]tree{"rows": {{}, {Next: &tree{Score: math.Inf(1)}}}},
		"2[0] is NaN, which JSON cannot carry":                                                                     map[int][]float32{2: {float32(math.NaN())}},
		"[0][2] is -Inf, which JSON cannot carry":                                                                  []any{[]any{1, 2, math.Inf(-1)}},
		"on_change is of a kind that JSON cannot carry":                                                            map[string]any{"on_change": func() {}},
		"[0] cannot be written as JSON: not loaded":                                                                []failing{{}},
		"a contains itself, so its JSON would never end":                                                           map[string]any{"a": self},
		"next.next.next.next.next.next…next.next.next.next.next.next contains itself, so its JSON would never end": loop,
	} {
		got, err := wire.Marshal([]byte("kept"), value, 0)
		assert.EqualError(t, err, want)
		assert.Equal(t, "kept", string(got))
	}

	_, err := wire.Marshal(nil, map[string]json.RawMessage{"raw": []byte("{")}, 0)
	assert.ErrorContains(t, err, "raw cannot be written as JSON")
}

type counted struct{ calls *int }

func (c counted) MarshalText() ([]byte, error) {
	*c.calls++
	return []byte("0123456789"), nil
}

func TestLimit(t *testing.T) {
	got, err := wire.Marshal([]byte("x="), "abc", 5)
	require.NoError(t, err)
	assert.Equal(t, `x="abc"`, string(got))

	for _, value := range []any{"abcd", strings.Repeat("a", 1<<20)} {
		_, err = wire.Marshal(nil, value, 5)
		assert.ErrorIs(t, err, wire.ErrTooLarge)
	}

	calls := 0
	rows := make([]counted, 100_000)
	for i := range rows {
		rows[i].calls = &calls
	}
	_, err = wire.Marshal(nil, rows, 1000)
	assert.ErrorIs(t, err, wire.ErrTooLarge)
	assert.Less(t, calls, 10_000, "it stops early")
}

type (
	namedByte byte
	word      string
	weekday   int

	Base  struct{ ID, Shadowed, Clash int }
	Other struct{ Clash, Extra int }
	Count int
	inner struct{ Promoted string }

	Middle struct {
		inner
		Tied int
	}
	Left  struct{ Middle }
	Right struct{ Middle }
)

func (d weekday) MarshalJSON() ([]byte, error) { return json.Marshal(time.Weekday(d).String()) }
func (w word) MarshalText() ([]byte, error)    { return []byte(strings.ToUpper(string(w))), nil }

func TestAgreesWithEncodingJSON(t *testing.T) {
	for _, value := range []any{
		struct {
			Base
			*Other `json:",omitempty"`
			Count
			inner
			Shadowed string
		}{Base{1, 0, 0}, &Other{0, 5}, 6, inner{"p"}, "s"},
		struct {
			Skipped int  `json:"-"`
			Dash    int  `json:"-,"` //nolint:staticcheck // odd on purpose
			Odd     int  `json:"a b/c"`
			Inline  Base `json:",inline"`
		}{Dash: 1, Odd: 2},
		struct {
			A int       `json:",omitempty"`
			B *int      `json:",omitempty"`
			C struct{}  `json:",omitempty"`
			D time.Time `json:",omitzero"`
			E *string   `json:",omitempty"`
			F bool      `json:",omitempty"`
		}{E: new("")},
		struct {
			A int64       `json:",string"`
			B *bool       `json:",string"`
			C string      `json:",string"`
			D []int       `json:",string"` //nolint:staticcheck // odd on purpose
			E json.Number `json:",string"`
			F float64     `json:",string"`
		}{1 << 60, new(true), `a"b`, []int{1}, "1.50", 0.1},
		struct {
			A [2]byte
			B []byte
			D json.RawMessage
			E json.RawMessage
			F json.Number
			G *big.Int
			H netip.Addr
		}{[2]byte{1, 2}, []byte("hi"), []byte(`{"b":1.0,"a":2}`), []byte("null"), "1e999", big.NewInt(7), netip.MustParseAddr("::1")},
		struct{ Unexported struct{ _ int } }{},
		struct {
			Left
			Right
		}{},
		map[int]string{10: "a", 9: "b", -1: "c"},
		map[netip.Addr]int{netip.MustParseAddr("192.0.2.1"): 1},
		map[weekday]int{1: 2},
		map[word]int{"a": 1},
		[]float64{0, math.Copysign(0, -1), 1e21, 1e-7, 0.1, math.MaxFloat64},
		[]float32{0.1, 1e21},
		time.Date(2027, 1, 2, 10, 0, 0, 5, time.UTC),
	} {
		requireAgreement(t, value)
	}
	for want, value := range map[string]any{
		`[{"1":"Tuesday"},{"a":"B"}]`: []any{map[weekday]weekday{1: 2}, map[word]word{"a": "b"}},
		`null`:                        nil,
		"\"a\ufffd\"":                 "a\xff",
	} {
		assert.Equal(t, want, marshal(t, value))
	}
}

type (
	oldMessage struct{ Name string }
	message    struct{ Name string }
	guarded    struct {
		sync.Mutex
		Value any
	}
)

func (*oldMessage) ProtoMessage() {}
func (*message) ProtoMessage()    {}
func (*message) ProtoReflect()    {}

func TestValuesInInterfacesAreNeverMisstated(t *testing.T) {
	for want, value := range map[string]any{
		"err holds only private data, so its JSON would be empty":       map[string]any{"err": errors.New("boom")},
		"[0].Value holds only private data, so its JSON would be empty": []any{&guarded{Value: time.UTC}},
		"[0] holds only private data, so its JSON would be empty":       []any{struct{ *strings.Reader }{strings.NewReader("text")}},
		"[1] is a protobuf message, which plain JSON would misstate":    []any{1, &message{}},
	} {
		_, err := wire.Marshal(nil, value, 0)
		assert.EqualError(t, err, want)
	}
	assert.Equal(t, `[{"Value":"0001-01-01T00:00:00Z"},{},{"Name":""},7]`,
		marshal(t, []any{&guarded{Value: time.Time{}}, struct{}{}, &oldMessage{}, byPointer{7}}))
}

func TestATimeKeepsItsInstantInAZoneWithSeconds(t *testing.T) {
	seoul := time.Date(1900, 1, 1, 0, 0, 0, 0, time.FixedZone("LMT", 8*3600+27*60+52))
	standard := time.Date(1960, 1, 1, 0, 0, 0, 0, time.FixedZone("KST", 8*3600+30*60))
	type stamp struct{ time.Time }
	for _, value := range []any{[]time.Time{standard, seoul}, []any{standard, &seoul}, []stamp{{standard}, {seoul}}} {
		assert.Equal(t, `["1960-01-01T00:00:00+08:30","1899-12-31T15:32:08Z"]`, marshal(t, value))
	}
}

func TestKeysThatMarshalAlikeAreAnError(t *testing.T) {
	noon := time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)
	_, err := wire.Marshal(nil, map[string]map[time.Time]int{"sales": {noon: 1, noon.In(time.FixedZone("GMT", 0)): 2}}, 0)
	assert.EqualError(t, err, "sales cannot be written as JSON: duplicate object member name")
	_, err = wire.Marshal(nil, map[string]any{"sales": map[time.Time]int{noon: 1, noon.In(time.FixedZone("GMT", 0)): 2}}, 0)
	assert.EqualError(t, err, "sales cannot be written as JSON: duplicate object member name")
}

func TestAValueDeeperThanClientsReadIsAnError(t *testing.T) {
	type link struct {
		Text string
		Next *link `json:",omitempty"`
	}
	chain := func(depth int, text string) (head *link) {
		for range depth {
			head = &link{Text: text, Next: head}
		}
		return head
	}
	for _, text := range []string{"", strings.Repeat("]}", 100), strings.Repeat("[{", 600)} {
		_, err := wire.Marshal(nil, chain(990, text), 0)
		assert.NoError(t, err)
		_, err = wire.Marshal(nil, chain(991, text), 0)
		assert.EqualError(t, err, "the value nests more than 990 levels deep, which clients cannot read")
	}
}

func TestBigFloatsKeepEveryDigit(t *testing.T) {
	type amount struct{ big.Float }
	for _, text := range []string{"0.1", "-12.5", "123456789012345678901234567890.123456789", "1" + strings.Repeat("0", 200) + ".5"} {
		var got struct {
			Plain    []*big.Float
			Embedded amount
		}
		require.NoError(t, wire.Unmarshal([]byte(`{"Plain": ["`+text+`"], "Embedded": "`+text+`"}`), &got))
		assert.Equal(t, text, got.Plain[0].Text('f', -1))
		assert.Equal(t, text, got.Embedded.Text('f', -1))
	}
	var power big.Float
	require.NoError(t, wire.Unmarshal([]byte(`"1e300"`), &power))
	assert.Equal(t, "1"+strings.Repeat("0", 300), power.Text('f', 0))
}
