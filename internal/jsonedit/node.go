package jsonedit

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
)

// A Node is an object or an array. One that the document lacks can be filled like
// any other, and joins the document when it is kept.
type Node struct {
	doc    *Document
	parent *Node
	key    string
	value  hujson.ValueTrimmed
	// indent is that of the line where the node starts.
	indent   string
	isInline bool
}

// Object returns the object under a key.
func (n *Node) Object(key string) *Node {
	return n.child(key, &hujson.Object{})
}

// Array returns the array under a key.
func (n *Node) Array(key string) *Node {
	return n.child(key, &hujson.Array{})
}

// Element returns the object in an array whose key has the given string.
func (n *Node) Element(key, text string) *Node {
	for _, element := range n.value.(*hujson.Array).Elements {
		if node := n.wrap("", element.Value); element.Value.Kind() == '{' && Equal(node.Get(key), jsonstring.Quote(text)) {
			return node
		}
	}
	node := n.wrap("", &hujson.Object{})
	node.Set(key, jsonstring.Quote(text))
	return node
}

// Inline makes an empty object take its members on one line.
func (n *Node) Inline() *Node {
	n.isInline = true
	return n
}

// Len returns the number of members or elements.
func (n *Node) Len() int {
	return len(n.slots())
}

// Get returns an object's member as plain JSON, or nil.
func (n *Node) Get(key string) jsontext.Value {
	i := n.indexOf(key)
	if i < 0 {
		return nil
	}
	return plain(n.members()[i].Value.Value)
}

// Keys returns those of an object's members, in order.
func (n *Node) Keys() []string {
	var keys []string
	for _, member := range n.members() {
		keys = append(keys, member.Name.Value.(hujson.Literal).String())
	}
	return keys
}

func plain(value hujson.ValueTrimmed) jsontext.Value {
	if value == nil {
		return nil
	}
	copied := hujson.Value{Value: value}.Clone()
	copied.Minimize()
	return copied.Pack()
}

// Set gives an object's member a value, which must be valid JSON. A nil value
// removes the member.
func (n *Node) Set(key string, value jsontext.Value) {
	i := n.indexOf(key)
	if value == nil {
		n.remove(i)
		return
	}
	value = value.Clone()
	_ = value.Format(jsontext.Multiline(false), jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true))
	parsed, _ := hujson.Parse(value)
	if i < 0 {
		n.add(key, parsed.Value)
	} else if !Equal(n.Get(key), value) {
		member := &n.members()[i]
		member.Name.BeforeExtra = n.joinSpace(append([]hujson.Extra{member.Name.BeforeExtra}, innerSpace(member.Value.Value)...), member.Name.BeforeExtra)
		member.Value.Value = parsed.Value
	}
}

// Rename changes the key that the node has in its parent.
func (n *Node) Rename(key string) {
	if i := n.index(); i >= 0 && key != n.key {
		n.parent.members()[i].Name.Value = hujson.Literal(jsonstring.Quote(key))
	}
	n.key = key
}

// Keep puts the node into its parent, or takes it out.
func (n *Node) Keep(keep bool) {
	if i := n.index(); !keep {
		n.parent.remove(i)
	} else if i < 0 {
		n.parent.add(n.key, n.value)
	}
}

// Equal reports whether two values differ at most in spacing, escapes and the
// order of keys. Numbers are compared as written, so that large ones stay exact.
func Equal(a, b jsontext.Value) bool {
	a, b = a.Clone(), b.Clone()
	order := jsontext.ReorderRawObjects(true)
	_, _ = a.Format(order), b.Format(order) // what is not JSON is compared as it is
	return bytes.Equal(a, b)
}

func (n *Node) child(key string, empty hujson.ValueTrimmed) *Node {
	if i := n.indexOf(key); i >= 0 {
		return n.wrap(key, n.members()[i].Value.Value)
	}
	return n.wrap(key, empty)
}

func (n *Node) wrap(key string, value hujson.ValueTrimmed) *Node {
	return &Node{doc: n.doc, parent: n, key: key, value: value, indent: n.childIndent()}
}

func (n *Node) members() []hujson.ObjectMember {
	return n.value.(*hujson.Object).Members
}

func (n *Node) indexOf(key string) int {
	return slices.IndexFunc(n.members(), func(member hujson.ObjectMember) bool {
		return member.Name.Value.(hujson.Literal).String() == key
	})
}

// index returns the node's place in its parent, or -1.
func (n *Node) index() int {
	return slices.IndexFunc(n.parent.slots(), func(s slot) bool {
		return s.last.Value == n.value
	})
}
