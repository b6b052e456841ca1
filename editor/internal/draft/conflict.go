package draft

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/mcpgraft/mcpgraft/workspace"
)

// A Conflict is a file that has changed both in the draft and on disk.
type Conflict struct {
	// Change is what happened on disk.
	workspace.Change
	// Obstacle is why the two changes cannot be combined, if they cannot.
	Obstacle error
	// Companion is the profile's other file, if its changes cannot outlast this one's.
	Companion string

	combined []byte
}

// Conflicts returns those that the last Refresh found.
func (d *Draft) Conflicts() []Conflict {
	var conflicts []Conflict
	// One change on disk may span several files, so they are checked together.
	all := d.edited
	for _, mine := range d.Changes() {
		if theirs := d.disk[mine.Path]; !bytes.Equal(theirs, mine.Old) {
			c := Conflict{Change: workspace.Change{Path: mine.Path, Old: mine.Old, New: theirs}, Companion: d.companion(mine.Path)}
			if c.combined, c.Obstacle = combine(mine.Path, d.base, d.edited, d.disk); c.Obstacle == nil {
				all = all.with(c.Path, c.combined)
			}
			conflicts = append(conflicts, c)
		}
	}
	if len(conflicts) == 0 {
		return nil
	}
	if _, err := d.resolveFiles(all); err != nil {
		for i := range conflicts {
			if conflicts[i].Obstacle == nil {
				conflicts[i].Obstacle = fmt.Errorf("together they would not resolve: %w", err)
			}
		}
	}
	return conflicts
}

// companion returns the other changed file of a profile in which the draft adds,
// removes or renames a tool, since that is one change to both files.
func (d *Draft) companion(name string) string {
	before, _ := d.base.load()
	after, _ := d.edited.load()
	if before == nil || after == nil {
		return ""
	}
	key, isTemplates := ownerOf(after, name)
	other, args := after.Profile(key).Paths(key)
	if isTemplates {
		other = args
	}
	if bytes.Equal(d.base[other], d.edited[other]) || maps.Equal(entriesOf(before, key).added(), entriesOf(after, key).added()) {
		return ""
	}
	return other
}

// A Choice is a way to settle a conflict.
type Choice string

// The ways to settle a conflict.
const (
	Combine  Choice = "combine"
	KeepMine Choice = "mine"
	KeepDisk Choice = "disk"
)

// Settle ends the conflict over a file, so that the draft can be saved. Combining
// ends every conflict that it can. Each version that is not chosen is written
// beside its file, at the paths returned.
func (d *Draft) Settle(ctx context.Context, name string, choice Choice) (copies []string, err error) {
	_ = d.Refresh(ctx) // the conflict itself may be what does not resolve
	conflicts := d.Conflicts()
	at := slices.IndexFunc(conflicts, func(c Conflict) bool { return c.Path == name })
	if at < 0 {
		return nil, fmt.Errorf("%s is no longer in conflict", name)
	}
	switch conflict := conflicts[at]; {
	case choice == KeepMine:
		if copies, err = d.setAside(name+".disk", conflict.New); err == nil {
			d.rebase(name, d.edited[name])
		}
	case choice == KeepDisk:
		copies, err = d.dropChanges(name, conflict.Companion)
	case conflict.Obstacle != nil:
		err = fmt.Errorf("the two versions cannot be combined: %w", conflict.Obstacle)
	default:
		for _, c := range conflicts {
			if c.Obstacle == nil {
				d.rebase(c.Path, c.combined)
			}
		}
	}
	_ = d.Refresh(ctx) // Current reports it
	return copies, err
}

// rebase makes content a change to the file as it is now on disk.
func (d *Draft) rebase(name string, content []byte) {
	d.base = d.base.with(name, d.disk[name])
	d.replace(name, content)
}

// dropChanges takes files back to what the disk has, once each has a copy beside it.
func (d *Draft) dropChanges(names ...string) (copies []string, err error) {
	for _, name := range names {
		copied, err := d.setAside(name+".editor", d.edited[name])
		if err != nil {
			return copies, err
		}
		copies = append(copies, copied...)
	}
	for _, name := range names {
		d.rebase(name, d.disk[name])
	}
	return copies, nil
}

// setAside writes content, if there is any, under a numbered name that is free.
func (d *Draft) setAside(stem string, content []byte) ([]string, error) {
	if content == nil {
		return nil, nil
	}
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s-%d", stem, n)
		if _, err := fs.Lstat(d.workspace.FS(), name); err == nil {
			continue
		}
		if err := d.workspace.Write([]workspace.Change{{Path: name, New: content}}); err != nil {
			return nil, err
		}
		return []string{name}, nil
	}
}
