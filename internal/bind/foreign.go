package bind

import (
	"errors"
	"slices"
)

// CompileForeign prepares a schema that was written by hand, for [Schema.Check]
// alone. It also enforces the keywords that no generated schema has, such as
// oneOf, and drops any default that does not fit its own schema.
//
// An object that lists its properties and is silent about others is closed. Left
// open, it would drop a misspelt filter.
func CompileForeign(schema []byte) (*Schema, error) {
	c := &compiler{isForeign: true}
	compiled, err := c.compile(schema)
	if err != nil {
		return nil, err
	}
	if err := c.refuseLoops(); err != nil {
		return nil, err
	}
	compiled.root.closeObjects(map[*node]bool{openNode: true, nil: true})
	compiled.hasConditions = slices.ContainsFunc(c.nodes, func(n *node) bool { return n.conditions != nil })
	return compiled, nil
}

// closeObjects stops at a node with conditions, which may allow more keys.
func (n *node) closeObjects(seen map[*node]bool) {
	if seen[n] || n.conditions != nil {
		return
	}
	seen[n] = true
	if n.additional == openNode && slices.ContainsFunc(n.properties, func(p *property) bool { return p.schema != openNode }) {
		n.additional, n.wasOpen = nil, true
	}
	for _, p := range n.properties {
		p.schema.closeObjects(seen)
	}
	for _, inner := range []*node{n.ref, n.items, n.additional} {
		inner.closeObjects(seen)
	}
}

// refuseLoops finds a schema that applies itself to the same value again, and so without end.
func (c *compiler) refuseLoops() error {
	// isOpen is true for the schemas on the way here, and false for those that are done.
	isOpen := map[*node]bool{nil: false}
	var loops func(n *node) bool
	loops = func(n *node) bool {
		if _, seen := isOpen[n]; !seen {
			isOpen[n] = true
			isOpen[n] = loops(n.ref) || slices.ContainsFunc(c.branches[n], loops)
		}
		return isOpen[n]
	}
	for i, n := range c.nodes {
		if n.ref != nil && loops(n) {
			return placed(c.places[i], errors.New("$ref leads into a loop that no value can end"))
		}
	}
	return nil
}
