package workspace

import (
	"bytes"
	"context"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/internal/parallel"
	"github.com/mcpgraft/mcpgraft/internal/selection"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner"
	"github.com/mcpgraft/mcpgraft/templates"
)

// A Model is the source and the profiles, and the servers that follow from them.
type Model struct {
	Profiles   *profilefile.Set
	Registries []*registry.Registry
	Servers    []*profile.Server
}

// Load reads the profiles, scans the source and resolves one against the other.
// An error in any of them is a diag.List of every problem found.
func (w *Workspace) Load(ctx context.Context) (*Model, error) {
	var problems diag.List
	profiles, err := profilefile.Load(w.FS())
	if problems.Merge(err); profiles == nil {
		return nil, problems.Err()
	}
	registries, err := w.Scan(ctx, profiles.Config)
	if problems.Merge(err); err != nil {
		return nil, problems.Err()
	}
	model, err := w.Resolve(profiles, registries)
	if problems.Merge(err); len(problems) > 0 {
		return nil, problems.Err()
	}
	return model, nil
}

// Scan records the annotated source that a configuration names.
func (w *Workspace) Scan(ctx context.Context, config *profilefile.Config) ([]*registry.Registry, error) {
	scan := scanner.Config{
		Root: w.Root, Patterns: config.Packages, PatternsAt: config.At("packages"),
		BuildTags: config.BuildTags, GOOS: config.GOOS, GOOSAt: config.At("goos"),
		Forms: map[string]scanner.Form{}, IsOutput: isOutput,
	}
	if len(scan.Patterns) == 0 {
		scan.Patterns = []string{"./..."}
	}
	for name, form := range config.Types {
		scan.Forms[name] = scanner.Form{Type: form.Type, Format: form.Format, Pattern: form.Pattern, Enum: form.Enum,
			Selection: selection.Selection{Fields: form.Fields, Omit: form.Omit, Reveal: form.Reveal}, Position: form.Start(), At: form.At}
	}
	return scanner.Scan(ctx, scan)
}

// isOutput reports whether a package is a generated one, or is named as one and
// does not exist yet.
func isOutput(importPath string, files []string) bool {
	return path.Base(importPath) == profile.PackageDir && (len(files) == 0 || slices.ContainsFunc(files, func(name string) bool {
		content, _ := os.ReadFile(name)
		return bytes.Contains(content, []byte(templates.Header))
	}))
}

// Resolve applies profiles to registries, wherever either came from.
func (w *Workspace) Resolve(profiles *profilefile.Set, registries []*registry.Registry) (*Model, error) {
	servers, err := profile.Resolve(profiles, registries, w.Package)
	if err != nil {
		return nil, err
	}
	return &Model{Profiles: profiles, Registries: registries, Servers: servers}, nil
}

// Render returns every file that mcpgraft keeps current, by its path from the root.
func (m *Model) Render() (map[string][]byte, error) {
	type render func() (map[string][]byte, error)
	var renders []render
	for _, server := range m.Servers {
		renders = append(renders, func() (map[string][]byte, error) { return templates.Render(server) })
	}
	for _, source := range m.Registries {
		renders = append(renders, source.Files)
	}
	rendered, err := parallel.Map(append(renders, profilefile.Schemas), func(r render) (map[string][]byte, error) { return r() })
	files := map[string][]byte{}
	for _, some := range rendered {
		maps.Copy(files, some)
	}
	return files, err
}
