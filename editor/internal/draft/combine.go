package draft

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/mcpgraft/mcpgraft/internal/jsonedit"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

// The parts of each file that two people can change side by side. A pin is one
// value, since half of one and half of another is neither's.
var (
	configOutline = &jsonedit.Outline{Others: &jsonedit.Outline{Others: &jsonedit.Outline{}}}

	templatesOutline = &jsonedit.Outline{Members: map[string]*jsonedit.Outline{
		"tools": {ID: "name", Others: &jsonedit.Outline{Members: map[string]*jsonedit.Outline{
			"properties": {ID: "targetParam", Others: &jsonedit.Outline{}},
			"result":     {},
		}}},
	}}

	internalArgsOutline = &jsonedit.Outline{Members: map[string]*jsonedit.Outline{
		"tools": {Others: &jsonedit.Outline{}},
	}}
)

// combine returns the file name as theirs has it, with the changes that mine makes to base.
func combine(name string, base, mine, theirs files) ([]byte, error) {
	var sets [3]*profilefile.Set
	for i, side := range []files{base, mine, theirs} {
		var err error
		if sets[i], err = side.load(); err != nil {
			return nil, err
		}
	}
	key, isTemplates := ownerOf(sets[1], name)
	outline := internalArgsOutline
	if name == profilefile.ConfigPath {
		outline = configOutline
	} else if isTemplates {
		outline = templatesOutline
	}
	for _, sides := range [][2]*profilefile.Set{{sets[1], sets[2]}, {sets[2], sets[1]}} {
		for _, tool := range renamedTools(entriesOf(sets[0], key), entriesOf(sides[0], key)) {
			if after := said(sides[1], key, tool); after != said(sets[0], key, tool) && after != said(sides[0], key, tool) {
				return nil, fmt.Errorf("one renamed %s, and the other changed it under that name", tool)
			}
		}
	}
	return jsonedit.Merge(base[name], mine[name], theirs[name], outline)
}

// ownerOf returns the profile that a file belongs to, and which of its two it is.
func ownerOf(set *profilefile.Set, name string) (key string, isTemplates bool) {
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(set.Templates)), slices.Sorted(maps.Keys(set.InternalArgs))) {
		if templates, args := set.Profile(key).Paths(key); name == templates || name == args {
			return key, name == templates
		}
	}
	return "", false
}

// entries are those of a profile's templates, by the tool's name.
type entries map[string]*profilefile.ToolEntry

func entriesOf(set *profilefile.Set, key string) entries {
	byName := entries{}
	if templates := set.Templates[key]; templates != nil {
		for _, entry := range templates.Tools {
			byName[entry.Name] = entry
		}
	}
	return byName
}

func (e entries) isOff(tool string) bool {
	return e[tool] != nil && e[tool].Enabled != nil && !*e[tool].Enabled
}

// added returns the mcp_service of each tool that the entries add.
func (e entries) added() map[string]string {
	origins := map[string]string{}
	for name, entry := range e {
		if entry.Service != "" {
			origins[name] = entry.Service
		}
	}
	return origins
}

// renamedTools returns the tools that a new one over the same method has taken
// the place of. A change under the old name would not reach the new.
func renamedTools(before, after entries) []string {
	var names []string
	addedBefore, addedAfter := before.added(), after.added()
	for name, origin := range addedAfter {
		if addedBefore[name] == origin {
			continue
		}
		if after.isOff(origin) && !before.isOff(origin) {
			names = append(names, origin)
		}
		for old, oldOrigin := range addedBefore {
			if oldOrigin == origin && addedAfter[old] != origin {
				names = append(names, old)
			}
		}
	}
	slices.Sort(names)
	return names
}

// said returns all that a profile's two files say of a tool, to be compared.
func said(set *profilefile.Set, key, tool string) string {
	var pins map[string]*profilefile.InternalArg
	if args := set.InternalArgs[key]; args != nil && args.Tools[tool] != nil {
		pins = args.Tools[tool].Paths
	}
	text, _ := json.Marshal([]any{entriesOf(set, key)[tool], pins}, json.Deterministic(true)) // it came from JSON
	return string(text)
}
