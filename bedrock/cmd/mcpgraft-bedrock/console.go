package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/bedrock"
)

// A console shows tool calls, and asks before those that can change something.
type console struct {
	in  *bufio.Reader
	out io.Writer
	yes bool
}

func newConsole(in io.Reader, out io.Writer, yes bool) console {
	return console{in: bufio.NewReader(in), out: out, yes: yes}
}

func (c console) approve(ctx context.Context, call bedrock.Call) (bool, error) {
	fmt.Fprintf(c.out, "-> %s\n", oneLine(call.Tool.Name+" "+string(call.Arguments)))
	if c.yes || call.ReadOnly() {
		return true, nil
	}
	fmt.Fprint(c.out, "This tool is not read-only. Run it? [y/N] ")

	// A read cannot be cancelled, and Ctrl-C must still end the command.
	typed := make(chan string, 1)
	go func() {
		line, _ := c.in.ReadString('\n') // the end of input is a no
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
		return false, ctx.Err()
	case line := <-typed:
		approved := line == "y" || line == "yes"
		if !approved {
			fmt.Fprintln(c.out, "<- not run")
		}
		return approved, nil
	}
}

func (c console) showResult(_ bedrock.Call, result *mcp.CallToolResult) {
	var parts []string
	if result.IsError {
		parts = append(parts, "failed:")
	}
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			parts = append(parts, text.Text)
		} else {
			parts = append(parts, "[not text]")
		}
	}
	fmt.Fprintf(c.out, "<- %.200s\n", oneLine(strings.Join(parts, " ")))
}

func oneLine(text string) string {
	return strings.ReplaceAll(withoutControls(text), "\n", " ")
}

// withoutControls keeps a model or a server from moving the cursor or
// reordering text, which could disguise the call that the user is asked about.
func withoutControls(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}
