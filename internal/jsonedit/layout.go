package jsonedit

import (
	"bytes"
	"slices"

	"github.com/tailscale/hujson"

	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
)

const blanks = " \t\r\n"

// A slot is a member, from its name to its value, or an element, which is both.
type slot struct{ first, last *hujson.Value }

// contents returns the slots of an object or array, and the space before its end.
func contents(value hujson.ValueTrimmed) (slots []slot, closing *hujson.Extra) {
	switch value := value.(type) {
	case *hujson.Object:
		for i := range value.Members {
			slots = append(slots, slot{&value.Members[i].Name, &value.Members[i].Value})
		}
		return slots, &value.AfterExtra
	case *hujson.Array:
		for i := range value.Elements {
			slots = append(slots, slot{&value.Elements[i], &value.Elements[i]})
		}
		return slots, &value.AfterExtra
	}
	return nil, new(hujson.Extra)
}

func (n *Node) slots() []slot {
	slots, _ := contents(n.value)
	return slots
}

// ownIndent returns the indentation of the first slot that starts a line.
func (n *Node) ownIndent() (string, bool) {
	for _, s := range n.slots() {
		if i := bytes.LastIndexByte(s.first.BeforeExtra, '\n'); i >= 0 {
			line := s.first.BeforeExtra[i+1:]
			return string(line[:len(line)-len(bytes.TrimLeft(line, blanks))]), true
		}
	}
	return "", false
}

func (n *Node) childIndent() string {
	if indent, ok := n.ownIndent(); ok {
		return indent
	}
	return n.indent + n.doc.unit
}

// add appends a slot, after any comment that follows the one before it.
func (n *Node) add(key string, value hujson.ValueTrimmed) {
	slots, closing := contents(n.value)
	comments := bytes.TrimRight(*closing, blanks)
	before, after := hujson.Extra(" "), (*closing)[len(comments):]
	_, isSpread := n.ownIndent()
	// Only plain values go on the line of their neighbours.
	isNested := value.Kind() == '{' && bytes.ContainsRune(hujson.Value{Value: value}.Pack(), '\n')
	if isSpread || isNested || len(comments) > 0 || (len(slots) == 0 && !n.isInline) {
		before = slices.Concat(comments, []byte(n.doc.newline+n.childIndent()))
		if !bytes.ContainsRune(after, '\n') {
			after = hujson.Extra(n.doc.newline + n.indent)
		}
	} else if len(slots) == 0 {
		after = hujson.Extra(" ")
	}
	*closing = after

	added := hujson.Value{BeforeExtra: before, Value: value}
	if len(slots) > 0 && slots[len(slots)-1].last.AfterExtra != nil {
		added.AfterExtra = hujson.Extra{} // a trailing comma
	}
	switch parent := n.value.(type) {
	case *hujson.Object:
		name := hujson.Value{BeforeExtra: before, Value: hujson.Literal(jsonstring.Quote(key))}
		added.BeforeExtra = hujson.Extra(" ")
		parent.Members = append(parent.Members, hujson.ObjectMember{Name: name, Value: added})
	case *hujson.Array:
		parent.Elements = append(parent.Elements, added)
	}
}

// remove takes out slot i, if there is one, and leaves its comments in its place.
func (n *Node) remove(i int) {
	if i < 0 {
		return
	}
	slots, next := contents(n.value)
	gone, space := slots[i], slots[i].space()
	if i+1 < len(slots) {
		next = &slots[i+1].first.BeforeExtra
	} else if i > 0 {
		// The slot before becomes the last, and has a comma just if this one had.
		if previous := slots[i-1].last; gone.last.AfterExtra == nil {
			space[0], previous.AfterExtra = slices.Concat(previous.AfterExtra, space[0]), nil
		} else if previous.AfterExtra == nil {
			previous.AfterExtra = hujson.Extra{}
		}
	}
	*next = n.joinSpace(append(space, *next), *next)
	if len(slots) == 1 && len(bytes.TrimSpace(*next)) == 0 {
		*next = nil
	}
	switch parent := n.value.(type) {
	case *hujson.Object:
		parent.Members = slices.Delete(parent.Members, i, i+1)
	case *hujson.Array:
		parent.Elements = slices.Delete(parent.Elements, i, i+1)
	}
}

// joinSpace returns the comments in spaces, the first where it stood and each
// other on a new line, followed by the blanks that ending ends with.
func (n *Node) joinSpace(spaces []hujson.Extra, ending hujson.Extra) hujson.Extra {
	newLine := []byte(n.doc.newline + n.childIndent())
	joined := bytes.Clone(bytes.TrimRight(spaces[0], blanks))
	for _, space := range spaces[1:] {
		if comments := bytes.TrimSpace(space); len(comments) > 0 {
			joined = slices.Concat(joined, newLine, comments)
		}
	}
	tail := ending[len(bytes.TrimRight(ending, blanks)):]
	if bytes.Contains(joined, []byte("//")) && !bytes.ContainsRune(tail, '\n') {
		tail = newLine
	}
	return append(joined, tail...)
}

// space returns each run of blanks and comments in a slot, starting with the one
// before it.
func (s slot) space() []hujson.Extra {
	space := []hujson.Extra{s.first.BeforeExtra}
	if s.first != s.last {
		space = append(space, s.first.AfterExtra, s.last.BeforeExtra)
	}
	return append(append(space, innerSpace(s.last.Value)...), s.last.AfterExtra)
}

func innerSpace(value hujson.ValueTrimmed) []hujson.Extra {
	var space []hujson.Extra
	slots, closing := contents(value)
	for _, s := range slots {
		space = append(space, s.space()...)
	}
	return append(space, *closing)
}
