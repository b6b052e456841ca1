package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mcpgraft/mcpgraft/cmd/mcpgraft/internal/bundle"
	"github.com/mcpgraft/mcpgraft/workspace"
)

type packageFlags struct {
	version, out        string
	name, url           string
	description, author string
	platformNames       []string
	// platforms are platformNames, parsed.
	platforms []workspace.Platform
}

func newPackageCommand() *cobra.Command {
	var f packageFlags
	command := &cobra.Command{
		Use:   "package PROFILE",
		Short: "Build a server's binaries and bundles",
		Long: `Package generates, and then builds a binary and an MCP bundle (.mcpb) of one
server for each platform. With --name and --url it also writes server.json, the
server's entry for the MCP registry. It publishes nothing.`,
		Example: "  mcpgraft package orders --version 1.2.0",
		Args:    oneArgument,
		PreRunE: f.parse,
		RunE:    inWorkspace(f.run),
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.version, "version", "", "the release's semantic `VERSION`, such as 1.2.0 (required)")
	flags.StringVar(&f.out, "out", "", "the `DIR` to write to (default: dist, in the root)")
	flags.StringSliceVar(&f.platformNames, "platforms",
		[]string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}, "a `LIST` of GOOS/GOARCH")
	flags.StringVar(&f.name, "name", "", "the server's `NAME` in the registry, such as io.github.acme/orders")
	flags.StringVar(&f.url, "url", "", "the `URL` of the folder that will hold the bundles")
	flags.StringVar(&f.description, "description", "", "one line of `TEXT` (default: the first sentence of the server's instructions)")
	flags.StringVar(&f.author, "author", "", "the `NAME` that a bundle shows as its author (default: the module's path)")
	return command
}

func (f *packageFlags) parse(*cobra.Command, []string) (err error) {
	if f.version == "" {
		return errors.New("--version is needed, such as --version 1.2.0")
	}
	// A release script passes the git tag.
	f.version = strings.TrimPrefix(f.version, "v")
	if err := bundle.CheckVersion(f.version); err != nil {
		return fmt.Errorf("--version: %w", err)
	}
	if f.platforms, err = bundle.ParsePlatforms(f.platformNames); err != nil {
		return fmt.Errorf("--platforms: %w", err)
	}
	if f.name == "" && f.url == "" {
		return nil
	}
	if f.name == "" || f.url == "" {
		return errors.New("server.json needs both --name and --url")
	}
	if err := bundle.CheckRegistryName(f.name); err != nil {
		return fmt.Errorf("--name: %w", err)
	}
	if err := bundle.CheckURL(f.url); err != nil {
		return fmt.Errorf("--url: %w", err)
	}
	return nil
}

func (f *packageFlags) run(command *cobra.Command, w *workspace.Workspace, args []string) error {
	model, changes, err := w.Generate(command.Context())
	if err != nil {
		return err
	}
	printChanges(command.OutOrStdout(), changes)
	server, err := model.Server(args[0])
	if err != nil {
		return err
	}
	release := bundle.Describe(server)
	release.Version, release.RegistryName, release.URL = f.version, f.name, f.url
	release.Description, release.Author = cmp.Or(f.description, release.Description), cmp.Or(f.author, w.Package)

	dir, err := filepath.Abs(cmp.Or(f.out, filepath.Join(w.Root, "dist")))
	if err != nil {
		return err
	}
	started := 0
	written, err := release.Write(command.Context(), dir, f.platforms, func(ctx context.Context, p workspace.Platform, binary string) error {
		started++
		command.PrintErrf("building %s (%d of %d)\n", p, started, len(f.platforms))
		return w.CompileRelease(ctx, model, server, p, f.version, binary)
	})
	for _, name := range written {
		fmt.Fprintln(command.OutOrStdout(), "wrote", filepath.Join(cmp.Or(f.out, "dist"), name))
	}
	return err
}
