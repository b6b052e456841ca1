package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/mcpgraft/mcpgraft/bench/internal/synth"
)

const (
	ourModule   = "github.com/mcpgraft/mcpgraft"
	benchModule = ourModule + "/bench"
)

// peers are the folders under peers/. In every list of servers mcpgraft comes first, then these.
var peers = []string{"mcpgo", "sdk"}

func (r *run) path(name string) string { return filepath.Join(r.dir, name) }

// command runs a program in dir, and puts its output in the error if it fails.
func command(ctx context.Context, dir, program string, args ...string) error {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}

func (r *run) buildTools(ctx context.Context) error {
	return command(ctx, ".", "go", "build", "-o", r.dir, ourModule+"/cmd/mcpgraft", "./cmd/bareload")
}

// buildServers generates the named server in the module at dir, and builds it
// and those peers. It returns their paths.
func (r *run) buildServers(ctx context.Context, dir, name string, peers ...string) ([]string, error) {
	if err := command(ctx, dir, r.path("mcpgraft"), "generate"); err != nil {
		return nil, err
	}
	args, paths := []string{"build", "-o", r.dir, "./generated/mcp_" + name}, []string{r.path("mcp_" + name)}
	for _, peer := range peers {
		args, paths = append(args, "./cmd/"+name+"-"+peer), append(paths, r.path(name+"-"+peer))
	}
	return paths, command(ctx, dir, "go", args...)
}

// synthesize writes a module of that size, and returns its folder.
func (r *run) synthesize(ctx context.Context, spec synth.Spec) (string, error) {
	dir, err := r.newModule(ctx)
	if err != nil {
		return "", err
	}
	return dir, synth.Write(dir, spec, r.seed, peers)
}

// newModule writes an empty module that has this one's dependencies, and returns its folder.
func (r *run) newModule(ctx context.Context) (string, error) {
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(r.dir, "module")
	if err != nil {
		return "", err
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(name)
		if err != nil {
			return "", err
		}
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return "", err
		}
	}
	return dir, command(ctx, dir, "go", "mod", "edit", "-module", synth.Module, "-require", benchModule+"@v0.0.0",
		"-replace", benchModule+"="+here, "-replace", ourModule+"="+filepath.Dir(here))
}
