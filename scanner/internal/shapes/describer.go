// Package shapes works out the JSON form of Go types: what encoding/json reads
// or writes for them, with the differences that docs/types.md lists.
package shapes

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/pbgo"
	"github.com/mcpgraft/mcpgraft/scanner/internal/source"
)

// A Direction says whether values are read from JSON or written to it.
type Direction int

// The directions.
const (
	Input Direction = iota
	Output
)

// A Describer describes types for one direction, each named struct once.
type Describer struct {
	// Types has every shape that a described one refers to.
	Types registry.Types
	// Protobuf reads the generated Go of messages.
	Protobuf *pbgo.Reader

	direction Direction
	index     *source.Index
	forms     *Forms
	nodes     map[string]*node
	// open has the named slices and maps being described since the last named
	// struct, and is true for those that were met again inside themselves.
	open map[*types.Named]bool
	// finishing waits until recursive types are whole: defaults are checked
	// against them.
	finishing   []func()
	hasMessages bool
}

// NewDescriber returns a Describer that has described nothing yet.
func NewDescriber(direction Direction, index *source.Index, forms *Forms, protobuf *pbgo.Reader) *Describer {
	return &Describer{Protobuf: protobuf, Types: registry.Types{}, direction: direction, index: index, forms: forms, nodes: map[string]*node{}}
}

// A node keeps the faults of one entry of Types, and the entries that it leads
// to, so that each use of it can report them under its own path.
type node struct {
	faults []fault
	links  []link
}

type fault struct {
	path, message string
	// at is set if the fault is in a struct tag, and so has a place of its own.
	at *diag.Position
}

type link struct {
	path string
	to   *node
}

// A site is the place of a value within a node.
type site struct {
	node *node
	path string
}

func (s site) within(step string) site {
	return site{s.node, s.path + step}
}

func (s site) refuse(format string, args ...any) registry.Shape {
	if strings.Contains(s.path, ".") && !strings.Contains(format, ";") {
		format += "; tag the field `json:\"-\"`, or use a type without it"
	}
	s.node.faults = append(s.node.faults, fault{path: s.path, message: fmt.Sprintf(format, args...)})
	return registry.Shape{}
}

// Describe returns the shape of a type, and whether JSON can carry all of it.
// Each part that it cannot is reported at a position, under the subject's name.
func (d *Describer) Describe(t types.Type, subject string, at diag.Position, problems *diag.List) (registry.Shape, bool) {
	root := &node{}
	d.open = map[*types.Named]bool{}
	shape := d.shape(t, site{node: root})
	for _, finish := range d.finishing {
		finish()
	}
	d.finishing = nil

	before := len(*problems)
	seen := map[*node]bool{root: true}
	for queue := []link{{subject, root}}; len(queue) > 0; queue = queue[1:] {
		for _, fault := range queue[0].to.faults {
			if fault.at != nil {
				problems.Addf(*fault.at, "%s", fault.message)
			} else {
				problems.Addf(at, "%s%s %s", queue[0].path, fault.path, fault.message)
			}
		}
		for _, next := range queue[0].to.links {
			if !seen[next.to] {
				seen[next.to] = true
				queue = append(queue, link{queue[0].path + next.path, next.to})
			}
		}
	}
	return shape, len(*problems) == before
}

func (d *Describer) shape(t types.Type, at site) registry.Shape {
	t = types.Unalias(t)
	if named, ok := t.(*types.Named); ok {
		return d.named(named, at)
	}
	if shape, ok := d.marshaled(t, at); ok {
		return shape
	}
	return d.structure(t, at)
}
