package engine

import (
	"context"
	"fmt"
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
type Cache struct {
	server  *Server
	options CacheOptions
	leases  *lease.Cache[any, *keyedInstance]
	// private is set before a key that no other caller may see is added.
	private atomic.Bool
}

type keyedInstance struct {
	value   any
	serial  Serial
	release func(context.Context) error
}

// NewCache returns a cache whose instances are closed with the server.
func (w *Wiring) NewCache(opts CacheOptions) *Cache {
	s := w.server
	c := &Cache{server: s, options: opts}
	c.leases = lease.New[any](lease.Config[*keyedInstance]{
		Size:      opts.Max,
		TTL:       opts.TTL,
		MaxBuilds: s.settings.Limits.Calls,
		Exclusive: opts.Serial,
		Dispose:   c.dispose,
	})
	s.instances.add(opts.Name, c.leases)

	s.wiring.Lock()
	defer s.wiring.Unlock()
	s.caches = append(s.caches, c)
	return c
}

// Get returns the instance for key, which the call in ctx holds until its result
// is encoded. If there is none, build gets the server's context.
func (c *Cache) Get(ctx context.Context, key any, build func(context.Context) (any, error)) (any, error) {
	h := holdsOf(ctx)
	if h == nil {
		return nil, errOutsideCall
	}
	if call := callOf(ctx); call != nil && (len(call.endpoint.internal) > 0 || call.peer.isIndividual()) {
		c.private.Store(true)
	}
	// Parsing gives each time a zone of its own, which == compares by address.
	if t, isTime := key.(time.Time); isTime {
		key = t.Format(time.RFC3339Nano)
	}
	instance, release, err := c.leases.Acquire(ctx, key, func() (*keyedInstance, error) { return c.build(build) })
	if err != nil {
		return nil, err
	}
	h.releases = append(h.releases, release)
	if c.options.Serial {
		if err := instance.serial.Enter(ctx); err != nil {
			return nil, err
		}
	}
	return instance.value, nil
}

func (c *Cache) build(build func(context.Context) (any, error)) (_ *keyedInstance, err error) {
	s := c.server
	var h holds
	defer h.release()
	defer s.catchPanic("instance", c.options.Name, &err)
	value, err := build(h.attach(s.lifetime))
	if err != nil {
		return nil, err
	}
	if isNil(value) {
		// The key may be an internal argument, so it is not repeated.
		return nil, fmt.Errorf("%s %w", c.options.Name, ErrNotFound)
	}
	return &keyedInstance{value: value, release: s.instances.open.Hold(value)}, nil
}

func (c *Cache) dispose(instance *keyedInstance) error {
	s := c.server
	err := s.masked(instance.release(s.lifetime))
	if err != nil {
		s.logger.Error("closing an instance", "instance", c.options.Name, "error", err)
	}
	return err
}

// A CacheState is what a cache holds now.
type CacheState struct {
	CacheOptions
	Size int
	// Keys is empty if any may be a secret or another caller's.
	Keys []string
}

func (c *Cache) state() CacheState {
	keys := c.leases.Keys()
	state := CacheState{CacheOptions: c.options, Size: len(keys)}
	if !c.private.Load() {
		for _, key := range keys {
			state.Keys = append(state.Keys, c.server.mask.Result(fmt.Sprint(key)))
		}
	}
	return state
}
