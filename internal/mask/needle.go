package mask

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A needle is one value to look for.
type needle struct {
	text      string
	wholeWord bool
	// anchors are the parts that are the same in every spelling, longest first.
	// Looking for them is far quicker than the pattern, which most text is spared.
	anchors []string
	pattern func() *regexp.Regexp
}

const maxAnchors = 8

func newNeedle(text string, wholeWord bool) *needle {
	// The pattern of a long value leaves its middle open.
	anchors := strings.FieldsFunc(text[:min(len(text), edge)], mayBeEscaped)
	slices.SortFunc(anchors, func(a, b string) int { return len(b) - len(a) })
	return &needle{
		text: text, wholeWord: wholeWord, anchors: anchors[:min(len(anchors), maxAnchors)],
		pattern: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(spellings(text)) }),
	}
}

func (n *needle) mayOccurIn(data []byte) bool {
	return !slices.ContainsFunc(n.anchors, func(anchor string) bool { return !bytes.Contains(data, []byte(anchor)) })
}

func findAll(needles []*needle, text string) (found []span) {
	for _, n := range needles {
		if slices.ContainsFunc(n.anchors, func(anchor string) bool { return !strings.Contains(text, anchor) }) {
			continue
		}
		for _, match := range n.pattern().FindAllStringIndex(text, -1) {
			before, _ := utf8.DecodeLastRuneInString(text[:match[0]])
			after, _ := utf8.DecodeRuneInString(text[match[1]:])
			if !n.wholeWord || !isInWord(before) && !isInWord(after) {
				found = append(found, span{match[0], match[1]})
			}
		}
	}
	return found
}

func isInWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
