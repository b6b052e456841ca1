package templates

import (
	"slices"
	"strconv"
	"strings"
)

// A composite is a Go composite literal with a line for each element. It prints
// itself as gofmt would, which takes gofmt longer than all else in a large server.
type composite struct {
	// opening stands before the brace, as in &spec.Tool.
	opening  string
	elements []element
}

// An element has a value of either kind: a composite, or terms that are added, a line each.
type element struct {
	key    string
	nested *composite
	terms  []string
}

// The methods that add an element leave out a zero value, as a person would.

func (c *composite) code(key, expression string) {
	if expression != "" {
		c.elements = append(c.elements, element{key: key, terms: []string{expression}})
	}
}

func (c *composite) text(key, text string) {
	if text != "" {
		c.elements = append(c.elements, element{key: key, terms: quoteLines(text)})
	}
}

func (c *composite) texts(key string, texts []string) {
	if len(texts) > 0 {
		c.code(key, textsLiteral(texts))
	}
}

func (c *composite) number(key string, n int) {
	if n != 0 {
		c.code(key, strconv.Itoa(n))
	}
}

func (c *composite) flag(key string, isSet bool) {
	if isSet {
		c.code(key, "true")
	}
}

func (c *composite) nest(key string, nested *composite) {
	if len(nested.elements) > 0 {
		c.elements = append(c.elements, element{key: key, nested: nested})
	}
}

func (c *composite) String() string {
	var usualSize [2 << 10]byte
	return string(c.appendTo(usualSize[:0], "\n"))
}

// appendTo takes what starts a line at the level of the braces.
func (c *composite) appendTo(dst []byte, newline string) []byte {
	dst = append(append(dst, c.opening...), '{')
	inner, width := newline+"\t", 0
	for i, e := range c.elements {
		// The values of neighbours that take one line each start in one column.
		if !e.isOneLine() || i == 0 || !c.elements[i-1].isOneLine() {
			width = keyWidth(c.elements[i:])
		}
		if dst = append(dst, inner...); e.key != "" {
			dst = append(dst, e.key+": "+strings.Repeat(" ", width-len(e.key))...)
		}
		if e.nested != nil {
			dst = e.nested.appendTo(dst, inner)
		}
		dst = append(append(dst, strings.Join(e.terms, " +"+inner+"\t")...), ',')
	}
	return append(append(dst, newline...), '}')
}

func (e element) isOneLine() bool {
	return len(e.terms) == 1 && !strings.Contains(e.terms[0], "\n")
}

// keyWidth returns that of the longest key among the first element and those aligned with it.
func keyWidth(elements []element) int {
	if end := slices.IndexFunc(elements, func(e element) bool { return !e.isOneLine() }); end >= 0 {
		elements = elements[:max(end, 1)]
	}
	return len(slices.MaxFunc(elements, func(a, b element) int { return len(a.key) - len(b.key) }).key)
}
