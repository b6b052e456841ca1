package bind

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/schema"
)

// alias compiles a keyword by which n stands for one other schema: a $ref, an
// allOf of one, or an anyOf of a schema and null.
func (c *compiler) alias(n *node, k schema.Member, siblings schema.Object, at jsontext.Pointer) (err error) {
	if slices.ContainsFunc(siblings, func(m schema.Member) bool { return m.Name != k.Name && addsRule(m.Name) }) {
		return errSkip
	}
	if k.Name == "$ref" {
		return c.reference(n, k.Value)
	}
	var branches []jsontext.Value
	if json.Unmarshal(k.Value, &branches) != nil {
		return errors.New("must be a list of schemas")
	}
	chosen := 0
	null := slices.IndexFunc(branches, func(v jsontext.Value) bool { return string(v) == `{"type":"null"}` })
	if k.Name == "anyOf" && len(branches) == 2 && null >= 0 {
		chosen, n.nullable = 1-null, true
	} else if len(branches) != 1 {
		return errSkip
	}
	n.ref, err = c.schema(branches[chosen], at.AppendToken(strconv.Itoa(chosen)))
	return err
}

func addsRule(keyword string) bool {
	return !IsAnnotation(keyword) && keyword != "nullable" && keyword != "$defs" && keyword != "definitions"
}

func (c *compiler) reference(n *node, value jsontext.Value) error {
	var ref string
	if json.Unmarshal(value, &ref) != nil {
		return errors.New("must be a string")
	}
	if ref != "#" && !strings.HasPrefix(ref, "#/") {
		return errSkip
	}
	c.refs[n] = jsontext.Pointer(ref[1:])
	return nil
}

// link resolves the references.
func (c *compiler) link() error {
	for i, n := range c.nodes {
		if pointer, ok := c.refs[n]; ok {
			found := slices.Index(c.places, pointer)
			if found < 0 {
				return placed(c.places[i], fmt.Errorf("$ref %q leads to no schema", "#"+pointer))
			}
			n.ref = c.nodes[found]
		}
	}
	for i, n := range c.nodes {
		for step, hops := n.ref, 0; step != nil; step, hops = step.ref, hops+1 {
			if hops > len(c.nodes) {
				return placed(c.places[i], errors.New("$ref leads back to itself"))
			}
			n.nullable = n.nullable || step.nullable
			if n.defaultValue == nil {
				n.defaultValue = step.defaultValue
			}
		}
	}
	return nil
}
