package engine

import (
	"context"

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
