// Package lazyregexp compiles a pattern on first use, which keeps that out of
// every server's start.
package lazyregexp

import (
	"regexp"
	"sync"
)

// A Regexp returns its compiled pattern.
type Regexp func() *regexp.Regexp

// New takes a pattern that is known to compile.
func New(pattern string) Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
