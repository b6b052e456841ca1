package draft

import (
	"slices"

	"github.com/mcpgraft/mcpgraft/editor/internal/inspect"
	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/workspace"
)

// A candidate is a set of files that resolves, which the draft may take.
type candidate struct {
	files files
	state *State
}

// tryPair is try, after edit has changed a profile's two files.
func (d *Draft) tryPair(from files, key string, edit func(pair)) (candidate, Problems) {
	edited, err := d.editPair(from, key, edit)
	if err != nil {
		return candidate{}, Problems{{Message: err.Error()}}
	}
	return d.try(edited)
}

// try resolves edited files, or says why they do not. It first drops each entry that
// hands back a pin which is now gone, since the page has no field for those.
func (d *Draft) try(edited files) (candidate, Problems) {
	state, err := d.resolveFiles(edited)
	if err == nil {
		return candidate{edited, state}, nil
	}
	var places places
	if set, _ := edited.load(); set != nil {
		places = placesIn(set)
	}
	problems := problemsIn(err)
	if i := slices.IndexFunc(problems, func(p diag.Problem) bool { return p.Kind == profile.ExposesNothing }); i >= 0 {
		place := places.at(problems[i].Position)
		return d.tryPair(edited, place.Profile, func(p pair) { p.setPin(place.Tool, place.Path, nil) })
	}
	return candidate{}, places.explain(problems)
}

func (d *Draft) resolveFiles(f files) (*State, error) {
	set, err := f.load()
	if err != nil {
		return nil, err
	}
	return d.resolve(set)
}

func (d *Draft) resolve(set *profilefile.Set) (*State, error) {
	servers, err := d.source.cache.Resolve(set, d.workspace.Package)
	if err != nil {
		return nil, err
	}
	model := &workspace.Model{Profiles: set, Registries: d.source.registries, Servers: servers}
	return newState(model, inspect.New(d.source.cache, set)), nil
}

// inspect looks into files that need not resolve.
func (d *Draft) inspect(f files) (*inspect.Inspector, error) {
	set, err := f.load()
	if err != nil {
		return nil, err
	}
	return inspect.New(d.source.cache, set), nil
}
