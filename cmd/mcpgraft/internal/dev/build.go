package dev

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/mcpgraft/mcpgraft/cmd/mcpgraft/internal/dev/relay"
	"github.com/mcpgraft/mcpgraft/internal/procgroup"
)

// stopLimit is how long a server has to end by itself, once told to.
const stopLimit = 3 * time.Second

// A build is a compiled server.
type build struct {
	binary string
	args   []string
	hash   [sha256.Size]byte
}

func (b *build) equals(other *build) bool {
	return other != nil && b.hash == other.hash && slices.Equal(b.args, other.args)
}

// discard removes the program. Windows keeps one that still runs, until the
// scratch folder goes.
func (b *build) discard() {
	if b != nil {
		_ = os.Remove(b.binary)
	}
}

// compile regenerates, and builds the server into a new file.
func (r *reloader) compile(ctx context.Context) (*build, error) {
	model, _, err := r.workspace.Generate(ctx)
	if err != nil {
		return nil, err
	}
	server, err := model.Server(r.profile)
	if err != nil {
		return nil, err
	}
	r.builds++
	b := &build{binary: filepath.Join(r.scratch, fmt.Sprintf("%s-%d", server.Key, r.builds)), args: server.Profile.Args}
	if runtime.GOOS == "windows" {
		b.binary += ".exe"
	}
	if err := r.workspace.Compile(ctx, model, server, b.binary); err != nil {
		return nil, err
	}
	program, err := os.ReadFile(b.binary)
	b.hash = sha256.Sum256(program)
	return b, err
}

// launch starts a build and, if it answers within limit and before giveUp, makes it the one that serves.
func (r *reloader) launch(ctx context.Context, b *build, limit time.Duration, giveUp <-chan struct{}) error {
	running, stop := context.WithCancel(ctx)
	process := exec.CommandContext(running, b.binary, b.args...)
	output, outputWriter := io.Pipe()
	process.Env, process.Stdout, process.Stderr, process.SysProcAttr = r.env, outputWriter, os.Stderr, procgroup.New()
	process.Cancel, process.WaitDelay = func() error { return procgroup.Terminate(process.Process) }, stopLimit
	input, err := process.StdinPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		stop()
		return err
	}
	endGroup := noteGroup(r.scratch, process.Process.Pid)
	go func() {
		defer stop()
		if err := process.Wait(); err != nil && running.Err() == nil {
			r.log.Printf("the server ended: %v", err)
		}
		endGroup()
		outputWriter.Close()
	}()
	var problem error
	if b == r.good {
		problem = r.problem
	}
	return r.relay.Adopt(relay.Server{In: input, Out: output, Stop: stop, GiveUp: giveUp}, limit, problem)
}
