package main

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
)

// A reportFormat holds the flags that choose how findings or changes are printed.
type reportFormat struct{ json, markdown bool }

func (f *reportFormat) addFlags(command *cobra.Command) {
	command.Flags().BoolVar(&f.json, "json", false, "print JSON")
	command.Flags().BoolVar(&f.markdown, "markdown", false, "print Markdown, for a pull request")
	command.MarkFlagsMutuallyExclusive("json", "markdown")
}

// oneLine keeps users' text from starting a line of its own or steering a terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text)
}

// printMarkdownList prints a heading over a code block. Users' text goes only into
// the block: anywhere else a forge finds links and mentions in it, escaped or not.
func printMarkdownList(out io.Writer, heading, language string, lines []string) {
	fmt.Fprintf(out, "### %s\n", heading)
	if len(lines) == 0 {
		return
	}
	// No line can close the block, as none starts with users' text.
	fmt.Fprintf(out, "\n```%s\n%s\n```\n", language, strings.Join(lines, "\n"))
}

func prefixAll(prefix string, lines []string) []string {
	prefixed := make([]string, len(lines))
	for i, line := range lines {
		prefixed[i] = prefix + line
	}
	return prefixed
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
