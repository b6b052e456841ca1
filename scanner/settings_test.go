package scanner

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
)

// backquoted lets a fixture spell the backquotes of its struct tags as apostrophes.
func backquoted(archive string) string {
	return strings.ReplaceAll(archive, "'", "`")
}

// assertRefused scans an archive and demands one problem for each of wants.
func assertRefused(t *testing.T, archive string, forms map[string]Form, wants ...string) {
	t.Helper()
	_, err := Scan(t.Context(), Config{Root: testmodule.New(t, backquoted(archive)), Patterns: []string{"./..."}, Forms: forms})
	require.Error(t, err)
	for _, want := range wants {
		assert.ErrorContains(t, err, want)
	}
	assert.Len(t, strings.Split(err.Error(), "\n"), len(wants), err.Error())
}

func TestEverySettingTakesEffect(t *testing.T) {
	r := scanOne(t, backquoted(`-- a/a.go --
package a

import "fmt"

type Query struct {
	Count int    'jsonschema:"How many,maximum=5"'
	Sort  string 'jsonschema:"required=false"'
	Note  string 'jsonschema:"nullable"'
	ID    int    'jsonschema:"readOnly=true"'
	Admin bool   'jsonschema:"-,required"'
	Since *int
}

//mcp:service
//mcp:param Since optional=false
func Find(query Query) {}

type Figure interface{ Area() float64 }

type square struct{ Side float64 }

func (square) Area() float64 { return 0 }

//mcp:schema type=string
type Label interface {
	fmt.Stringer
	isLabel()
}

//mcp:service
func Draw() map[string]Figure { return nil }

//mcp:service
func Name() Label { return nil }
`), nil)
	schema, _ := inputSchemas(r, "find")
	assert.JSONEq(t, `{"type":"object","additionalProperties":false,"required":["Count","Since"],"properties":{
		"Count":{"type":"integer","description":"How many\nAt most 5.","maximum":5},
		"Sort":{"type":"string"},"Note":{"type":"string"},"Since":{"type":"integer"}}}`, string(schema))
	assert.Equal(t, "string", r.Services["name"].Result.Shape.Type)
}

func TestASettingThatWouldDoNothingIsAnError(t *testing.T) {
	assertRefused(t, `-- a/a.go --
package a

import "io/fs"

type Paging struct{ Page int }

type Query struct {
	Paging 'jsonschema:"required"'
	Code   string 'jsonschema:"pattern=^\d+$"'
	Spaced int    'jsonschema: "maximum=5"'
	Cased  int    'jsonSchema:"maximum=5"'
	Extra  int    'jsonschema_extras:"maximum=5"'
	Twice  int    'jsonschema:"maximum=5,maximum=50"'
	Slip   int    'jsonschema:"How many,maximun=5"'
	Mode   string 'jsonschema:"The mode, default=auto if unset"'
	Flag   []int  'jsonschema:"uniqueItems=no"'
}

type Account struct {
	Pin string 'jsonschema:"writeOnly=true"'
}

type Plain struct{ N int }

//mcp:schema
type Bare string

//mcp:schema enum=false
type Listed struct{ N int }

//mcp:service title=""
func Find(query Query) Account { return Account{} }

//mcp:service
func Save(p Plain, b Bare, l Listed) {}

//mcp:service
//mcp:param rest omit maxItems=1
func Sum(rest ...int) {}

type Stream interface{ Recv() (string, error) }

//mcp:service
func Watch() Stream { return nil }

//mcp:service
func Stat() fs.FileInfo { return nil }
`, map[string]Form{"example.com/app/a.Plain": {Type: "object"}},
		"tag of Paging: an embedded struct is no property",
		"tag of Code: it is malformed", "tag of Spaced: it is malformed", "tag of Cased: it is malformed",
		"tag of Extra: jsonschema_extras would not be enforced",
		"tag of Twice: maximum is given twice",
		`tag of Slip: "maximun" is not a keyword`,
		"tag of Mode: \" default=auto if unset\" may be a keyword or prose",
		"tag of Flag: uniqueItems is a flag",
		"tag of Pin: the field is writeOnly",
		"Plain: an ordinary struct has the JSON of its fields",
		"Bare: nothing is said of the type",
		"Listed: enum is about constants",
		"title in //mcp:service is empty",
		"rest is omitted, so its other keys would do nothing",
		"Watch: result is the stream a.Stream",
		"Stat: result is the interface fs.FileInfo, and no type",
	)
}

func TestAFormForNoTypeIsAnError(t *testing.T) {
	assertRefused(t, "-- a/a.go --\npackage a\n\ntype Code string\n\n//mcp:service\nfunc Get(code Code) {}\n",
		map[string]Form{"example.com/app/a.Cod": {Format: "uuid"}}, `no annotated method uses the type "example.com/app/a.Cod"; did you mean "example.com/app/a.Code"?`)
}
