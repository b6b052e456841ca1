package gen

import (
	"context"

	"github.com/mcpgraft/mcpgraft/serve/internal/engine"
)

// A Serial lets one call at a time use an instance. Its zero value is ready.
type Serial = engine.Serial

// Instance fills slot, the named field of the generated Services, unless the
// user has. A nil build means that only the user can.
func Instance[T any](w *Wiring, field string, slot *T, build func() (T, error)) {
	if build == nil {
		w.Instance(field, *slot, nil)
		return
	}
	w.Instance(field, *slot, func() (_ any, err error) {
		*slot, err = build()
		return *slot, err
	})
}

// CacheOptions describe a cache of keyed instances.
type CacheOptions = engine.CacheOptions

// A Cache holds one instance for each key in use.
type Cache[K comparable, V any] struct {
	cache *engine.Cache
	build func(context.Context, K) (V, error)
}

// Keyed returns a cache that builds an instance once for concurrent first
// calls, and closes it after its last call. Callers share the instance, so
// build gets the server's context and not theirs.
func Keyed[K comparable, V any](w *Wiring, opts CacheOptions, build func(context.Context, K) (V, error)) *Cache[K, V] {
	return &Cache[K, V]{w.NewCache(opts), build}
}

// Get returns the instance for key. The call in ctx holds it until its result
// is encoded.
func (c *Cache[K, V]) Get(ctx context.Context, key K) (V, error) {
	instance, err := c.cache.Get(ctx, key, func(ctx context.Context) (any, error) { return c.build(ctx, key) })
	value, _ := instance.(V)
	return value, err
}
