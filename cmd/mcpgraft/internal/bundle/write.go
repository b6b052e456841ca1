package bundle

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mcpgraft/mcpgraft/workspace"
)

// A Compiler builds the server for a platform, into the file binary.
type Compiler func(ctx context.Context, p workspace.Platform, binary string) error

// Write puts a release's files in dir, and returns their names. It makes them
// all before it moves any there, so a failure leaves dir as it was.
func (r *Release) Write(ctx context.Context, dir string, platforms []workspace.Platform, compile Compiler) ([]string, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	staging, err := os.MkdirTemp(dir, ".mcpgraft-staged-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(staging)
	if err := r.stage(ctx, staging, platforms, compile); err != nil {
		return nil, err
	}
	return moveAll(staging, dir)
}

func (r *Release) stage(ctx context.Context, dir string, platforms []workspace.Platform, compile Compiler) error {
	var packages []registryPackage
	for _, p := range platforms {
		described, err := r.stagePlatform(ctx, dir, p, compile)
		if err != nil {
			return fmt.Errorf("%s: %w", p, err)
		}
		packages = append(packages, described)
	}
	if r.RegistryName == "" {
		return nil
	}
	text, err := marshal(registryEntry{
		Schema: registrySchema, Name: r.RegistryName, Title: r.Title, Description: r.Description, Version: r.Version, Packages: packages,
	})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, registryFile), text, 0o666)
}

func (r *Release) stagePlatform(ctx context.Context, dir string, p workspace.Platform, compile Compiler) (registryPackage, error) {
	binary := filepath.Join(dir, executable(p, r.fileName(p)))
	if err := compile(ctx, p, binary); err != nil {
		return registryPackage{}, err
	}
	program, err := os.ReadFile(binary)
	if err != nil {
		return registryPackage{}, err
	}
	content, err := r.archive(p, program)
	if err != nil {
		return registryPackage{}, err
	}
	name := r.fileName(p) + extension
	return r.registryPackage(name, content), os.WriteFile(filepath.Join(dir, name), content, 0o666)
}

func moveAll(from, to string) ([]string, error) {
	entries, err := os.ReadDir(from)
	if err != nil {
		return nil, err
	}
	var moved []string
	for _, entry := range entries {
		name := entry.Name()
		if err := os.Rename(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
			return moved, err
		}
		moved = append(moved, name)
	}
	return moved, nil
}
