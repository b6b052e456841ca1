package engine

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/mcpgraft/mcpgraft/internal/selector"
	"github.com/mcpgraft/mcpgraft/internal/suggest"
	"github.com/mcpgraft/mcpgraft/serve/internal/function"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// A Function is a serve.Function, which describes its fields.
type Function struct {
	Definition   json.RawMessage
	Handler      func(ctx context.Context, arguments json.RawMessage) (any, error)
	ReadOnly     bool
	Category     string
	Tags, Scopes []string
}

// HandleFunctions adds the functions of source that pass the steps as tools.
// Their handlers take turns on each of serials.
func (w *Wiring) HandleFunctions(source func() ([]Function, error), serials []*Serial, steps []spec.FunctionStep) {
	if len(w.errs) > 0 {
		return
	}
	functions, err := source()
	if err != nil {
		w.failf("listing functions: %w", err)
		return
	}
	for i, f := range functions {
		parsed, err := function.Parse(f.Definition)
		if err != nil {
			w.failf("function %d of %d: %w", i+1, len(functions), err)
		} else if name, kept := w.applySteps(parsed.Name, f, steps); kept {
			w.refusePinned(name, parsed, steps)
			w.addFunction(name, f, parsed, serials)
		}
	}
}

func (w *Wiring) applySteps(name string, f Function, steps []spec.FunctionStep) (_ string, kept bool) {
	kept = true
	w.functionNames = append(append(w.functionNames, name), f.Tags...)
	if f.Category != "" {
		w.functionNames = append(w.functionNames, f.Category)
	}
	for _, step := range steps {
		name = step.Prefix + name
		w.functionNames = append(w.functionNames, name)
		item := selector.Item{Name: name, Category: f.Category, Tags: f.Tags, ReadOnly: f.ReadOnly}
		kept = kept && selector.Keeps(step.Include, step.Exclude, item)
	}
	return name, kept
}

func (w *Wiring) refusePinned(name string, parsed *function.Definition, steps []spec.FunctionStep) {
	for _, step := range steps {
		for _, path := range step.Pinned {
			if parsed.MayTake(path) {
				w.failf("function %q takes %s from the caller, which the profile pins; exclude it", name, path)
			}
		}
	}
}

func (w *Wiring) addFunction(name string, f Function, parsed *function.Definition, serials []*Serial) {
	if f.Handler == nil {
		w.failf("function %q has no handler", name)
	}
	if len(name) > maxNameLength {
		w.failf("function %q: with its prefix, the name is longer than %d characters", name, maxNameLength)
	}
	t := newTool(&spec.Tool{
		Name:        name,
		Description: parsed.Description,
		Category:    f.Category,
		Scopes:      f.Scopes,
		ReadOnly:    f.ReadOnly,
		Input:       spec.Input{Schema: string(parsed.Schema)},
		Result:      dynamicResult,
	})
	t.handle = func(ctx context.Context, _ Arguments) (any, error) {
		c := callOf(ctx)
		arguments, err := parsed.Rules.Check(c.arguments, c.bindOptions())
		if err != nil {
			return nil, c.refuseArguments(err)
		}
		for _, serial := range serials {
			if err := serial.Enter(ctx); err != nil {
				return nil, err
			}
		}
		return f.Handler(ctx, arguments)
	}

	w.server.wiring.Lock()
	defer w.server.wiring.Unlock()
	if err := w.server.catalog.addTool(t); err != nil {
		w.failf(`function %q: %w; rename one, or merge their profiles with "prefix": "always"`, name, err)
	}
}

func (w *Wiring) checkFunctionNames() {
	if err := w.server.catalog.checkToolsets(w.server.settings.Subset.Toolsets); err != nil {
		w.failf("%w", err)
	}
	slices.Sort(w.functionNames)
	known := slices.Compact(w.functionNames)
	for _, name := range w.server.definition.FunctionNames {
		if !slices.Contains(known, name) {
			w.failf("the profile's filters name %q, but no tool has that name, category or tag%s", name, suggest.Hint(name, known))
		}
	}
}
