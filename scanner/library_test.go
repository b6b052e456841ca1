package scanner

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
	"github.com/mcpgraft/mcpgraft/registry"
)

// scanWithLibrary scans an archive whose folder lib is the module example.com/lib.
func scanWithLibrary(t *testing.T, archive string) *registry.Registry {
	root := testmodule.New(t, backquoted(archive+"-- lib/go.mod --\nmodule example.com/lib\n"))
	goMod := filepath.Join(root, "go.mod")
	testmodule.Write(t, goMod, testmodule.Read(t, goMod)+"require example.com/lib v0.0.0\nreplace example.com/lib => ./lib\n")
	registries, err := Scan(t.Context(), Config{Root: root, Patterns: []string{"./..."}})
	require.NoError(t, err)
	return registries[0]
}

func TestWhatAWildcardServesOfALibrary(t *testing.T) {
	tools := scanWithLibrary(t, `-- tools/tools.go --
package tools

import "example.com/lib"

//mcp:graft include=*
type Client = lib.Client

type OwnOptions struct{ Region string }

//mcp:service
func Own(o OwnOptions) {}
-- lib/internal/param/param.go --
package param

type ID int
-- lib/lib.go --
package lib

import (
	"context"
	"net/http"

	"example.com/lib/internal/param"
)

type Client struct {
	header http.Header
	base   string
	token  string

	lastAuthor string
	tokensUsed int
}

type QueryOptions struct{ Region string }

type FindParameters struct{ Cursor string }

type ListOptions struct{ Size int 'json:"size"' }

type CreateOptions struct{ Title string 'json:"title"' }

func (c *Client) SetHeader(name, value string) { c.header.Set(name, value) }
func (c *Client) SetBase(base string) error    { c.base = base; return nil }

func (c *Client) Login(ctx context.Context) error { return nil }
func (c *Client) Acquire(user string) error       { return c.AcquireWithContext(context.Background(), user) }
func (c *Client) AcquireWithContext(ctx context.Context, user string) error { c.token = user; return nil }
func (c *Client) Become(ctx context.Context, user string) error { c.setToken(user); return nil }
func (c *Client) setToken(token string) { c.token = token }

func (c *Client) Get(ctx context.Context) error { return c.send(ctx) }
func (c *Client) send(ctx context.Context) error { c.token = "renewed"; return nil }

func (c *Client) Post(ctx context.Context) error { c.lastAuthor, c.tokensUsed = "ann", 1; return nil }

func (c *Client) Token() string { return c.token }
func (c *Client) GetSecret() (value string, err error) { return c.token, nil }

func (c *Client) Unnameable(id param.ID) error { return nil }

func (c *Client) SetStatus(status string) error  { _, err := http.Get(c.base); return err }
func (c *Client) Query(o *QueryOptions) error   { return nil }
func (c *Client) Find(p *FindParameters) error  { return nil }
func (c *Client) List(o *ListOptions) error     { return nil }
func (c *Client) Create(o *CreateOptions) error { return nil }
`).Services

	assert.Equal(t, []string{"create", "find", "get", "list", "own", "post", "query", "set_status"}, slices.Sorted(maps.Keys(tools)))
	for name, isRequired := range map[string]bool{"query": false, "find": false, "list": false, "create": true, "own": true} {
		assert.Equal(t, isRequired, tools[name].AllParams()[0].Required, name)
	}
}

func TestWhatALibraryTellsItsProgrammersIsLeftOut(t *testing.T) {
	r := scanWithLibrary(t, `-- tools/tools.go --
package tools

import "example.com/lib"

//mcp:service
var Get = lib.Get

// Own is ours.
type Own struct{ Item lib.Item }

// Mine gets ours.
//
// Docs: https://example.com/mine
//
//mcp:service
func Mine(Item lib.Item) Own { return Own{} }
-- lib/lib.go --
package lib

// Item represents an item.
type Item struct {
	// Size is in bytes.
	Size int
}

// Get gets an item.
//
// API docs: https://example.com/get
//
// It needs a plan: https://example.com/plans
func Get() Item { return Item{} }
`)
	assert.Equal(t, "Gets an item.\n\nIt needs a plan: https://example.com/plans", r.Services["get"].Metadata.Description)
	assert.Equal(t, "Gets ours.\n\nDocs: https://example.com/mine", r.Services["mine"].Metadata.Description)

	item := r.ResultTypes["example.com/lib.Item"]
	assert.Empty(t, item.Description)
	assert.Equal(t, "In bytes.", item.Properties[0].Description)
	assert.Equal(t, "Ours.", r.ResultTypes.Expand(*r.Services["mine"].Result.Shape).Description)
}
