package bind

import (
	"errors"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/wire"
)

func listOf(item string, count int) []byte {
	return []byte(`{"items":[` + strings.Repeat(item+",", count-1) + item + "]}")
}

func schemaOfItems(t *testing.T, item string) *Schema {
	schema, err := Compile([]byte(`{"type": "object", "properties": {"items": {"type": "array", "items": ` + item + `}}}`))
	require.NoError(t, err)
	return schema
}

func allocatedBy(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

type embedding struct {
	Name   string        `json:"name"`
	Vector [1536]float32 `json:"vector"`
}

type itemsOf[T any] struct {
	Items []T `json:"items"`
}

func TestWhatArgumentsExpandToIsBounded(t *testing.T) {
	plain := schemaOfItems(t, `{"type": "object", "properties": {"name": {"type": "string"}}}`)
	filled := schemaOfItems(t, `{"type": "object", "properties": {"name": {"type": "string", "default": "`+strings.Repeat("x", 200)+`"}}}`)
	type named struct {
		Name string `json:"name"`
	}
	// Generated code has this form where a struct's fields are arguments beside another.
	type spread struct {
		Fields itemsOf[embedding] `json:",embed"` //nolint:staticcheck // an option of the v2 library
		Other  string             `json:"other"`
	}
	for name, c := range map[string]struct {
		schema *Schema
		value  []byte
		into   any
	}{
		"large items":        {plain, listOf("{}", 100_000), new(itemsOf[embedding])},
		"pointers to them":   {plain, listOf("{}", 100_000), new(itemsOf[*embedding])},
		"in a spread struct": {plain, listOf("{}", 50_000), new(spread)},
		"refused ones":       {plain, listOf("7", 100_000), new(itemsOf[embedding])},
		"a long default":     {filled, listOf("{}", 550_000), new(itemsOf[named])},
		"maps in open value": {schemaOfItems(t, "{}"), listOf(`{"":0}`, 700_000), new(itemsOf[any])},
	} {
		var err error
		allocated := allocatedBy(func() { err = c.schema.Bind(c.value, c.into, Options{}) })
		assert.ErrorContains(t, err, "would take more than 192 MiB of memory", name)
		assert.Less(t, allocated, DefaultMaxBytes, name)
	}

	var usual itemsOf[embedding]
	require.NoError(t, plain.Bind(listOf("{}", 2000), &usual, Options{}))
	assert.Len(t, usual.Items, 2000)
}

type smallRoom struct{ left int }

var errFull = errors.New("full")

func (r *smallRoom) Grow(bytes int) error {
	if r.left -= bytes; r.left < 0 {
		return errFull
	}
	return nil
}

func TestARoomsRefusalIsPassedOn(t *testing.T) {
	schema := schemaOfItems(t, `{"type": "object"}`)
	assert.NoError(t, schema.Bind(listOf("{}", 1), new(itemsOf[struct{}]), Options{Room: &smallRoom{}}), "a small value asks for none")
	assert.NoError(t, schema.Bind(listOf("{}", 100), new(itemsOf[embedding]), Options{Room: &smallRoom{2 << 20}}))
	assert.Equal(t, errFull, schema.Bind(listOf("{}", 1000), new(itemsOf[embedding]), Options{Room: &smallRoom{2 << 20}}))
}

func TestLimitsKeepTheirCauseInsideAString(t *testing.T) {
	schema := schemaOfItems(t, `{"type": "object", "properties": {"name": {"type": "string", "default": "`+strings.Repeat("x", 200)+`"}}}`)
	value := []byte(`{"items":"[` + strings.Repeat("{},", 1000) + `{}]"}`)

	_, err := schema.Check(value, Options{})
	require.NoError(t, err)
	_, err = schema.Check(value, Options{MaxBytes: 1 << 20})
	assert.ErrorContains(t, err, "would take more than 1.0 MiB of memory")
	_, err = schema.Check(value, Options{Room: &smallRoom{1 << 20}})
	assert.Equal(t, errFull, err)
}

func TestDecodedSizeIsNearTheTruth(t *testing.T) {
	type row struct {
		ID   int               `json:"id"`
		Tags []string          `json:"tags"`
		More map[string]string `json:"more"`
	}
	for item, into := range map[string]any{
		`{"name":"a"}`: new(itemsOf[embedding]),
		`{"id":1,"tags":["alpha","beta"],"more":{"key":"value"}}`: new(itemsOf[row]),
		`{"a":[1,2,{"b":"text"}]}`:                                new(itemsOf[any]),
		`[1.5,2,3,4]`:                                             new(itemsOf[[]float64]),
		`{"children":[{"children":[null]}]}`:                      new(itemsOf[treeNode]),
	} {
		data := listOf(item, 10_000)
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		require.NoError(t, wire.Unmarshal(data, into))
		runtime.GC()
		runtime.ReadMemStats(&after)
		live := float64(after.HeapAlloc - before.HeapAlloc)
		ratio := float64(decodedSize(data, reflect.TypeOf(into).Elem())) / live
		assert.True(t, ratio > 0.8 && ratio < 4, "%s: %.2f times the truth", item, ratio)
	}
}

type treeNode struct {
	Children []*treeNode `json:"children"`
}
