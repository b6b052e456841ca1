package registry

import (
	"slices"
	"strings"
	"unicode"
)

// mixedCaseWords are single words that a change of case would otherwise split.
var mixedCaseWords = strings.NewReplacer(
	"OAuth", "Oauth", "IPv4", "Ipv4", "IPv6", "Ipv6", "GraphQL", "Graphql", "GitHub", "Github", "GitLab", "Gitlab",
	"MySQL", "Mysql", "PostgreSQL", "Postgresql", "SQLite", "Sqlite", "ETag", "Etag",
)

// SnakeCase turns a Go identifier into a snake_case name. Initialisms stay
// whole, with their plural: GetHTTPStatus is get_http_status, userIDs user_ids.
func SnakeCase(identifier string) string {
	var words []string
	for _, part := range strings.FieldsFunc(mixedCaseWords.Replace(identifier), isSeparator) {
		letters, start := []rune(part), 0
		for i := 1; i <= len(letters); i++ {
			if i == len(letters) || startsWord(letters, i) {
				words = append(words, strings.ToLower(string(letters[start:i])))
				start = i
			}
		}
	}
	return strings.Join(words, "_")
}

func startsWord(letters []rune, i int) bool {
	if !unicode.IsUpper(letters[i]) {
		return false
	}
	if !unicode.IsUpper(letters[i-1]) {
		return true
	}
	lowerAt := func(i int) bool { return i < len(letters) && unicode.IsLower(letters[i]) }
	plural := lowerAt(i+1) && letters[i+1] == 's' && !lowerAt(i+2)
	return lowerAt(i+1) && !plural
}

func isSeparator(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

var initialisms = strings.Fields("api cpu csv db dns html http https id ip json sql ssh tcp tls ttl udp ui uri url utf8 uuid xml")

// PascalCase turns a name into an exported Go identifier: user_ids is UserIDs.
func PascalCase(name string) string {
	var identifier strings.Builder
	for _, word := range strings.FieldsFunc(name, isSeparator) {
		if stem := strings.TrimSuffix(word, "s"); slices.Contains(initialisms, word) {
			word = strings.ToUpper(word)
		} else if slices.Contains(initialisms, stem) {
			word = strings.ToUpper(stem) + "s"
		}
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		identifier.WriteString(string(letters))
	}
	if letters := []rune(identifier.String()); len(letters) == 0 || !unicode.IsUpper(letters[0]) {
		return "X" + identifier.String()
	}
	return identifier.String()
}

// CamelCase turns a name into an unexported Go identifier: HTTPStatus is httpStatus.
func CamelCase(name string) string {
	first, rest, more := strings.Cut(SnakeCase(PascalCase(name)), "_")
	if !more {
		return first
	}
	return first + PascalCase(rest)
}
