package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

// stagedSuffix marks a file that is written but not yet in place. The go command
// ignores it, and the next run removes it.
const stagedSuffix = ".mcpgraft-staged"

// Generate runs the whole pipeline, and returns the model and what it changed.
// If the input has a problem, no file changes.
func (w *Workspace) Generate(ctx context.Context) (*Model, []Change, error) {
	unlock, err := w.Lock(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer unlock()

	model, err := w.Load(ctx)
	if err != nil {
		return nil, nil, err
	}
	changes, err := w.Changes(model)
	if err != nil {
		return nil, nil, err
	}
	if _, err := fs.Stat(w.FS(), profilefile.ConfigPath); errors.Is(err, fs.ErrNotExist) {
		changes = append([]Change{{Path: profilefile.ConfigPath, New: profilefile.NewConfig()}}, changes...)
	}
	return model, changes, w.Write(changes)
}

// Write applies changes. It writes each file beside its place and only then
// renames them all, so that a run that fails or is killed leaves none half-written.
func (w *Workspace) Write(changes []Change) error {
	root, err := os.OpenRoot(w.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	changes = slices.Clone(changes)
	for i, change := range changes {
		if change.New != nil {
			if changes[i].Path, err = w.followLinks(change.Path); err != nil {
				return err
			}
		}
	}
	return write(root, changes)
}

// followLinks returns where a file really is, since renaming onto a symbolic link
// would replace the link.
func (w *Workspace) followLinks(name string) (string, error) {
	if info, err := fs.Lstat(w.FS(), name); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return name, nil //nolint:nilerr // a file that is absent is no link
	}
	target, err := filepath.EvalSymlinks(filepath.Join(w.Root, name))
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(w.Root, target)
	if err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("%s is a link to %s, and mcpgraft writes nothing outside %s; change that file yourself", name, target, w.Root)
	}
	return filepath.ToSlash(relative), nil
}

// A disk is what writing needs of an os.Root.
type disk interface {
	Lstat(name string) (fs.FileInfo, error)
	Stat(name string) (fs.FileInfo, error)
	MkdirAll(name string, mode fs.FileMode) error
	WriteFile(name string, data []byte, mode fs.FileMode) error
	Chmod(name string, mode fs.FileMode) error
	Rename(from, to string) error
	Remove(name string) error
}

func write(root disk, changes []Change) (err error) {
	var written, orphans []Change
	for _, change := range changes {
		switch {
		case change.New != nil:
			written = append(written, change)
		case strings.HasSuffix(change.Path, stagedSuffix):
			err = errors.Join(err, remove(root, change.Path))
		default:
			orphans = append(orphans, change)
		}
	}
	// Backward, so that a main.go never stands without the package that it is found by.
	for _, change := range slices.Backward(written) {
		if err == nil {
			err = stage(root, change)
		}
	}
	for _, change := range written {
		if err == nil {
			err = root.Rename(change.Path+stagedSuffix, change.Path)
		} else {
			_ = remove(root, change.Path+stagedSuffix) // it may not have been staged
		}
	}
	for _, change := range orphans {
		if err == nil {
			err = remove(root, change.Path)
		}
	}
	return err
}

func stage(root disk, change Change) error {
	if err := root.MkdirAll(path.Dir(change.Path), 0o777); err != nil {
		return err
	}
	staged := change.Path + stagedSuffix
	info, err := root.Stat(change.Path)
	if err != nil {
		return root.WriteFile(staged, change.New, 0o666)
	}
	if err := root.WriteFile(staged, change.New, info.Mode().Perm()); err != nil {
		return err
	}
	return root.Chmod(staged, info.Mode().Perm()) // the umask took some away
}

// remove removes a file, and then each folder above it that this leaves empty.
func remove(root disk, name string) error {
	if err := root.Remove(name); err != nil {
		return err
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := root.Lstat(dir); err != nil || !info.IsDir() || root.Remove(dir) != nil {
			break
		}
	}
	return nil
}
