// Package workspace is the one pipeline behind every command: it loads the
// profiles, scans the source, resolves and renders in memory, and then writes or
// compares.
//
// It is no API for your own code, and may change in any release.
package workspace

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

// A Workspace is the part of a Go module that one configuration covers.
type Workspace struct {
	// Root is the absolute folder that all paths start from.
	Root string
	// Package is the import path of Root.
	Package string
}

// Open finds the workspace that dir is in: the nearest folder with
// mcp_editor/editor_config.json, else that of the module.
func Open(dir string) (*Workspace, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	// The search ends at the module, as each module is its own root.
	root := ""
	for folder := dir; ; folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, profilefile.ConfigPath)); err == nil && root == "" {
			root = folder
		}
		if goMod, err := os.ReadFile(filepath.Join(folder, "go.mod")); err == nil {
			root = cmp.Or(root, folder)
			relative, err := filepath.Rel(folder, root)
			return &Workspace{Root: root, Package: path.Join(modfile.ModulePath(goMod), filepath.ToSlash(relative))}, err
		}
		if folder == filepath.Dir(folder) {
			return nil, fmt.Errorf(`%s is not in a Go module; run mcpgraft inside one, name one with -C, or start one with "go mod init"`, dir)
		}
	}
}

// FS returns the files under the root.
func (w *Workspace) FS() fs.FS {
	return os.DirFS(w.Root)
}
