// Package oauthscope knows what a scope may hold, in a directive or in a flag.
package oauthscope

import "strings"

// IsValid follows RFC 6749: printable ASCII except the space, the quote and the backslash.
func IsValid(scope string) bool {
	return scope != "" && !strings.ContainsFunc(scope, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\\' })
}
