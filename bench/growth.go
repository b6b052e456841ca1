package main

import (
	"context"
	"errors"
	"os/exec"

	"github.com/mcpgraft/mcpgraft/bench/internal/synth"
)

// directions are the ways in which a module can grow, each with its usual size and ten times that.
var directions = []struct {
	name        string
	usual, many synth.Spec
}{
	{"types nested 100 and 1,000 deep", synth.Spec{Methods: 1, Depth: 100}, synth.Spec{Methods: 1, Depth: 1000}},
	{"structs of 300 and 3,000 fields", synth.Spec{Methods: 1, Depth: 1, Width: 300}, synth.Spec{Methods: 1, Depth: 1, Width: 3000}},
	{"chains of 10 and 100 profiles", synth.Spec{Methods: 120, Profiles: 10}, synth.Spec{Methods: 120, Depth: 1, Profiles: 100}},
}

// growth measures what ten times the input costs. The time for one small tool
// shows how much of each figure is fixed.
func (r *run) growth(ctx context.Context) error {
	printHeader("Ten times the input", 2, "modules", "command", "one tool ms", "usual ms", "tenfold ms", "time")
	smallest, err := r.commit(ctx, synth.Spec{Methods: 1})
	if err != nil {
		return err
	}
	for _, direction := range directions {
		if !r.cells.MatchString(direction.name) {
			continue
		}
		dirs := []string{smallest}
		for _, spec := range []synth.Spec{direction.usual, direction.many} {
			dir, err := r.commit(ctx, spec)
			if dirs = append(dirs, dir); err != nil {
				return err
			}
		}
		for _, args := range [][]string{{"generate"}, {"diff", "HEAD"}} {
			if err := r.growthRow(ctx, direction.name, dirs, args); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) growthRow(ctx context.Context, name string, dirs, args []string) error {
	times := make([]series, len(dirs))
	err := r.interleave(len(dirs), func(i int) error {
		cmd := exec.CommandContext(ctx, r.path("mcpgraft"), args...)
		cmd.Dir, cmd.Stderr = dirs[i], r.log
		took, _, err := observe(cmd)
		times[i] = append(times[i], microseconds(took)/1000)
		return err
	})
	if err != nil {
		return err
	}
	least, usual, many := times[0].median(), times[1].median(), times[2].median()
	printRow(name, args[0], amount(least), amount(usual), amount(many), ratio(times[2].over(times[1])))
	r.headline("`generate` and `diff` on ten times the input", times[2].over(times[1]), 10)
	return nil
}

// commit returns a module of one package, whose output is generated and committed.
// Its innermost type, if it has one, has changed since, so that diff must go all the way down.
func (r *run) commit(ctx context.Context, spec synth.Spec) (string, error) {
	spec.Packages, spec.Annotated = 1, 1
	dir, err := r.synthesize(ctx, spec)
	for _, words := range [][]string{
		{r.path("mcpgraft"), "generate"},
		{"git", "init"},
		{"git", "add", "."},
		{"git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "--no-gpg-sign", "-m", "Generate"},
	} {
		if err == nil {
			err = command(ctx, dir, words[0], words[1:]...)
		}
	}
	if err != nil {
		return "", err
	}
	return dir, errors.Join(synth.Reword(dir, spec), command(ctx, dir, r.path("mcpgraft"), "generate"))
}
