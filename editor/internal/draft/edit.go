package draft

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mcpgraft/mcpgraft/editor/internal/inspect"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

// A checkpoint is the draft before a run of edits to one tool. Each edit of the
// run starts from it, so that what is typed on the way leaves no trace.
type checkpoint struct {
	files   files
	state   *State
	profile string
	tool    *inspect.Inspection
	// name is the tool's after the run's last edit.
	name string
}

// EditTool gives a tool the settings that change makes of those it had at the
// start of this run of edits. Any other change, here or on disk, ends the run.
// Edits with the same visit, if it is not empty, are undone together.
func (d *Draft) EditTool(key, name, visit string, change func(*inspect.Inspection) (inspect.Settings, Problems)) Problems {
	if d.typing == nil || d.typing.profile != key || d.typing.name != name {
		tool := d.current.Tool(key, name)
		if tool == nil {
			return Problems{{Message: fmt.Sprintf("%s has no tool %q", key, name)}}
		}
		d.typing = &checkpoint{files: d.edited, state: d.current, profile: key, tool: tool, name: name}
	}
	start := d.typing
	want, problems := change(start.tool)
	renamed, tool, err := d.renamed(start, want.Name)
	if err != nil {
		problems = append(problems, Problem{OnName: true, Message: err.Error()})
	}
	if len(problems) > 0 {
		return problems
	}
	write := func(p pair) { p.write(tool, want) }
	next, problems := d.tryPair(renamed, key, write)
	if freed := freedPaths(tool, want); len(problems) > 0 && len(freed) > 0 {
		// Where other tools pin a path, leaving it to the model must be said outright.
		if exposed, others := d.tryPair(renamed, key, func(p pair) {
			write(p)
			for _, path := range freed {
				p.setPin(want.Name, path, handedBack)
			}
		}); len(others) == 0 {
			next, problems = exposed, nil
		}
	}
	if len(problems) == 0 {
		problems = notTaken(tool, want, next.state.Tool(key, want.Name))
	}
	if len(problems) > 0 {
		return seenFrom(Place{key, want.Name, ""}, want, problems)
	}
	d.take(Step{What: "the edit of " + name, Profile: key, Tool: name, visit: visit, typing: start}, next)
	start.name, d.typing = want.Name, start
	return nil
}

// renamed returns a checkpoint's files and tool once that has a name.
func (d *Draft) renamed(start *checkpoint, name string) (files, *inspect.Inspection, error) {
	if name == start.tool.Name {
		return start.files, start.tool, nil
	}
	if mentions := start.state.Mentions(start.profile, start.tool.Outline); len(mentions) > 0 {
		place := placesIn(start.state.Profiles).at(mentions[0])
		if place.Tool == "" {
			return nil, nil, fmt.Errorf("a filter of %s names %s, and would not follow a new name; change it in %s first", place, start.tool.Name, profilefile.ConfigPath)
		}
		return nil, nil, fmt.Errorf("%s has edits of its own, which would not follow a new name; press “Reset to source” there first", place)
	}
	// A tool that stands in for one that is off can take its name back.
	origin := start.state.Tool(start.profile, start.tool.Over)
	if takesBack := start.tool.Added && name == start.tool.Over && origin.Current.Off; !takesBack {
		if err := checkNewName(start.state.Inspector, start.profile, name); err != nil {
			return nil, nil, err
		}
	}
	if !start.tool.Added && start.tool.Inherited.Off {
		return nil, nil, fmt.Errorf("a source of this profile leaves out %s, so it cannot come back under another name", start.tool.Name)
	}
	renamed, err := d.editPair(start.files, start.profile, func(p pair) { p.rename(start.tool, name) })
	if err != nil {
		return nil, nil, err
	}
	after, err := d.inspect(renamed)
	if err != nil {
		return nil, nil, err
	}
	return renamed, after.Tool(start.profile, name), nil
}

// freedPaths returns the arguments that lose their pin.
func freedPaths(tool *inspect.Inspection, want inspect.Settings) (paths []string) {
	for _, argument := range tool.Arguments {
		if tool.Current.Arguments[argument.Path].Internal != nil && want.Arguments[argument.Path].Internal == nil {
			paths = append(paths, argument.Path)
		}
	}
	return paths
}

// notTaken finds what was asked for and would not hold, although the files resolve.
func notTaken(tool *inspect.Inspection, want inspect.Settings, result *inspect.Inspection) (problems Problems) {
	for _, argument := range tool.Arguments {
		was, wanted, got := tool.Current.Arguments[argument.Path], want.Arguments[argument.Path], result.Current.Arguments[argument.Path]
		isPinLost := !isSamePin(wanted.Internal, was.Internal) && !isSamePin(wanted.Internal, got.Internal)
		if isPinLost || (wanted.Off != was.Off && wanted.Off != got.Off) || (wanted.Required != was.Required && wanted.Required != got.Required) {
			problems = append(problems, Problem{
				Place:   Place{Path: argument.Path},
				Message: fmt.Sprintf("this would have no effect, since %s decides it. Change it there.", cmp.Or(tool.Over, "another tool or profile")),
			})
		}
	}
	return problems
}

// seenFrom leaves out of each problem's place the tool that is being edited.
func seenFrom(here Place, want inspect.Settings, problems Problems) Problems {
	for i, problem := range problems {
		if problem.Profile != here.Profile || !slices.Contains([]string{here.Tool, profile.EveryTool}, problem.Tool) {
			continue
		}
		problems[i].Place = Place{Path: problem.Path}
		for path, argument := range want.Arguments {
			if _, isPath := want.Arguments[problem.Path]; !isPath && argument.Name != "" && argument.Name == problem.Path {
				problems[i].Path = path
			}
		}
	}
	return problems
}
