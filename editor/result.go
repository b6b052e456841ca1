package editor

import (
	"context"
	"fmt"

	"github.com/mcpgraft/mcpgraft/editor/internal/inspect"
	"github.com/mcpgraft/mcpgraft/editor/internal/resulttree"
	"github.com/mcpgraft/mcpgraft/editor/internal/toolform"
	"github.com/mcpgraft/mcpgraft/editor/internal/trial"
	"github.com/mcpgraft/mcpgraft/internal/selection"
)

// A resultView is the part of a tool's form that concerns its result.
type resultView struct {
	resulttree.Tree
	Rows []resulttree.Row
}

func resultTree(tool *inspect.Inspection, run *trial.Run) resulttree.Tree {
	tree := resulttree.Tree{ResultSettings: tool.Result}
	if run != nil {
		tree.Measured = run.Measure
	}
	return tree
}

// chooseFields ticks or unticks one field of a result, or opens or closes its branch.
func (e *Editor) chooseFields(_ context.Context, form toolform.Form, p *page) {
	state, _ := e.draft.Current()
	tool := state.Tool(p.Profile, p.Tool)
	if tool == nil || tool.Result == nil {
		p.refuse(fmt.Errorf("%s has no tool %q that returns JSON", p.Profile, p.Tool))
		return
	}
	var (
		tree = resultTree(tool, lastRun(e.runner.Runs(), state, p.toolID, &tool.Source.Implementation))
		own  selection.Selection
		err  error
	)
	switch {
	case form["branch"] != "":
		if e.branches[p.toolID] == nil {
			e.branches[p.toolID] = map[string]bool{}
		}
		e.branches[p.toolID][form["branch"]] = !e.branches[p.toolID][form["branch"]]
		return
	case form["keep"] != "":
		own = tree.Keep(form["keep"])
	case form["drop"] != "":
		own, err = tree.Drop(form["drop"])
	case form["only"] != "":
		own.Fields = []string{form["only"]}
	}
	if err == nil {
		err = e.draft.SelectResult(p.Profile, p.Tool, own)
	}
	// A tick leaves the form's other fields on the page as they were shown.
	if !p.refuse(err) {
		p.seen = form["seen"]
	}
}
