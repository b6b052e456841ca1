// Package buildversion carries a server's version from "mcpgraft package" to
// the program that it builds.
package buildversion

import (
	"cmp"
	"runtime/debug"
)

// packaged is set by the linker.
var packaged string

// LinkerFlag returns the flag that makes version that of the program being built.
func LinkerFlag(version string) string {
	return "-X=github.com/mcpgraft/mcpgraft/internal/buildversion.packaged=" + version
}

// Get returns the version that the program was packaged with, else the declared
// one, else that of its module.
func Get(declared string) string {
	module := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok {
		module = cmp.Or(build.Main.Version, module)
	}
	return cmp.Or(packaged, declared, module)
}
