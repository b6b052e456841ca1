package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/workspace/internal/git"
)

// AtRef returns the model that the registries and profiles committed at a git ref
// describe. It reads no Go source, so the ref need not compile. The model is empty
// if the ref has no registry, as before mcpgraft was adopted.
func (w *Workspace) AtRef(ctx context.Context, ref string) (*Model, error) {
	commit, err := git.Open(ctx, w.Root, ref, profilefile.Dir)
	if err != nil {
		return nil, err
	}
	model, err := w.stored(commit)
	if err != nil {
		// The positions are in that commit's files, not in those on disk.
		prefix := ref + ":"
		return nil, errors.New(prefix + strings.ReplaceAll(err.Error(), "\n", "\n"+prefix))
	}
	// With registries that are never committed, no comparison could ever fail.
	if len(model.Registries) == 0 && git.Ignores(ctx, w.Root, registry.Path("any")) {
		return nil, fmt.Errorf("git ignores the registries in %s, so no commit records the tools; stop ignoring them and commit them", registry.Dir)
	}
	return model, nil
}

func (w *Workspace) stored(root fs.FS) (*Model, error) {
	registries, err := registry.ReadAll(root)
	if err != nil || len(registries) == 0 {
		return &Model{}, err
	}
	profiles, err := profilefile.Load(root)
	if err != nil {
		return nil, err
	}
	servers, err := profile.ResolvePast(profiles, registries, w.Package)
	return &Model{Profiles: profiles, Registries: registries, Servers: servers}, err
}
