package profile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

// A Silence is an entry of lint.ignore less its tool, so that it can follow the
// tool into profiles that give it another name.
type Silence struct {
	Rule string
	// Argument is empty if the entry covers the whole tool.
	Argument string
}

// ParseIgnoreEntry splits RULE, RULE:TOOL or RULE:TOOL.ARGUMENT. isForAll is set
// for the first.
func ParseIgnoreEntry(entry string) (silence Silence, tool string, isForAll bool) {
	rule, target, hasTarget := strings.Cut(entry, ":")
	tool, argument, _ := strings.Cut(target, ".")
	return Silence{rule, argument}, tool, !hasTarget
}

// applyLint adds a profile's lint settings to those that the draft inherits.
func (d *draft) applyLint(settings *profilefile.Lint) {
	if settings == nil {
		return
	}
	d.maxListBytes = cmp.Or(max(settings.MaxListBytes, 0), d.maxListBytes)
	byTool := map[string][]Silence{}
	var forAll []Silence
	for _, entry := range settings.Ignore {
		if silence, tool, isForAll := ParseIgnoreEntry(entry); isForAll {
			forAll = append(forAll, silence)
		} else {
			byTool[tool] = append(byTool[tool], silence)
		}
	}
	d.silenced = slices.Concat(d.silenced, forAll)
	for _, it := range d.items {
		it.silenced = slices.Concat(it.silenced, forAll, byTool[it.name])
	}
}
