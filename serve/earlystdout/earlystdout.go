// Package earlystdout sends what other packages print while they initialize to
// standard error, where it cannot break the protocol. Importing it is its whole
// API. A generated main does, and so can yours:
//
//	import _ "github.com/mcpgraft/mcpgraft/serve/earlystdout"
//
// Only the generated Run gives standard output back, so this is for a program
// that does nothing else.
package earlystdout

import "github.com/mcpgraft/mcpgraft/serve/internal/stdio/aside"

// Packages start in the order of their paths, once their own imports have. This
// one needs only syscall, so it starts before os and all that can print.
func init() { aside.SetStdout() }
