package engine

import (
	"context"
	"fmt"

	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// A State is what a server tells its own services of itself.
type State struct {
	Name, Version string
	Tools         []*spec.Tool
	Caches        []CacheState
}

// StateOf describes the server that ctx comes from, as its caller may see it.
func StateOf(ctx context.Context) State {
	s := fromContext(ctx)
	if s == nil {
		return State{}
	}
	s.wiring.RLock()
	defer s.wiring.RUnlock()
	state := State{Name: s.definition.Name, Version: s.implementation.Version}
	for t := range s.catalog.toolsFor(Caller(ctx)) {
		state.Tools = append(state.Tools, t.declared)
	}
	for _, cache := range s.caches {
		state.Caches = append(state.Caches, cache.state())
	}
	return state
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
			state.Keys = append(state.Keys, c.server.mask.Result(fmt.Sprint(key.key)))
		}
	}
	return state
}
