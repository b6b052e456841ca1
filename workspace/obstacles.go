package workspace

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/templates"
)

// checkOutputDir refuses a folder where output would have another import path,
// or would never be found again once it is stale.
func checkOutputDir(root fs.FS, server *profile.Server, problems *diag.List) {
	for dir := server.OutputDir; dir != "."; dir = path.Dir(dir) {
		if what := foreignKind(root, dir); what != "" {
			at := server.Profile.At("output_dir")
			if at.File == "" {
				at.File = profilefile.ConfigPath
			}
			problems.Addf(at, "%s would be written under %s, which is %s; set its output_dir to another folder", server.Key, dir, what)
		}
	}
}

// checkOwnMain refuses to treat as an orphan a main.go that the user has named as
// their own, since they may have edited it.
func checkOwnMain(root fs.FS, server *profile.Server, problems *diag.List) {
	if server.Main != server.Package {
		return
	}
	name := path.Join(server.OutputDir, templates.MainFile)
	if content, _ := fs.ReadFile(root, name); bytes.Contains(content, []byte(templates.Header)) {
		problems.Addf(diag.Position{File: name}, `the profile's "main" makes this file yours; remove its generated-code header, or delete it`)
	}
}

// isOurs reports whether mcpgraft wrote a file. It looks for a mark rather than
// parsing, so that output with merge conflicts can be generated again.
func isOurs(name string, content []byte) bool {
	switch {
	case len(content) == 0:
		return true
	case path.Dir(name) == registry.Dir:
		return bytes.Contains(content, []byte(`"server_name"`))
	case path.Dir(name) == profilefile.SchemaDir:
		return bytes.Contains(content, []byte(profilefile.SchemaComment))
	}
	before, _, hasHeader := bytes.Cut(content, []byte(templates.Header+"\n"))
	return hasHeader && !packageClause.Match(before)
}

var packageClause = regexp.MustCompile(`(?m)^package `)

// checkNeighbours refuses to put a Go file beside those of another package, or
// a main beside another.
func checkNeighbours(root fs.FS, name string, content []byte, problems *diag.List) {
	if path.Ext(name) != ".go" {
		return
	}
	entries, _ := fs.ReadDir(root, path.Dir(name)) // the folder need not exist yet
	for _, entry := range entries {
		other := path.Join(path.Dir(name), entry.Name())
		if path.Ext(other) != ".go" || strings.HasSuffix(other, "_test.go") {
			continue
		}
		source, _ := fs.ReadFile(root, other)
		if theirs := packageName(source); theirs != "" && theirs != packageName(content) {
			problems.Addf(diag.Position{File: other}, "this is package %s, and %s would be of another; set the profile's output_dir to a folder of its own", theirs, name)
			return
		}
		if path.Base(name) == templates.MainFile && mainFunc.Match(source) {
			problems.Addf(diag.Position{File: other}, "this has a func main, and %s would add another; %s", name, waysAround(name))
		}
	}
}

var mainFunc = regexp.MustCompile(`(?m)^func main\(\)`)

// waysAround says what to do about a file of the user's that blocks the output name.
func waysAround(name string) string {
	if path.Base(name) == templates.MainFile {
		return fmt.Sprintf(`to start the server from it, set the profile's "main" to "./%s"; else move it, or set output_dir`, path.Dir(name))
	}
	return "move the file, or set the profile's output_dir"
}

func packageName(source []byte) string {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.PackageClauseOnly)
	if err != nil {
		return ""
	}
	return file.Name.Name
}
