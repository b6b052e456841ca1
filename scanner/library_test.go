package scanner

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
)

func TestWhatAWildcardServesOfALibrary(t *testing.T) {
	root := testmodule.New(t, backquoted(`-- tools/tools.go --
package tools

import "example.com/lib"

//mcp:graft include=*
type Client = lib.Client

type OwnOptions struct{ Region string }

//mcp:service
func Own(o OwnOptions) {}
-- lib/go.mod --
module example.com/lib
-- lib/internal/param/param.go --
package param

type ID int
-- lib/lib.go --
package lib

import (
	"net/http"

	"example.com/lib/internal/param"
)

type Client struct {
	header http.Header
	base   string
}

type QueryOptions struct{ Region string }

type ListOptions struct{ Size int 'json:"size"' }

type CreateOptions struct{ Title string 'json:"title"' }

func (c *Client) SetHeader(name, value string) { c.header.Set(name, value) }
func (c *Client) SetBase(base string) error    { c.base = base; return nil }

func (c *Client) Unnameable(id param.ID) error { return nil }

func (c *Client) SetStatus(status string) error  { _, err := http.Get(c.base); return err }
func (c *Client) Query(o *QueryOptions) error   { return nil }
func (c *Client) List(o *ListOptions) error     { return nil }
func (c *Client) Create(o *CreateOptions) error { return nil }
`))
	goMod := filepath.Join(root, "go.mod")
	testmodule.Write(t, goMod, testmodule.Read(t, goMod)+"require example.com/lib v0.0.0\nreplace example.com/lib => ./lib\n")
	registries, err := Scan(t.Context(), Config{Root: root, Patterns: []string{"./..."}})
	require.NoError(t, err)
	tools := registries[0].Services

	assert.Equal(t, []string{"create", "list", "own", "query", "set_status"}, slices.Sorted(maps.Keys(tools)))
	for name, isRequired := range map[string]bool{"query": false, "list": false, "create": true, "own": true} {
		assert.Equal(t, isRequired, tools[name].AllParams()[0].Required, name)
	}
}
