package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/mcpgraft/mcpgraft/bench/internal/client"
)

const githubExample = "../examples/github"

// startRivalry builds and starts the servers. With an error, it returns those that are running.
func (r *run) startRivalry(ctx context.Context, source, name, apiURL string) (v rivalry, err error) {
	chosen, chosenErr := r.buildCopy(ctx, source, name, true)
	whole, wholeErr := r.buildCopy(ctx, source, name, false)
	if err := errors.Join(chosenErr, wholeErr, command(ctx, ".", "go", "build", "-o", r.dir, "./cmd/sdk-raw", "./cmd/sdk-small")); err != nil {
		return nil, err
	}
	for _, path := range []string{chosenFields: chosen, allFields: whole, rawTypes: r.path("sdk-raw"), smallTypes: r.path("sdk-small")} {
		launch := client.Launch{Path: path, Env: []string{"GITHUB_API_URL=" + apiURL, "GITHUB_TOKEN=for-the-stand-in"}}
		c, err := launch.Start(ctx, client.Stdio, client.Modern, r.log)
		if err != nil {
			return v, err
		}
		v = append(v, c)
	}
	return v, nil
}

var fieldsDirective = regexp.MustCompile(`(?m)^//mcp:result fields=.*\n`)

// buildCopy builds a server from a copy of the Go files in source. Unless it is
// shaped, it has neither their chosen fields nor the budget of a new configuration.
func (r *run) buildCopy(ctx context.Context, source, name string, isShaped bool) (string, error) {
	dir, err := r.newModule(ctx)
	if err != nil {
		return "", err
	}
	files, err := readSource(filepath.Join(source, "*.go"))
	if !isShaped {
		for file, text := range files {
			files[file] = fieldsDirective.ReplaceAllString(text, "")
		}
		files["mcp_editor/editor_config.json"] = `{"format_version": 1}`
		err = errors.Join(err, os.Mkdir(filepath.Join(dir, "mcp_editor"), 0o755))
	}
	for file, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, file), []byte(text), 0o644))
	}
	if err == nil {
		err = command(ctx, dir, r.path("mcpgraft"), "generate")
	}
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "server"), command(ctx, dir, "go", "build", "-o", "server", "./generated/mcp_"+name)
}

// readSource returns the files that match, by their base names, without tests.
func readSource(patterns ...string) (map[string]string, error) {
	files := map[string]string{}
	for _, pattern := range patterns {
		names, _ := filepath.Glob(pattern) // Only a bad pattern fails.
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				return files, err
			}
			if !strings.HasSuffix(name, "_test.go") {
				files[filepath.Base(name)] = string(text)
			}
		}
	}
	return files, nil
}

// printLines counts lines of code and directives, and not blanks or other comments.
func printLines(comparedTools int) error {
	var problems error
	lines := func(patterns ...string) (n int) {
		files, err := readSource(patterns...)
		problems = errors.Join(problems, err)
		for _, text := range files {
			for line := range strings.Lines(text) {
				if line = strings.TrimSpace(line); strings.HasPrefix(line, "//mcp:") || line != "" && !strings.HasPrefix(line, "//") {
					n++
				}
			}
		}
		return n
	}
	printHeader("Lines written", 1, "tools", "mcpgraft", "SDK, raw types", "SDK, small types")
	printRow("GitHub", fmt.Sprint(lines(githubExample+"/*.go"), " for the whole example"),
		fmt.Sprint(lines("cmd/sdk-raw/github*.go"), " for ", comparedTools), fmt.Sprint(lines("cmd/sdk-small/github*.go", "cmd/sdk-small/tool.go"), " for ", comparedTools))
	printRow("the table", fmt.Sprint(lines("parts/tools.go")), fmt.Sprint(lines("cmd/sdk-raw/parts.go")), fmt.Sprint(lines("cmd/sdk-small/parts.go")))
	return problems
}
