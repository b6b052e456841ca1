package profile_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
)

// One cache sees many chains, which give the same names to tools that differ.
func TestACacheResolvesAsIfItWereNew(t *testing.T) {
	registries := []*registry.Registry{newChain(t, 0).source}
	cache, compared := profile.NewCache(registries), 0
	for seed := range uint64(100) {
		c := newChain(t, seed)
		for range 8 {
			if _, ok := c.extend(); !ok {
				continue
			}
			set, err := profilefile.Load(c.files)
			require.NoError(t, err)
			servers, err := cache.Resolve(set, "example.com/m")
			require.NoError(t, err, "%s", c)
			for _, server := range servers {
				for i, want := range c.servers[server.Key].Tools {
					compared++
					require.Equal(t, string(want.Definition()), string(server.Tools[i].Definition()), "%s", c)
					require.Equal(t, want.Fields, server.Tools[i].Fields, "%s", c)
				}
			}
		}
	}
	assert.Greater(t, compared, 200)
}
