package workspace

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/buildversion"
	"github.com/mcpgraft/mcpgraft/profile"
)

// A Platform is a GOOS and a GOARCH.
type Platform struct{ OS, Arch string }

func (p Platform) String() string { return p.OS + "/" + p.Arch }

func (p Platform) env(cgo string) []string {
	return []string{"GOOS=" + p.OS, "GOARCH=" + p.Arch, "CGO_ENABLED=" + cgo}
}

// CompileRelease builds a server for a platform, with a version, into the file
// binary. The same source gives the same bytes, wherever it is checked out.
func (w *Workspace) CompileRelease(ctx context.Context, model *Model, server *profile.Server, p Platform, version, binary string) error {
	cgo, err := w.cgoSetting(ctx, model, server, p)
	if err != nil {
		return err
	}
	_, err = w.goOnProgram(ctx, model, server, p.env(cgo), "build",
		"-o", binary, "-trimpath", "-buildvcs=false", "-ldflags=-s -w "+buildversion.LinkerFlag(version))
	return err
}

// cgoSetting returns CGO_ENABLED for a release: the user's if they set it, and
// else off unless a package uses cgo. It never turns cgo off for such a package,
// as some, go-sqlite3 among them, then compile to a stub that fails when it runs.
func (w *Workspace) cgoSetting(ctx context.Context, model *Model, server *profile.Server, p Platform) (string, error) {
	if chosen := os.Getenv("CGO_ENABLED"); chosen != "" {
		return chosen, nil
	}
	listed, err := w.goOnProgram(ctx, model, server, p.env("1"), "list", "-deps", "-f={{if and .CgoFiles (not .Standard)}}{{.ImportPath}}{{end}}")
	switch users := strings.Fields(listed); {
	case err != nil || len(users) == 0:
		return "0", err
	case p == Platform{runtime.GOOS, runtime.GOARCH}:
		return "1", nil
	default:
		return "", fmt.Errorf("cgo is used by %s, and needs a C compiler for that platform; leave it out with --platforms, "+
			"or set CGO_ENABLED=1 and CC to such a compiler, or CGO_ENABLED=0 if cgo is optional there", strings.Join(users, ", "))
	}
}
