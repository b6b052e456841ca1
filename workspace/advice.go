package workspace

import (
	"bytes"
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/templates"
)

const ownMainAdvice = `%s has instances that only you can build, so it gets no main.go. Write the one below,
and add "%[1]s": {"main": "./ITS/FOLDER"} to %s.
If the profile is only a source for others, give it "enabled": false instead.

%s`

// Advice returns what the user must do before the servers that just changed can run.
func (w *Workspace) Advice(ctx context.Context, model *Model, changes []Change) ([]string, error) {
	var advice, importing []string
	for _, change := range changes {
		if change.addsImport() {
			importing = append(importing, "./"+path.Dir(change.Path))
		}
	}
	for _, server := range model.Servers {
		serverFile := path.Join(server.OutputDir, templates.ServerFile)
		if !slices.ContainsFunc(changes, func(change Change) bool { return change.Path == serverFile }) {
			continue
		}
		if !server.Buildable() && server.Main == "" {
			lines, err := templates.OwnMain(server)
			if err != nil {
				return nil, err
			}
			advice = append(advice, fmt.Sprintf(ownMainAdvice, server.Key, profilefile.ConfigPath, bytes.TrimSpace(lines)))
		}
	}
	if len(importing) == 0 {
		return advice, nil
	}
	// Whether the module has all that the output imports is the go command's to
	// say. That takes as long as the scan, so it is asked about new imports only.
	list := w.goCommand(ctx, model.Profiles.Config, "list", slices.Concat([]string{"-deps", "-f={{/* only errors */}}"}, importing)...)
	if output, err := list.CombinedOutput(); err != nil && missingModule.Match(output) {
		next := `"go mod tidy"`
		if strings.Contains(string(output), "vendor") {
			next += ` and "go mod vendor"`
		}
		advice = append(advice, "The generated code imports packages that the module lacks; run "+next+".")
	}
	return advice, nil
}

// addsImport reports whether a change makes a Go file import a package that it did not.
func (c Change) addsImport() bool {
	if path.Ext(c.Path) != ".go" {
		return false
	}
	old := imports(c.Old)
	return slices.ContainsFunc(imports(c.New), func(imported string) bool { return !slices.Contains(old, imported) })
}

func imports(source []byte) []string {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly) // a broken file gives those that parse
	var paths []string
	for _, spec := range file.Imports {
		paths = append(paths, spec.Path.Value)
	}
	return paths
}

var missingModule = regexp.MustCompile(`no required module|missing go\.sum|go mod tidy|not required|-mod=vendor|go mod vendor`)

// goCommand returns a go command that runs in the root with the configured tags.
func (w *Workspace) goCommand(ctx context.Context, config *profilefile.Config, verb string, args ...string) *exec.Cmd {
	if len(config.BuildTags) > 0 {
		args = slices.Insert(args, 0, "-tags="+strings.Join(config.BuildTags, ","))
	}
	command := exec.CommandContext(ctx, "go", slices.Insert(args, 0, verb)...)
	command.Dir = w.Root
	return command
}
