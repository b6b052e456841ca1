package workspace

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/templates"
)

// earlierOutput returns the paths where a past run may have left a file.
func earlierOutput(root fs.FS) []string {
	var names []string
	for _, pattern := range []string{registry.Path("*"), registry.TypesPath("*"), profilefile.Dir + "/*" + stagedSuffix, profilefile.Dir + "/*/*" + stagedSuffix} {
		names = append(names, glob(root, pattern)...)
	}
	for _, dir := range packageDirs(root) {
		for _, file := range []string{templates.DefinitionsFile, templates.ServerFile, templates.MainFile} {
			name := path.Join(path.Dir(dir), file)
			names = append(names, name, name+stagedSuffix)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// packageDirs returns the folders that are named as a generated package is. It
// searches the root, since nothing records an output_dir that has since changed.
func packageDirs(root fs.FS) []string {
	// Unlike the walk, this follows symbolic links.
	dirs := glob(root, path.Join(profilefile.DefaultOutputDir("*"), profile.PackageDir))
	_ = fs.WalkDir(root, ".", func(dir string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fs.SkipDir // a folder that cannot be read holds nothing that we wrote
		case !entry.IsDir() || dir == ".":
		case foreignKind(root, dir) != "":
			return fs.SkipDir
		case entry.Name() == profile.PackageDir:
			dirs = append(dirs, dir)
		}
		return nil
	})
	return dirs
}

func glob(root fs.FS, pattern string) []string {
	matches, _ := fs.Glob(root, pattern) // only a bad pattern fails
	return matches
}

// foreignKind says what a folder is if it cannot hold this root's output, and else "".
func foreignKind(root fs.FS, dir string) string {
	has := func(name string) bool {
		_, err := fs.Stat(root, path.Join(dir, name))
		return err == nil
	}
	switch name := path.Base(dir); {
	case strings.HasPrefix(name, "."):
		return "hidden"
	case name == "vendor" || name == "testdata" || name == "node_modules":
		return "not for the module's own code"
	case has("go.mod"):
		return "another module"
	case has(profilefile.ConfigPath):
		return "another root"
	}
	return ""
}

// wasWrittenAs reports whether mcpgraft wrote a file under this very name. A copy
// under another is the user's.
func wasWrittenAs(name string, content []byte) bool {
	dir := path.Dir(name)
	switch {
	case strings.HasSuffix(name, stagedSuffix):
		return true
	case dir == registry.Dir:
		server := strings.TrimSuffix(name, ".json")
		for _, pattern := range []string{registry.Path(""), registry.TypesPath("")} {
			server = strings.TrimPrefix(server, strings.TrimSuffix(pattern, ".json"))
		}
		return bytes.Contains(content, fmt.Appendf(nil, `"server_name": %q`, server))
	case path.Base(name) != templates.MainFile:
		dir = path.Dir(dir)
	}
	return isOurs(name, content) && bytes.Contains(content, []byte(templates.Location(dir)+"\n"))
}
