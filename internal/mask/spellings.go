package mask

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	// backslash is repeated each time that a quoted text is quoted again.
	backslash = `\\+`
	// A long secret is known by this many characters at each end, which keeps
	// its pattern within what regexp compiles.
	edge = 512
)

var entityNames = map[rune]string{'&': "amp", '<': "lt", '>': "gt", '"': "quot", '\'': "apos"}

// spellings returns a pattern for secret. Each character is escaped or not by
// itself, since every encoder, and every part of a URL, has its own rules.
func spellings(secret string) string {
	chars := strings.Split(secret, "")
	if len(chars) > 2*edge {
		return spellings(strings.Join(chars[:edge], "")) + "(?s:.*)" + spellings(strings.Join(chars[len(chars)-edge:], ""))
	}
	for i, text := range chars {
		if char, _ := utf8.DecodeRuneInString(text); mayBeEscaped(char) {
			chars[i] = fmt.Sprintf("(?:(?i:%s|%s|%s)|%s)", inURL(text), inJSON(char), inMarkup(char), inQuotes(text, char))
		}
	}
	return strings.Join(chars, "")
}

// mayBeEscaped is false of ASCII letters and digits, which no encoder escapes.
func mayBeEscaped(char rune) bool {
	return char >= utf8.RuneSelf || !unicode.In(char, unicode.Letter, unicode.Digit)
}

func inURL(text string) (pattern string) {
	for _, b := range []byte(text) {
		pattern += fmt.Sprintf("%%(?:25)?%02x", b)
	}
	if text == " " {
		pattern += `|\+`
	}
	return pattern
}

func inJSON(char rune) (pattern string) {
	for _, unit := range utf16.AppendRune(nil, char) {
		pattern += fmt.Sprintf("%su%04x", backslash, unit)
	}
	return pattern
}

func inMarkup(char rune) string {
	pattern := fmt.Sprintf("&#0*%d;|&#x0*%[1]x;", char)
	if name, ok := entityNames[char]; ok {
		pattern += "|&" + name + ";"
	}
	return pattern
}

// inQuotes also matches the plain character.
func inQuotes(text string, char rune) string {
	plain := regexp.QuoteMeta(string(char))
	switch quoted := strconv.QuoteToASCII(text); {
	case char == '\\':
		return backslash
	case unicode.IsPunct(char) && char < utf8.RuneSelf:
		return `\\*` + plain
	case quoted[1] == '\\':
		return backslash + quoted[2:len(quoted)-1] + "|" + plain
	}
	return plain
}
