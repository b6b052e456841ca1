package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/mcpgraft/mcpgraft/bench/internal/client"
	"github.com/mcpgraft/mcpgraft/bench/internal/synth"
)

// answerLimit is how long a save may take to show in an answer.
const answerLimit = 2 * time.Minute

// A liveServer follows a module's source. ask returns a text that holds an answer of the revised tool.
type liveServer struct {
	ask  func() (string, error)
	stop func()
}

// reload measures the time from a save to the first answer of the new code, beside go build alone.
func (r *run) reload(ctx context.Context) error {
	printHeader("From a save to an answer", 1, "module", "go build ms", "dev ms", "editor ms", "dev", "editor")
	for _, module := range []struct {
		name string
		spec synth.Spec
	}{{"10 tools, 1 package", tenTools}, {"200 tools, 20 packages", synth.Spec{Packages: 20, Annotated: 20, Methods: 10}}} {
		if r.cells.MatchString(module.name) {
			if err := r.reloadRow(ctx, module.name, module.spec); err != nil {
				return fmt.Errorf("%s: %w", module.name, err)
			}
		}
	}
	return nil
}

func (r *run) reloadRow(ctx context.Context, name string, spec synth.Spec) error {
	// Each has a module of its own, so that none is woken or helped by another's save.
	var turns []func() (time.Duration, error)
	for _, start := range []func(context.Context, string) (liveServer, error){nil, r.startDev, r.startEditor} {
		dir, err := r.synthesize(ctx, spec)
		if err != nil {
			return err
		}
		source := &revisions{dir: dir}
		turn := func() (time.Duration, error) { return r.timeBuild(ctx, source) }
		if start != nil {
			if err := source.save(); err != nil {
				return err
			}
			server, err := start(ctx, dir)
			if err != nil {
				return err
			}
			defer server.stop()
			if _, err := server.ask(); err != nil {
				return err
			}
			turn = func() (time.Duration, error) { return timeAnswer(server, source) }
		} else if _, err := turn(); err != nil {
			return err
		}
		turns = append(turns, turn)
	}
	times := make([]series, len(turns))
	err := r.interleave(len(turns), func(i int) error {
		took, err := turns[i]()
		times[i] = append(times[i], microseconds(took)/1000)
		return err
	})
	if err != nil {
		return err
	}
	dev, editor := times[1].over(times[0]), times[2].over(times[0])
	printRow(name, amount(times[0].median()), amount(times[1].median()), amount(times[2].median()), ratio(dev), ratio(editor))
	for _, measured := range []float64{dev, editor} {
		r.headline("a save to its answer under `dev` and in the editor, to `go build`", measured, 1.3)
	}
	return nil
}

// timeBuild times a build in which the saved package and the generated one are both new.
func (r *run) timeBuild(ctx context.Context, source *revisions) (time.Duration, error) {
	// Generating compiles the saved package, which the second save undoes.
	if err := errors.Join(source.save(), command(ctx, source.dir, r.path("mcpgraft"), "generate"), source.saveBody()); err != nil {
		return 0, err
	}
	start := time.Now()
	err := command(ctx, source.dir, "go", "build", "-o", r.dir, "./generated/mcp_"+synth.Server)
	return time.Since(start), err
}

func timeAnswer(server liveServer, source *revisions) (time.Duration, error) {
	start := time.Now()
	if err := source.save(); err != nil {
		return 0, err
	}
	for {
		answer, err := server.ask()
		if isNew := strings.Contains(answer, synth.Edition(source.returned)); err != nil || isNew {
			return time.Since(start), err
		}
		if time.Since(start) > answerLimit {
			return 0, verdict(false, []byte(answer))
		}
	}
}

func (r *run) startDev(ctx context.Context, dir string) (liveServer, error) {
	c, err := client.Launch{Path: r.path("mcpgraft"), Args: []string{"dev", synth.Server, "-C", dir}}.Start(ctx, client.Stdio, client.Modern, r.log)
	if err != nil {
		return liveServer{}, err
	}
	return liveServer{stop: c.Close, ask: func() (string, error) {
		text, err := callText(c, synth.EditionTool, arguments{})
		return string(text), err
	}}, nil
}

// startEditor's server presses Run as the page does, and returns the page once the run is over.
func (r *run) startEditor(ctx context.Context, dir string) (liveServer, error) {
	cmd := exec.CommandContext(ctx, r.path("mcpgraft"), "edit", "--no-open")
	cmd.Dir, cmd.Stderr, cmd.Cancel = dir, r.log, func() error { return cmd.Process.Signal(os.Interrupt) }
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return liveServer{}, err
	}
	link, _ := bufio.NewReader(output).ReadString('\n') // Without one, the first request fails.
	link = strings.TrimSpace(link)
	tool := url.Values{"profile": {"mcp_" + synth.Server}, "tool": {synth.EditionTool}}
	return liveServer{stop: func() { _, _ = cmd.Cancel(), cmd.Wait() }, ask: func() (string, error) {
		stage, err := readPage(http.PostForm(link+"try", tool))
		for err == nil && stage != "" {
			time.Sleep(50 * time.Millisecond) // as the page does
			stage, err = readPage(http.Get(link + "run"))
		}
		if err != nil {
			return "", err
		}
		return readPage(http.Get(link + "?" + tool.Encode()))
	}}, nil
}

func readPage(response *http.Response, err error) (string, error) {
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	return string(page), errors.Join(err, verdict(response.StatusCode == http.StatusOK, page))
}
