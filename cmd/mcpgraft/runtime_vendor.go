//go:build vendoring

package main

// "go mod vendor" follows an import under any build tag. This one must not be
// linked here, since it takes standard output away.
import _ "github.com/mcpgraft/mcpgraft/serve/earlystdout"
