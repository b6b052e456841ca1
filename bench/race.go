package main

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"

	"github.com/mcpgraft/mcpgraft/bench/internal/client"
)

// A route is a transport and a revision.
type route struct {
	transport client.Transport
	era       client.Era
}

var (
	earlierStdio, modernStdio = route{client.Stdio, client.Handshake}, route{client.Stdio, client.Modern}
	earlierHTTP, modernHTTP   = route{client.HTTP, client.Handshake}, route{client.HTTP, client.Modern}

	routes = []route{earlierStdio, modernStdio, earlierHTTP, modernHTTP}
)

// An entrant is a server to start, and what to ask of it.
type entrant struct {
	client.Launch
	probes []probe
}

// race measures servers side by side. It starts them afresh, so that their peak memory is this race's.
func (r *run) race(ctx context.Context, entrants []entrant, over route, callers int) ([]*contender, error) {
	replies, contenders := make([]bytes.Buffer, callers), make([]*contender, len(entrants))
	for i, e := range entrants {
		started, err := e.Start(ctx, over.transport, over.era, r.log)
		if err == nil {
			defer started.Close()
			contenders[i] = &contender{client: started}
			err = contenders[i].warmUp(e.probes, replies, r.duration/2)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(e.Path), err)
		}
	}
	err := r.interleave(len(entrants), func(i int) error {
		return contenders[i].round(entrants[i].probes, replies, r.duration)
	})
	for _, c := range contenders {
		if err == nil {
			c.memory, err = peakMemory(c.client.PID())
		}
	}
	return contenders, err
}

// interleave gives each of n rivals a turn in every round, and rotates who goes first.
func (r *run) interleave(n int, turn func(i int) error) error {
	for round := range r.rounds {
		for i := range n {
			if err := turn((round + i) % n); err != nil {
				return err
			}
		}
	}
	return nil
}
