package bind

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/schema"
)

// A condition is a keyword that needs the whole value, such as oneOf. It judges
// the value once that has been repaired, and repairs nothing itself.
type condition struct {
	keyword string
	holds   test
}

type test func(*instance) bool

// addCondition compiles a keyword of n that one pass cannot enforce.
func (c *compiler) addCondition(n *node, k schema.Member, siblings schema.Object, at jsontext.Pointer) error {
	if !c.isForeign {
		return placed(at, ErrUnsupported)
	}
	b := &conditionBuilder{compiler: c, node: n, siblings: siblings, at: at.Parent()}
	if holds := b.build(k); holds != nil {
		n.conditions = append(n.conditions, condition{k.Name, holds})
	}
	// In an optional property null means absent, unless the schema speaks of it.
	n.speaksOfNull = n.speaksOfNull || n.typ == anyType && bytes.Contains(k.Value, []byte("null"))
	return b.err
}

// A conditionBuilder keeps its first error, so that each keyword reads as its definition.
type conditionBuilder struct {
	*compiler
	node     *node
	siblings schema.Object
	at       jsontext.Pointer
	err      error
}

// build returns nil for a keyword that another one enforces.
func (b *conditionBuilder) build(k schema.Member) test {
	switch k.Name {
	case "allOf", "anyOf", "oneOf":
		branches := b.sameValue(b.list(k)...)
		want := map[string]span{"allOf": {len(branches), -1}, "anyOf": {1, -1}, "oneOf": {1, 1}}[k.Name]
		return func(v *instance) bool { return want.holds(count(branches, v.fits)) }
	case "not":
		branch := b.sameValue(b.sibling("not"))[0]
		return func(v *instance) bool { return !v.fits(branch) }
	case "if":
		branches := b.sameValue(b.sibling("if"), b.sibling("then"), b.sibling("else"))
		return func(v *instance) bool {
			if v.fits(branches[0]) {
				return v.fits(branches[1])
			}
			return v.fits(branches[2])
		}
	case "$ref", "enum", "const":
		branch := b.alone(k)
		return func(v *instance) bool { return v.fits(branch) }
	case "type":
		return b.types(k)
	case "prefixItems", "items", "contains":
		return only(jsontext.KindBeginArray, b.ofArray(k))
	case "patternProperties", "minProperties", "maxProperties", "dependentRequired", "dependentSchemas":
		return only(jsontext.KindBeginObject, b.ofObject(k))
	case "then", "else", "minContains", "maxContains", "additionalProperties":
		return nil
	case "$id":
		if b.at == "" {
			return nil // Deeper, it would change what a $ref means.
		}
	}
	b.fail(ErrUnsupported)
	return nil
}

func (b *conditionBuilder) types(k schema.Member) test {
	names := []string{"null"}
	if k.Value.Kind() == jsontext.KindBeginArray {
		b.fail(json.Unmarshal(k.Value, &names))
	}
	return func(v *instance) bool {
		return slices.ContainsFunc(names, func(name string) bool { return v.hasType(valueType(name)) })
	}
}

func (b *conditionBuilder) ofArray(k schema.Member) test {
	if k.Name == "contains" {
		wanted, times := b.sibling("contains"), span{b.count("minContains", 1), b.count("maxContains", -1)}
		return func(v *instance) bool {
			return times.holds(count(v.parts, func(item *instance) bool { return item.fits(wanted) }))
		}
	}
	if k.Value.Kind() != jsontext.KindBeginArray {
		return nil // the items that follow prefixItems
	}
	first, rest := b.list(k), openNode
	if k.Name == "prefixItems" {
		rest = b.sibling("items")
	}
	return func(v *instance) bool {
		for i, item := range v.parts {
			if i < len(first) && !item.fits(first[i]) || i >= len(first) && !item.fits(rest) {
				return false
			}
		}
		return true
	}
}

func (b *conditionBuilder) ofObject(k schema.Member) test {
	switch k.Name {
	case "patternProperties":
		return b.patternProperties(k)
	case "dependentRequired":
		var needs map[string][]string
		b.fail(json.Unmarshal(k.Value, &needs))
		return everyPart(func(v, part *instance) bool { return count(needs[part.name], v.has) == len(needs[part.name]) })
	case "dependentSchemas":
		schemas := map[string]*node{}
		b.fail(b.each(k.Value, b.at.AppendToken(k.Name), func(name string, schema *node) { schemas[name] = b.sameValue(schema)[0] }))
		return everyPart(func(v, part *instance) bool { return schemas[part.name] == nil || v.fits(schemas[part.name]) })
	}
	size := span{b.count("minProperties", 0), b.count("maxProperties", -1)}
	return func(v *instance) bool { return size.holds(len(v.parts)) }
}

func (b *conditionBuilder) patternProperties(k schema.Member) test {
	schemas, others := map[*regexp.Regexp]*node{}, b.sibling("additionalProperties")
	b.fail(b.each(k.Value, b.at.AppendToken(k.Name), func(source string, schema *node) {
		pattern, err := regexp.Compile(source)
		schemas[pattern] = schema
		b.fail(err)
	}))
	return everyPart(func(_, part *instance) bool {
		_, isKnown := b.node.byName[part.name]
		for pattern, schema := range schemas {
			if pattern.MatchString(part.name) {
				if isKnown = true; !part.fits(schema) {
					return false
				}
			}
		}
		return isKnown || part.fits(others)
	})
}

// sibling compiles the schema under a keyword. Where there is none, any value fits.
func (b *conditionBuilder) sibling(keyword string) *node {
	if value := b.siblings.Get(keyword); value != nil {
		return b.compiled(value, b.at.AppendToken(keyword))
	}
	return openNode
}

func (b *conditionBuilder) list(k schema.Member) (schemas []*node) {
	var values []jsontext.Value
	b.fail(json.Unmarshal(k.Value, &values))
	for i, value := range values {
		schemas = append(schemas, b.compiled(value, b.at.AppendToken(k.Name).AppendToken(strconv.Itoa(i))))
	}
	return schemas
}

// alone compiles a keyword that clashes with a sibling as a schema of its own.
func (b *conditionBuilder) alone(k schema.Member) *node {
	if k.Name == "$ref" && !bytes.HasPrefix(k.Value, []byte(`"#/`)) && string(k.Value) != `"#"` {
		b.fail(fmt.Errorf("%s is %w; refer to a place in the schema, as #/$defs/name does", k.Value, ErrUnsupported))
		return openNode
	}
	return b.sameValue(b.compiled(slices.Concat([]byte(`{"`+k.Name+`":`), k.Value, []byte("}")), b.at.AppendToken(k.Name)))[0]
}

func (b *conditionBuilder) compiled(value jsontext.Value, at jsontext.Pointer) *node {
	n, err := b.schema(value, at)
	b.fail(err)
	return n
}

// sameValue notes that the branches apply to the node's own value, and not to a part of it.
func (b *conditionBuilder) sameValue(branches ...*node) []*node {
	b.branches[b.node] = append(b.branches[b.node], branches...)
	return branches
}

func (b *conditionBuilder) count(keyword string, n int) int {
	if value := b.siblings.Get(keyword); value != nil {
		b.fail(readCount(value, &n))
	}
	return n
}

func (b *conditionBuilder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}
