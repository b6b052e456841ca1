package trial

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/internal/mask"
	"github.com/mcpgraft/mcpgraft/internal/procgroup"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/workspace"
)

// A page shows at most this much of a result, and of a log.
const maxShownBytes = 256 << 10

// A Call is a tool of one of a model's servers, and what to send it.
type Call struct {
	Model     *workspace.Model
	Server    *profile.Server
	Tool      string
	Arguments jsontext.Value
}

// An Outcome is what came of a Call. No text in it holds the value of an
// internal argument that comes from the environment.
type Outcome struct {
	// Answered is false if the server could not be built, started or called.
	Answered, IsError bool
	// Text is the result, or else what went wrong.
	Text, Log           string
	BuildTime, CallTime time.Duration
}

// Run builds a server, starts it, makes one call as a client would, and stops it.
func (r *Runner) Run(ctx context.Context, call Call, progress func(string)) Outcome {
	var outcome Outcome
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
		if err := r.run(ctx, call, progress, &outcome); err != nil {
			outcome.IsError, outcome.Text = true, err.Error()
		}
	case <-ctx.Done():
		outcome.IsError, outcome.Text = true, ctx.Err().Error()
	}
	hide := mask.New(variables(call.Model)...)
	if !outcome.Answered { // The server has masked its own answer.
		outcome.Text = hide.Error(outcome.Text)
	}
	outcome.Text, outcome.Log = shorten(outcome.Text), shorten(hide.Error(outcome.Log))
	return outcome
}

func (r *Runner) run(ctx context.Context, call Call, progress func(string), outcome *Outcome) error {
	progress("Building " + call.Server.Key)
	start := time.Now()
	binary, err := r.build(ctx, call.Model, call.Server)
	if outcome.BuildTime = time.Since(start); err != nil {
		return err
	}

	progress("Calling " + call.Tool)
	// With a file for a log, a process that the server has started holds up nothing.
	log, err := os.Create(filepath.Join(r.dir, "log"))
	if err != nil {
		return err
	}
	defer func() {
		text, _ := io.ReadAll(io.NewSectionReader(log, 0, 2*maxShownBytes)) // a log is worth showing in part
		outcome.Log = string(text)
		log.Close()
		os.Remove(log.Name())
	}()
	command := exec.CommandContext(ctx, binary, call.Server.Profile.Args...)
	command.Dir, command.Stderr, command.SysProcAttr = r.workspace.Root, log, procgroup.New()
	defer func() {
		if command.Process != nil {
			procgroup.Kill(command.Process.Pid)
		}
	}()
	client := mcp.NewClient(&mcp.Implementation{Name: "mcpgraft-edit"}, nil)
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: command, MaxLineLength: -1}, nil)
	if err != nil {
		return fmt.Errorf("the server did not start: %w", err)
	}
	defer session.Close()

	start = time.Now()
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: call.Tool, Arguments: json.RawMessage(call.Arguments)})
	if outcome.CallTime = time.Since(start); errors.Is(err, mcp.ErrConnectionClosed) {
		session.Close()
		return fmt.Errorf("the server ended before it answered (%v)", command.ProcessState)
	} else if err != nil {
		return err
	}
	outcome.Answered, outcome.IsError, outcome.Text = true, result.IsError, describe(result)
	return nil
}

// describe returns a result's content, which a server fills from any structured content.
func describe(result *mcp.CallToolResult) string {
	var blocks []string
	for _, block := range result.Content {
		switch block := block.(type) {
		case *mcp.TextContent:
			blocks = append(blocks, block.Text)
		case *mcp.ImageContent:
			blocks = append(blocks, fmt.Sprintf("(%s, %d bytes)", block.MIMEType, len(block.Data)))
		case *mcp.AudioContent:
			blocks = append(blocks, fmt.Sprintf("(%s, %d bytes)", block.MIMEType, len(block.Data)))
		default:
			encoded, _ := block.MarshalJSON() // it was decoded from JSON
			blocks = append(blocks, string(encoded))
		}
	}
	return strings.Join(blocks, "\n\n")
}

// variables returns the value of each variable that any tool takes an argument from.
func variables(model *workspace.Model) (values []mask.Value) {
	for _, args := range model.Profiles.InternalArgs {
		for _, tool := range args.Tools {
			for path, arg := range tool.Paths {
				values = append(values, mask.Value{Text: os.Getenv(arg.Env), Names: []string{arg.Env, path}})
			}
		}
	}
	return values
}

func shorten(text string) string {
	if len(text) <= maxShownBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxShownBytes], "") + "\n… (the rest is not shown)"
}
