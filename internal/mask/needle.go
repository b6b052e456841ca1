package mask

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A needle is one value to look for.
type needle struct {
	text      string
	wholeWord bool
	// anchor is the longest part that is the same in every spelling. Looking for
	// it is hundreds of times quicker than the pattern, which most text is spared.
	anchor  string
	pattern func() *regexp.Regexp
}

func newNeedle(text string, wholeWord bool) *needle {
	n := &needle{text: text, wholeWord: wholeWord}
	// The pattern of a long value leaves its middle open.
	for part := range strings.FieldsFuncSeq(text[:min(len(text), edge)], mayBeEscaped) {
		if len(part) > len(n.anchor) {
			n.anchor = part
		}
	}
	n.pattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(spellings(text)) })
	return n
}

func (n *needle) mayOccurIn(data []byte) bool { return bytes.Contains(data, []byte(n.anchor)) }

func findAll(needles []*needle, text string) (found []span) {
	for _, n := range needles {
		if !strings.Contains(text, n.anchor) {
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
