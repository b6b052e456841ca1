package registry

import (
	"regexp"
	"strings"
	"unicode"
)

// IntegerPattern matches an integer that is written in a string.
const IntegerPattern = `^(0|-?[1-9][0-9]*)$`

var (
	// patternToken splits a pattern that Go has compiled.
	patternToken = regexp.MustCompile(`(?s)\\x[[:xdigit:]]{2}|\\.|\(\?P?<\w+>|\(\?:?|\{(0|[1-9]\d*)(,(0|[1-9]\d*)?)?\}|\[:\^?[a-z]+:\]|.`)
	repetition   = regexp.MustCompile(`^([*+?]|\{.+)$`)
)

// portablePattern respells a pattern so that JavaScript, whose u flag refuses
// needless escapes and stray brackets, and Python, which lacks \p, read it as Go
// does. It returns "" if there is no such spelling.
func portablePattern(pattern string) string {
	if pattern == "" {
		return ""
	}
	var spelled strings.Builder
	var last string
	// classLength counts the tokens in the open class, and is -1 outside one.
	classLength := -1
	for _, token := range patternToken.FindAllString(pattern, -1) {
		inClass := classLength >= 0
		switch {
		case token[0] == '\\':
			token = portableEscape(token, inClass)
		case strings.HasPrefix(token, "[:"):
			token = ""
		case inClass && token == "^" && last == "[":
			classLength--
		case inClass && token == "]" && classLength > 0:
			inClass, classLength = false, -1
		case inClass && (token == "[" || token == "]" || token == "-" && classEscape.MatchString(last)):
			token = `\` + token
		case inClass:
		case token == "[":
			classLength = 0
		case token == "]", token == "{", token == "}":
			token = `\` + token
		case strings.HasPrefix(token, "(?") && strings.HasSuffix(token, ">"):
			token = "("
		case token == "(?", repetition.MatchString(token) && (last == "^" || last == "$" || last == `\b` || last == `\B`):
			token = ""
		}
		if token == "" {
			return ""
		}
		if inClass {
			classLength++
		}
		spelled.WriteString(token)
		last = token
	}
	return spelled.String()
}

// classEscape matches an escape that stands for a set of characters.
var classEscape = regexp.MustCompile(`^\\[dDsSwW]$`)

// sharedEscapes are the characters that mean the same after a backslash in Go and JavaScript.
const sharedEscapes = `dDsSwWbBtnrfv^$\.*+?()[]{}|/`

func portableEscape(token string, inClass bool) string {
	switch escaped := token[1:]; {
	case len(escaped) == len("x41"), strings.Contains(sharedEscapes, escaped), escaped == "-" && inClass:
		return token
	case unicode.IsLetter(rune(escaped[0])), unicode.IsDigit(rune(escaped[0])):
		return ""
	default:
		return escaped
	}
}
