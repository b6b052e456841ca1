package draft

import (
	"cmp"
	"slices"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

// A Place is where on the page a part of a profile file shows. Its later fields
// are empty for a part that concerns a whole tool or profile.
type Place struct {
	Profile, Tool string
	// Path is that of an argument, or else the name that a source profile gave it.
	Path string
}

func (p Place) String() string {
	switch p.Tool {
	case "":
		return p.Profile
	case profile.EveryTool:
		return "every tool of " + p.Profile
	}
	return p.Tool + " in " + p.Profile
}

// places are the parts of the profile files, in the order of where they start.
type places []part

type part struct {
	start diag.Position
	Place
}

func placesIn(set *profilefile.Set) places {
	var all places
	for key, configured := range set.Config.Profiles {
		all = append(all, part{configured.Start(), Place{Profile: key}})
	}
	for key, templates := range set.Templates {
		for _, entry := range templates.Tools {
			// These keys may come after the properties.
			for _, start := range []diag.Position{entry.Start(), entry.At("name"), entry.At("mcp_service"), entry.At("enabled"), entry.At("result")} {
				all = append(all, part{start, Place{key, entry.Name, ""}})
			}
			for name, property := range entry.Properties {
				all = append(all, part{property.Start(), Place{key, entry.Name, cmp.Or(property.TargetParam, name)}})
			}
		}
	}
	for key, args := range set.InternalArgs {
		for name, tool := range args.Tools {
			all = append(all, part{tool.Start(), Place{key, name, ""}})
			for path, pin := range tool.Paths {
				all = append(all, part{pin.Start(), Place{key, name, path}})
			}
		}
	}
	slices.SortFunc(all, func(a, b part) int { return a.start.Compare(b.start) })
	return all
}

// at returns the place of a position, which is empty outside the profile files.
func (all places) at(position diag.Position) Place {
	i, isStart := slices.BinarySearchFunc(all, position, func(p part, at diag.Position) int { return p.start.Compare(at) })
	if !isStart {
		i--
	}
	if i < 0 || all[i].start.File != position.File {
		return Place{}
	}
	return all[i].Place
}
