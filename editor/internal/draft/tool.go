package draft

import (
	"fmt"
	"slices"

	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/registry"
)

// A checkpoint is the draft before a run of edits to one tool. Each edit of the
// run starts from it, so that what is typed on the way leaves no trace.
type checkpoint struct {
	files   files
	profile string
	tool    *profile.Inspection
	// name is the tool's after the run's last edit.
	name string
}

// EditTool gives a tool the settings that change makes of those it had at the
// start of this run of edits. Any other change, here or on disk, ends the run.
// Edits with the same visit, if it is not empty, are undone together.
func (d *Draft) EditTool(key, name, visit string, change func(*profile.Inspection) (profile.Settings, []Problem)) []Problem {
	if d.typing == nil || d.typing.profile != key || d.typing.name != name {
		tool := d.current.Tool(key, name)
		if tool == nil {
			return []Problem{{Message: fmt.Sprintf("%s has no tool %q", key, name)}}
		}
		d.typing = &checkpoint{files: d.edited, profile: key, tool: tool, name: name}
	}
	start := d.typing
	want, problems := change(start.tool)
	inherited, err := d.inheritedAs(start, want.Name)
	if err != nil {
		problems = append(problems, Problem{OnName: true, Message: err.Error()})
	}
	if len(problems) > 0 {
		return problems
	}
	edited, err := d.editPair(start.files, key, func(p pair) {
		if want.Name != start.tool.Name {
			p.rename(start.tool, want.Name)
		}
		p.write(start.tool.Arguments, want, inherited)
	})
	if err == nil {
		err = d.take(Step{What: "the edit of " + name, Profile: key, Tool: name, visit: visit, typing: start}, edited)
	}
	if err != nil {
		return locate(err, edited, key, want)
	}
	start.name, d.typing = want.Name, start
	return nil
}

// inheritedAs returns what a checkpoint's tool would inherit under a name.
func (d *Draft) inheritedAs(start *checkpoint, name string) (profile.Settings, error) {
	if name == start.tool.Name {
		return start.tool.Inherited, nil
	}
	before, err := d.inspect(start.files)
	if err != nil {
		return profile.Settings{}, err
	}
	if mentions := before.Mentions(start.profile, start.tool.Outline); len(mentions) > 0 {
		return profile.Settings{}, fmt.Errorf("%s names %s, and what it says would be lost under a new name; change that first", mentions[0], start.tool.Name)
	}
	if err := checkNewName(before, start.profile, name); err != nil {
		return profile.Settings{}, err
	}
	probe, err := d.editPair(start.files, start.profile, func(p pair) { p.add(name, start.tool.Origin) })
	if err != nil {
		return profile.Settings{}, err
	}
	after, err := d.inspect(probe)
	if err != nil {
		return profile.Settings{}, err
	}
	return after.Tool(start.profile, name).Inherited, nil
}

// AddTool adds a tool over the method of the tool origin.
func (d *Draft) AddTool(key, name, origin string) error {
	if err := checkNewName(d.current.Inspector, key, name); err != nil {
		return err
	}
	return d.changePair(Step{What: "adding " + name, Profile: key}, func(p pair) { p.add(name, origin) })
}

// ResetTool removes all that a profile's own files say of a tool, and so removes
// one that they add. The tools added over it keep their internal arguments.
func (d *Draft) ResetTool(key, name string) error {
	return d.changePair(Step{What: "resetting " + name, Profile: key, Tool: name}, func(p pair) {
		tool := d.current.Tool(key, name)
		for _, other := range d.current.Tools(key) {
			if other.Over == name {
				p.handDown(tool, other.Name)
			}
		}
		p.entry(name).Keep(false)
		p.internalArgs.Object(name).Keep(false)
	})
}

func (d *Draft) changePair(step Step, edit func(pair)) error {
	key := step.Profile
	if !slices.Contains(d.current.Keys(), key) {
		return fmt.Errorf("there is no profile %q", key)
	}
	edited, err := d.editPair(d.edited, key, edit)
	if err != nil {
		return err
	}
	return d.take(step, edited)
}

func (d *Draft) inspect(f files) (*profile.Inspector, error) {
	set, err := f.load()
	if err != nil {
		return nil, err
	}
	return set.Inspect(d.source.registries), nil
}

func checkNewName(in *profile.Inspector, key, name string) error {
	if slices.ContainsFunc(in.Tools(key), func(tool profile.Outline) bool { return tool.Name == name }) {
		return fmt.Errorf("%s already has a tool named %s", key, name)
	}
	return registry.CheckToolName(name)
}
