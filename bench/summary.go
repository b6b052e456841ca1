package main

import (
	"fmt"
	"slices"
)

// A headline is one row of the summary: the ratios measured for a path, and the most that they should be.
type headline struct {
	path     string
	measured series
	target   float64
}

// headline adds a ratio to the summary. Those of one path share a row. A target of zero is none.
func (r *run) headline(path string, measured, target float64) {
	i := slices.IndexFunc(r.headlines, func(h headline) bool { return h.path == path })
	if i < 0 {
		i, r.headlines = len(r.headlines), append(r.headlines, headline{path: path, target: target})
	}
	r.headlines[i].measured = append(r.headlines[i].measured, measured)
}

func (r *run) printSummary() {
	printHeader("Summary", 1, "path", "measured", "target", "cells that meet it")
	for _, h := range r.headlines {
		printRow(h.cells()...)
	}
}

func (h headline) cells() []string {
	span, met := ratio(slices.Min(h.measured)), 0
	if worst := ratio(slices.Max(h.measured)); worst != span {
		span += " to " + worst
	}
	if h.target == 0 {
		return []string{h.path, span, "none", ""}
	}
	for _, measured := range h.measured {
		if measured <= h.target {
			met++
		}
	}
	return []string{h.path, span, ratio(h.target), fmt.Sprintf("%d of %d", met, len(h.measured))}
}
