package workspace

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/suggest"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
)

// Server returns the server of a profile, given by its key or its server's name.
func (m *Model) Server(key string) (*profile.Server, error) {
	var keys []string
	for _, server := range m.Servers {
		if server.Key == key || server.Key == registry.ProfileKey(key) {
			return server, nil
		}
		keys = append(keys, server.Key)
	}
	return nil, fmt.Errorf("no enabled profile is named %q%s", key, suggest.Hint(key, keys))
}

// Compile builds a generated server, or the profile's own main, into the file
// binary, for a trial. Run it with server.Profile.Args. flags are passed to "go build".
func (w *Workspace) Compile(ctx context.Context, model *Model, server *profile.Server, binary string, flags ...string) error {
	// Without git's state in it, the same source gives the same program.
	flags = append([]string{"-o", binary, "-buildvcs=false"}, flags...)
	// As "go run" does, it leaves out what only a debugger reads, which is much of the linker's work.
	if own, _ := w.goCommand(ctx, &profilefile.Config{}, "env", "GOFLAGS").Output(); !bytes.Contains(own, []byte("-ldflags")) {
		flags = append(flags, "-ldflags=-s -w")
	}
	_, err := w.goOnProgram(ctx, model, server, nil, "build", flags...)
	return err
}

// goOnProgram runs a go command on the main package that starts a server, with
// env added to the environment, and returns what it prints.
func (w *Workspace) goOnProgram(ctx context.Context, model *Model, server *profile.Server, env []string, verb string, flags ...string) (string, error) {
	if server.Main == "" && !server.Buildable() {
		return "", fmt.Errorf(`%s has instances that only you can build; name your own entry point as the profile's "main" in %s`, server.Key, profilefile.ConfigPath)
	}
	var complaints strings.Builder
	command := w.goCommand(ctx, model.Profiles.Config, verb, append(flags, cmp.Or(server.Main, server.Package))...)
	command.Env, command.Stderr = append(command.Environ(), env...), &complaints
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", server.Key, err, &complaints)
	}
	return string(output), nil
}
