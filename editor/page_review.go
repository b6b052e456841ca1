package editor

import (
	"cmp"
	"slices"

	"github.com/mcpgraft/mcpgraft/editor/internal/draft"
	"github.com/mcpgraft/mcpgraft/editor/internal/toolform"
)

// A review is what saving would write, and what stands in its way.
type review struct {
	Revision  string
	Files     []fileDiff
	Conflicts []conflict
	Refused   []heldEdit
	Unfit     []draft.UnfitFile
	// IsDiskBroken is set if the workspace's problems are in profile files on disk.
	IsDiskBroken bool
}

type heldEdit struct {
	toolID
	Edits toolform.Form
}

// A conflict shows what changed on disk in a file that is edited here too.
type conflict struct {
	draft.Conflict
	Lines []codeLine
}

func (e *Editor) newReview() *review {
	r := &review{Revision: e.draft.Revision(), Refused: e.heldEdits(), Unfit: e.draft.Unfit(), IsDiskBroken: e.draft.IsDiskBroken()}
	for _, change := range e.draft.Changes() {
		r.Files = append(r.Files, newFileDiff(change))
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
