package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/editor/internal/draft"
	"github.com/mcpgraft/mcpgraft/editor/internal/toolform"
	"github.com/mcpgraft/mcpgraft/internal/jsonedit"
)

// A review is what saving would write, and what stands in its way.
type review struct {
	Revision  string
	Files     []fileDiff
	Conflicts []conflict
	Refused   []heldEdit
	// Unfit are the changed files that the workspace's problems are in.
	Unfit []fileText
}

type heldEdit struct {
	toolID
	Edits toolform.Form
}

type fileText struct{ Path, Text string }

// A conflict shows what changed on disk in a file that is edited here too.
type conflict struct {
	draft.Conflict
	Lines []codeLine
}

func (e *Editor) newReview() *review {
	r := &review{Revision: e.draft.Revision(), Refused: e.heldEdits()}
	_, err := e.draft.Current()
	for _, change := range e.draft.Changes() {
		r.Files = append(r.Files, newFileDiff(change))
		if err != nil && strings.Contains(err.Error(), change.Path+":") {
			r.Unfit = append(r.Unfit, fileText{change.Path, jsonedit.Text(change.New)})
		}
	}
	for _, c := range e.draft.Conflicts() {
		r.Conflicts = append(r.Conflicts, conflict{c, newFileDiff(c.Change).Lines})
	}
	return r
}

func (e *Editor) heldEdits() []heldEdit {
	var held []heldEdit
	for id, refused := range e.refused {
		held = append(held, heldEdit{id, refused.edits})
	}
	slices.SortFunc(held, func(a, b heldEdit) int {
		return cmp.Or(cmp.Compare(a.Profile, b.Profile), cmp.Compare(a.Tool, b.Tool))
	})
	return held
}
