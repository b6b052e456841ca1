package draft

import (
	"bytes"
	"context"
	"errors"
	"slices"
)

// A Step is one change to the draft, which can be undone.
type Step struct {
	// What completes "Undo …".
	What string
	// Profile and Tool say where it was made, as they were named before it.
	Profile, Tool string

	// visit is set if the step is all that was typed during one visit to a field,
	// and typing is then the run of edits that the visit began in.
	visit         string
	typing        *checkpoint
	before, after files
}

const maxSteps = 100

// record makes a step of what has changed since before, or adds it to the last
// step if both are of one visit.
func (d *Draft) record(step Step, before files) {
	if step.before = before; d.isLastVisit(step.visit, before) {
		step = d.pop()
	}
	if step.after = d.edited; len(step.before.differences(step.after)) > 0 {
		d.steps = append(d.steps[max(0, len(d.steps)+1-maxSteps):], step)
	}
}

// take makes a candidate's files the draft's, as one step.
func (d *Draft) take(step Step, next candidate) {
	before := d.edited
	d.edited, d.current, d.typing = next.files, next.state, nil
	d.record(step, before)
}

func (d *Draft) isLastVisit(visit string, now files) bool {
	last := d.lastStep(now)
	return visit != "" && last != nil && last.visit == visit
}

// LastStep returns what Undo would undo, or nil.
func (d *Draft) LastStep() *Step {
	return d.lastStep(d.edited)
}

// lastStep returns nil if one of the step's files has since taken in a change from
// disk, which going back would undo too.
func (d *Draft) lastStep(now files) *Step {
	if len(d.steps) == 0 {
		return nil
	}
	last := d.steps[len(d.steps)-1]
	if slices.ContainsFunc(last.before.differences(last.after), func(name string) bool { return !bytes.Equal(now[name], last.after[name]) }) {
		return nil
	}
	return &last
}

func (d *Draft) pop() Step {
	last := d.steps[len(d.steps)-1]
	d.steps = d.steps[:len(d.steps)-1]
	return last
}

// Undo takes back the last step, and returns it.
func (d *Draft) Undo(ctx context.Context) (Step, error) {
	_ = d.Refresh(ctx) // undoing may be what mends it
	if d.LastStep() == nil {
		return Step{}, errors.New("there is nothing to undo")
	}
	step := d.revert()
	_ = d.Refresh(ctx) // Current reports it
	return step, nil
}

func (d *Draft) revert() Step {
	step := d.pop()
	for _, name := range step.before.differences(step.after) {
		d.replace(name, step.before[name])
	}
	return step
}

// UndoVisit takes back what a visit to a field has changed, if nothing has come
// since. The 50 on the way to a 500 that is refused was never meant. It returns the
// name that the tool has then, given the one that it has now.
func (d *Draft) UndoVisit(visit, tool string) string {
	if d.err != nil || !d.isLastVisit(visit, d.edited) {
		return tool
	}
	step := d.revert()
	if d.current, d.err = d.resolveFiles(d.edited); d.typing != step.typing {
		d.typing = nil
	} else {
		d.typing.name = step.Tool // the run of edits goes on
	}
	return step.Tool
}
