package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mcpgraft/mcpgraft/profile/lint"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/workspace"
)

func newLintCommand() *cobra.Command {
	var format reportFormat
	command := &cobra.Command{
		Use:   "lint",
		Short: "Report what will hurt a model or a client",
		Long: `Lint checks the tools of every profile as clients will see them, and exits 1 on
a finding. Its rules are:

  ` + strings.Join(lint.Rules(), "\n  ") + `

To silence a finding, add the text in its brackets to the profile's lint.ignore
in ` + profilefile.ConfigPath + `.`,
		Args: noArguments,
		RunE: inWorkspace(func(command *cobra.Command, w *workspace.Workspace, _ []string) error {
			return runLint(command, w, format)
		}),
	}
	format.addFlags(command)
	return command
}

func runLint(command *cobra.Command, w *workspace.Workspace, format reportFormat) error {
	model, err := w.Load(command.Context())
	if err != nil {
		return err
	}
	var findings []lint.Finding
	for _, server := range model.Servers {
		findings = append(findings, lint.Check(server)...)
	}
	lines := make([]string, len(findings))
	for i, finding := range findings {
		lines[i] = oneLine(fmt.Sprintf("%s: %s: %s [%s]", finding.Position, finding.Profile, finding.Message, finding.IgnoreEntry()))
	}
	summary := count(len(findings), "finding", "findings")
	switch out := command.OutOrStdout(); {
	case format.json:
		err = printJSON(out, findings)
	case format.markdown:
		printMarkdownList(out, "MCP lint: "+summary, "text", prefixAll("- ", lines))
	case len(lines) > 0:
		fmt.Fprintln(out, strings.Join(lines, "\n"))
	}
	if err == nil && len(findings) > 0 {
		err = errors.New(summary)
	}
	return err
}
