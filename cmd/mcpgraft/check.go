package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/mcpgraft/mcpgraft/workspace"
)

func newCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check",
		Short: "Fail if the generated files are not current",
		Long: `Check does all that generate does, in memory, and writes nothing. If a file is
stale, missing or orphaned, it prints the difference and exits 1.`,
		Args: noArguments,
		RunE: inWorkspace(check),
	}
}

func check(command *cobra.Command, w *workspace.Workspace, _ []string) error {
	model, err := w.Load(command.Context())
	if err != nil {
		return err
	}
	changes, err := w.Changes(model)
	if err != nil || len(changes) == 0 {
		return err
	}
	for _, change := range changes {
		fmt.Fprint(command.OutOrStdout(), change.Diff())
	}
	return fmt.Errorf(`%s not current; run "mcpgraft generate"`, count(len(changes), "file is", "files are"))
}
