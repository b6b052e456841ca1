package serve

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mcpgraft/mcpgraft/serve/internal/lease"
)

// CacheOptions describe a cache of keyed instances.
type CacheOptions struct {
	Name string
	// Max is how many instances are kept. The least recently used one goes first.
	Max int
	// TTL is how long an instance is kept after it was built.
	TTL time.Duration
	// Serial lets one call at a time use each instance.
	Serial bool
}

// A Cache holds one instance for each key in use.
type Cache[K comparable, V any] struct {
	options CacheOptions
	leases  *lease.Cache[K, *keyedInstance[V]]
	// private is set before a key that no other caller may see is added.
	private atomic.Bool
}

type keyedInstance[V any] struct {
	value   V
	serial  Serial
	release func(context.Context) error
}

// Keyed returns a cache that builds an instance once for concurrent first
// calls, and closes it after its last call. Callers share the instance, so
// build gets the server's context and not theirs.
func Keyed[K comparable, V any](w *Wiring, opts CacheOptions, build func(context.Context, K) (V, error)) *Cache[K, V] {
	s := w.server
	leases := lease.New(lease.Config[K, *keyedInstance[V]]{
		Size:      opts.Max,
		TTL:       opts.TTL,
		MaxBuilds: s.settings.limits.Calls,
		Exclusive: opts.Serial,
		Build: func(key K) (_ *keyedInstance[V], err error) {
			var h holds
			defer h.release()
			defer s.catchPanic("instance", opts.Name, &err)
			value, err := build(h.attach(s.lifetime), key)
			if err != nil {
				return nil, err
			}
			if isNil(value) {
				// The key may be an internal argument, so it is not repeated.
				return nil, fmt.Errorf("%s %w", opts.Name, ErrNotFound)
			}
			return &keyedInstance[V]{value: value, release: s.instances.open.Hold(value)}, nil
		},
		Dispose: func(instance *keyedInstance[V]) error {
			err := s.masked(instance.release(s.lifetime))
			if err != nil {
				s.logger.Error("closing an instance", "instance", opts.Name, "error", err)
			}
			return err
		},
	})
	s.instances.add(opts.Name, leases)

	s.growing.Lock()
	defer s.growing.Unlock()
	cache := &Cache[K, V]{options: opts, leases: leases}
	s.caches = append(s.caches, func() CacheInfo { return cache.info(s.mask.Result) })
	return cache
}

func (c *Cache[K, V]) info(mask func(string) string) CacheInfo {
	keys := c.leases.Keys()
	info := CacheInfo{Name: c.options.Name, Max: c.options.Max, TTL: c.options.TTL, Size: len(keys)}
	if !c.private.Load() {
		for _, key := range keys {
			info.Keys = append(info.Keys, mask(fmt.Sprint(key)))
		}
	}
	return info
}

// Get returns the instance for key. The call in ctx holds it until its result
// is encoded.
func (c *Cache[K, V]) Get(ctx context.Context, key K) (value V, err error) {
	h := holdsOf(ctx)
	if h == nil {
		return value, errOutsideCall
	}
	if call := callOf(ctx); call != nil && (len(call.endpoint.internal) > 0 || call.peer.isIndividual()) {
		c.private.Store(true)
	}
	instance, release, err := c.leases.Acquire(ctx, comparableKey(key))
	if err != nil {
		return value, err
	}
	h.releases = append(h.releases, release)
	if c.options.Serial {
		if err := instance.serial.Enter(ctx); err != nil {
			return value, err
		}
	}
	return instance.value, nil
}

// zones has one *time.Location for each offset from UTC.
var zones sync.Map

// comparableKey makes two readings of one time ==. Parsing gives each a zone of
// its own, which == compares by address.
func comparableKey[K comparable](key K) K {
	if t, isTime := any(&key).(*time.Time); isTime {
		_, offset := t.Zone()
		zone, _ := zones.LoadOrStore(offset, time.FixedZone("", offset))
		if *t = t.UTC(); offset != 0 {
			*t = t.In(zone.(*time.Location))
		}
	}
	return key
}
