package workspace

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/templates"
)

// Inputs says which files generating and compiling read. Its paths are absolute.
type Inputs struct {
	// Dirs are the folders known to hold some, in the root or outside it.
	Dirs []string

	root      string
	hasConfig bool
	files     map[string]bool
	// embeds has the //go:embed patterns of each package's folder.
	embeds map[string][]string
}

// Inputs finds the inputs as they are now. It is needed most while they are
// broken, so it reports no error and finds what it can.
func (w *Workspace) Inputs(ctx context.Context) *Inputs {
	in := &Inputs{root: w.Root, files: map[string]bool{}, embeds: map[string][]string{}}
	_, err := fs.Stat(w.FS(), profilefile.ConfigPath)
	in.hasConfig = err == nil

	config := &profilefile.Config{}
	if profiles, _ := profilefile.Load(w.FS()); profiles != nil {
		config = profiles.Config
	}
	for key, configured := range config.Profiles {
		if configured != nil {
			templatesPath, argsPath := configured.Paths(key)
			in.addFiles(w.Root, templatesPath, argsPath)
		}
	}
	named, _ := w.goCommand(ctx, &profilefile.Config{}, "env", "GOMOD", "GOWORK").Output()
	for name := range strings.Lines(string(named)) {
		if name = strings.TrimSpace(name); filepath.IsAbs(name) {
			in.addFiles("", name)
		}
	}
	args := append([]string{"-e", "-deps", "-json=Dir,Module,EmbedPatterns,EmbedFiles", "--", "./..."}, config.Packages...)
	listed, _ := w.goCommand(ctx, config, "list", args...).Output()
	for decoder := jsontext.NewDecoder(bytes.NewReader(listed)); ; {
		var pkg listedPackage
		if json.UnmarshalDecode(decoder, &pkg) != nil {
			break
		}
		in.addPackage(pkg)
	}
	slices.Sort(in.Dirs)
	in.Dirs = slices.Compact(in.Dirs)
	return in
}

// A listedPackage is what "go list" says of a package.
type listedPackage struct {
	Dir                       string
	EmbedPatterns, EmbedFiles []string
	Module                    struct {
		Main    bool
		GoMod   string
		Replace *struct{ Version string }
	}
}

func (in *Inputs) addPackage(pkg listedPackage) {
	// Any other module is in the module cache, where nothing changes.
	if module := pkg.Module; pkg.Dir != "" && (module.Main || (module.Replace != nil && module.Replace.Version == "")) {
		in.Dirs, in.embeds[pkg.Dir] = append(in.Dirs, pkg.Dir), pkg.EmbedPatterns
		in.addFiles(pkg.Dir, pkg.EmbedFiles...)
		if module.GoMod != "" {
			in.addFiles("", module.GoMod)
		}
	}
}

func (in *Inputs) addFiles(dir string, names ...string) {
	for _, name := range names {
		name = filepath.Join(dir, name)
		in.files[name], in.Dirs = true, append(in.Dirs, filepath.Dir(name))
	}
}

var (
	moduleFiles = []string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}
	// nonGoSource is what else the go command compiles into a package.
	nonGoSource = []string{".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".m", ".s", ".S", ".syso"}
)

// Has reports whether a file, which need not exist, is an input or would be one.
// What mcpgraft itself wrote is not.
func (in *Inputs) Has(file string) bool {
	base, ext := filepath.Base(file), filepath.Ext(file)
	relative, _ := filepath.Rel(in.root, file)
	name := filepath.ToSlash(relative)
	_, inPackage := in.embeds[filepath.Dir(file)]
	switch {
	case in.files[file] || slices.Contains(moduleFiles, base) || in.isEmbedded(file):
		return true
	case strings.HasPrefix(base, ".") || strings.HasPrefix(base, "_") || strings.HasSuffix(base, "_test.go"):
		return false
	case name == profilefile.ConfigPath && !in.hasConfig:
		content, _ := os.ReadFile(file)
		return !bytes.Equal(content, profilefile.NewConfig())
	case ext == ".json":
		return strings.HasPrefix(name, profilefile.Dir+"/") && path.Dir(name) != registry.Dir && path.Dir(name) != profilefile.SchemaDir
	case ext == ".go":
		content, _ := os.ReadFile(file)
		return !bytes.HasPrefix(content, []byte(templates.Header))
	}
	return inPackage && slices.Contains(nonGoSource, ext)
}

// isEmbedded reports whether a pattern matches a file, or a folder that holds it.
func (in *Inputs) isEmbedded(file string) bool {
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		relative, _ := filepath.Rel(dir, file)
		for _, pattern := range in.embeds[dir] {
			for name := filepath.ToSlash(relative); name != "."; name = path.Dir(name) {
				if matches, _ := path.Match(strings.TrimPrefix(pattern, "all:"), name); matches {
					return true
				}
			}
		}
	}
	return false
}
