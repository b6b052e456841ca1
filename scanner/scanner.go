// Package scanner reads annotated Go source into registries. It runs none of the
// code that it reads.
//
// It is no API for your own code, and may change in any release.
package scanner

import (
	"context"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/pbgo"
	"github.com/mcpgraft/mcpgraft/scanner/internal/shapes"
	"github.com/mcpgraft/mcpgraft/scanner/internal/source"
	"github.com/mcpgraft/mcpgraft/scanner/internal/urlflow"
)

// Config says what to scan.
type Config struct {
	// Root is the absolute folder that patterns and reported positions start from.
	Root     string
	Patterns []string
	// PatternsAt is where the patterns were written, for errors.
	PatternsAt diag.Position
	BuildTags  []string
	// GOOS is empty for this machine's.
	GOOS   string
	GOOSAt diag.Position
	// Forms stand in for //mcp:schema, by the type's full name.
	Forms map[string]Form
	// IsOutput, if set, reports whether a package with these files is generated
	// from the scan, and so may be stale or missing.
	IsOutput func(importPath string, files []string) bool
}

// A Form states the JSON form of a type, as //mcp:schema does.
type Form = shapes.Form

// Scan returns a registry for each server, in order of name. An error in the
// source is a diag.List of every problem found.
func Scan(ctx context.Context, config Config) ([]*registry.Registry, error) {
	files, err := discover(ctx, config)
	if err != nil || len(files) == 0 {
		return nil, err
	}
	s := &scan{servers: map[string]*server{}, instances: map[string]*instance{}}
	fset := token.NewFileSet()
	loaded, err := load(ctx, config, fset, files, &s.problems)
	if err != nil {
		return nil, err
	}
	s.index = source.NewIndex(config.Root, fset, loaded)
	// These are kept apart, as a method that is skipped takes its problems with it.
	var formProblems diag.List
	forms := shapes.NewForms(s.index, config.Forms, &formProblems)
	s.urls = urlflow.New(s.index)
	protobuf := pbgo.NewReader(s.index)
	s.inputs = shapes.NewDescriber(shapes.Input, s.index, forms, protobuf)
	s.outputs = shapes.NewDescriber(shapes.Output, s.index, forms, protobuf)

	var annotated []*annotatedPackage
	var typeChecked []*types.Package
	for _, pkg := range loaded {
		if pkg.Module != nil && pkg.Module.Main {
			s.module = pkg.Module.Path
		}
		annotated, typeChecked = append(annotated, s.attach(pkg)), append(typeChecked, pkg.Types)
	}
	replaceGrafted(annotated)
	s.addInstances(annotated)
	for _, pkg := range annotated {
		s.addPackage(pkg)
	}
	selections := s.outputs.Selections(s.annotatedTypes, typeChecked)
	for _, target := range s.servers {
		target.Selections = selections
		s.shareEmbedded(target)
	}
	if len(s.problems)+len(formProblems) == 0 { // else a use may just not have been reached
		forms.ReportUnused()
		s.reportUnusedConstructors()
	}
	if err := append(s.problems, formProblems...).Err(); err != nil {
		return nil, err
	}
	var registries []*registry.Registry
	for _, name := range slices.Sorted(maps.Keys(s.servers)) {
		registries = append(registries, s.servers[name].Registry)
	}
	return registries, nil
}

// A scan holds the state of one call of Scan.
type scan struct {
	problems        diag.List
	index           *source.Index
	inputs, outputs *shapes.Describer
	urls            *urlflow.Analyzer
	servers         map[string]*server
	// annotatedTypes have //mcp:schema.
	annotatedTypes []*types.TypeName
	// instances is keyed by the class's full name.
	instances map[string]*instance
	// declared has those with a marked constructor, and then the other receivers.
	declared []*instance
	// linking has those whose source is being sought, each for the one before.
	linking []*instance
	// module is the path of the one that is scanned.
	module string
}
