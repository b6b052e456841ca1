package form

import (
	"net/netip"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFormsFields(t *testing.T) {
	schema, err := Of(reflect.TypeFor[struct {
		Name    string        `json:"name" jsonschema:"minLength=1"`
		Age     *int          `json:"age"`
		When    time.Time     `json:"when,omitzero"`
		Wait    time.Duration `json:"wait"`
		Address netip.Addr    `json:"address"`
		Colours []string      `json:"colours,omitempty" jsonschema:"enum=red,enum=blue"`
	}]())
	require.NoError(t, err)
	assert.JSONEq(t, `{"type": "object", "required": ["name", "wait", "address"], "properties": {
		"name": {"type": "string", "minLength": 1},
		"age": {"type": "integer"},
		"when": {"type": "string", "format": "date-time"},
		"wait": {"type": "string"},
		"address": {"type": "string"},
		"colours": {"type": "array", "items": {"type": "string", "enum": ["red", "blue"]}}}}`, string(schema.JSON()))
}

func TestAFormMustBeFlat(t *testing.T) {
	type chain struct{ Next *chain }
	for want, answer := range map[string]any{
		`cannot ask for "Next"`:  chain{},
		`cannot ask for "Tags"`:  struct{ Tags []string }{},
		`cannot ask for "Extra"`: struct{ Extra any }{},
		"struct, not string":     "",
	} {
		_, err := Of(reflect.TypeOf(answer))
		assert.ErrorContains(t, err, want)
	}
}

func TestTags(t *testing.T) {
	type Signed struct {
		By string `jsonschema:"Who signs, in full"`
	}
	schema, err := Of(reflect.TypeFor[struct {
		*Signed
		Size   int      `json:"size,omitempty" jsonschema:"title=Size,required,enum=1,enum=2,default=2,example=1"`
		Share  float64  `json:"share" jsonschema:"minimum=0.5,exclusiveMaximum=9007199254740993" jsonschema_description:"Of 1."`
		Code   string   `json:"code" jsonschema:"default=7,pattern=^\\d{1,3}$,format=email"`
		Agreed bool     `json:"agreed" jsonschema:"default=true"`
		Days   []string `json:"days" jsonschema:"enum=mon,enum=tue,default=mon,minItems=1,uniqueItems"`
		Hidden string   `jsonschema:"-"`
		Unread string   `json:"-"`
	}]())
	require.NoError(t, err)
	assert.Equal(t, `{"type":"object","properties":{`+
		`"By":{"type":"string","description":"Who signs, in full"},`+
		`"size":{"type":"integer","default":2,"enum":[1,2],"examples":[1],"title":"Size"},`+
		`"share":{"type":"number","description":"Of 1.","exclusiveMaximum":9007199254740993,"minimum":0.5},`+
		`"code":{"type":"string","default":"7","format":"email","pattern":"^\\d{1,3}$"},`+
		`"agreed":{"type":"boolean","default":true},`+
		`"days":{"type":"array","items":{"type":"string","enum":["mon","tue"]},"default":["mon"],"minItems":1,"uniqueItems":true}},`+
		`"required":["By","size","share","code","agreed","days"]}`, string(schema.JSON()))
}

func TestABadTagNamesItsField(t *testing.T) {
	_, err := Of(reflect.TypeFor[struct {
		Age int `jsonschema:"minimum=ten"`
	}]())
	assert.ErrorContains(t, err, `cannot ask for "Age"`)
	assert.ErrorContains(t, err, "minimum=ten")
}
