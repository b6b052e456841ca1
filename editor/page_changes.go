package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/profile/compat"
)

// A changeGroup is a set of changes, with each tool and profile where just that
// changes. One edit reaches all profiles that derive from its own, and a pin for
// every tool may reach a thousand.
type changeGroup struct {
	Names, Profiles []string
	Changes         []compat.Change
}

// groupChanges puts first the groups that lose a restriction.
func groupChanges(changes []compat.Change) []*changeGroup {
	var groups []*changeGroup
	for len(changes) > 0 {
		first := changes[0]
		end := slices.IndexFunc(changes, func(c compat.Change) bool { return c.Profile != first.Profile || c.Name != first.Name })
		if end < 0 {
			end = len(changes)
		}
		groups, changes = append(groups, &changeGroup{[]string{first.Name}, []string{first.Profile}, changes[:end]}), changes[end:]
	}
	groups = joinGroups(groups, func(g *changeGroup) (alike, listed *[]string) { return &g.Names, &g.Profiles })
	groups = joinGroups(groups, func(g *changeGroup) (alike, listed *[]string) { return &g.Profiles, &g.Names })
	keeps := func(g *changeGroup) bool { return !loosens(g.Changes) }
	return append(slices.DeleteFunc(slices.Clone(groups), keeps), slices.DeleteFunc(groups, func(g *changeGroup) bool { return !keeps(g) })...)
}

// joinGroups makes one group of those that have the same changes, and are alike in one of their lists.
func joinGroups(groups []*changeGroup, lists func(*changeGroup) (alike, listed *[]string)) (joined []*changeGroup) {
	byContent := map[string]*[]string{}
	for _, group := range groups {
		alike, listed := lists(group)
		content := fmt.Sprint(*alike, contentOf(group.Changes))
		if first := byContent[content]; first != nil {
			*first = append(*first, *listed...)
		} else {
			byContent[content], joined = listed, append(joined, group)
		}
	}
	return joined
}

func contentOf(changes []compat.Change) (content string) {
	for _, change := range changes {
		content += fmt.Sprintln(change.Path, change.Message, change.Breaking, change.Loosens, contentOf(change.Losses))
	}
	return content
}

// A changeLine is one change, or the same change at many paths.
type changeLine struct {
	compat.Change
	Paths []string
}

// Choosing a few fields of a result removes dozens, which would bury all else.
const maxAlikeLines = 5

// Lines returns the group's changes, with those that are many and alike as one.
func (g *changeGroup) Lines() (lines []changeLine) {
	kindOf := func(c compat.Change) string {
		root, _, _ := strings.Cut(c.Path, ".")
		c.Path = root
		return contentOf([]compat.Change{c})
	}
	paths := map[string][]string{}
	for _, change := range g.Changes {
		paths[kindOf(change)] = append(paths[kindOf(change)], change.Path)
	}
	for _, change := range g.Changes {
		switch alike := paths[kindOf(change)]; {
		case len(alike) <= maxAlikeLines:
			lines = append(lines, changeLine{Change: change})
			for _, loss := range change.Losses {
				lines = append(lines, changeLine{Change: loss})
			}
		case alike[0] == change.Path:
			lines = append(lines, changeLine{change, alike})
		}
	}
	return lines
}

func loosens(changes []compat.Change) bool {
	return slices.ContainsFunc(changes, func(change compat.Change) bool { return change.Loosens })
}

func breaks(changes []compat.Change) bool {
	return slices.ContainsFunc(changes, func(change compat.Change) bool { return change.Breaking })
}
