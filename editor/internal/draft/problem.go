package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

// A Problem is why an edit was refused, and what to do about it on the page.
type Problem struct {
	// Place is what stands in the way. Without a Tool, that is the one being edited.
	Place
	OnName  bool
	Message string
}

// Problems are all that is wrong with one edit.
type Problems []Problem

func (all Problems) Error() string {
	var lines []string
	for _, problem := range all {
		lines = append(lines, strings.TrimPrefix(problem.String()+": ", ": ")+problem.Message)
	}
	return strings.Join(lines, "\n")
}

// One pin can be at odds with every tool, and the first few say it all.
const maxProblems = 5

// explain turns the resolver's problems, which speak of lines in files that are not
// saved, into ones that speak of the page.
func explain(err error, edited files) Problems {
	var (
		list     diag.List
		places   places
		problems Problems
	)
	if set, _ := edited.load(); set != nil {
		places = placesIn(set)
	}
	list.Merge(err)
	for _, problem := range list[:min(len(list), maxProblems)] {
		message := places.reword(problem.Message)
		if !advisesPinningEverywhere(Problem{Message: message}) || !slices.ContainsFunc(problems, advisesPinningEverywhere) {
			problems = append(problems, Problem{Place: places.at(problem.Position), Message: message})
		}
	}
	if more := len(list) - len(problems); more > 0 {
		problems = append(problems, Problem{Message: fmt.Sprintf("And %d more.", more)})
	}
	return problems
}

const pinEverywhere = `Choose “for every tool” beside the pin. Then choose “Given by the model” on any tool whose callers may set it.`

// advisesPinningEverywhere tells the problems that one choice mends together.
func advisesPinningEverywhere(p Problem) bool { return strings.HasSuffix(p.Message, pinEverywhere) }

// rewordings replace advice on what to write in a file. The first that matches counts.
var rewordings = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{
		regexp.MustCompile(`^(\S+) is internal \((.*)\), so callers cannot set it;.*`),
		`$1 is renamed, left out, required or given a default in that tool, but $2 pins it. Open that tool, and take this back or pin $1 there first.`,
	},
	{regexp.MustCompile(`(identity|environment) at (.*); pin it for "\*".*`), `$1 for $2. ` + pinEverywhere},
	{regexp.MustCompile(`which is pinned at (.*); pin it for this tool too.*`), `which is pinned for $1. ` + pinEverywhere},
	{regexp.MustCompile(`(leaves it with no source);.*`), `$1. Give it a default in the line under it, or make it internal.`},
	{
		regexp.MustCompile(`^(a source of this profile .*?); (remove this|name ").*`),
		`$1. Change it in the profile that says so, or discard this edit.`,
	},
	{
		regexp.MustCompile(`(which holds the same type);.*`),
		`$1. Pick that field under “Nested field”, press “Edit in place”, and choose “Left out”.`,
	},
	{
		regexp.MustCompile(`^(unknown tool "\w+"|the registry has no tool "\w+").*`),
		`this builds on a tool that would be gone. Open it, and press “Reset to source” or “Remove” first.`,
	},
	{
		regexp.MustCompile(`^((?:include|exclude) names .*|.*\bexclude\b.*)$`),
		`$1. Filters are in ` + profilefile.ConfigPath + `: change it in your text editor, and then apply this again.`,
	},
}

var mentionedPosition = regexp.MustCompile(`([^\s(]+\.json):(\d+):(\d+)`)

// reword makes a message name tools in place of lines, and advise what the page can do.
func (all places) reword(message string) string {
	message = mentionedPosition.ReplaceAllStringFunc(message, func(text string) string {
		parts := mentionedPosition.FindStringSubmatch(text)
		line, _ := strconv.Atoi(parts[2])
		column, _ := strconv.Atoi(parts[3])
		if place := all.at(diag.Position{File: parts[1], Line: line, Column: column}); place.Profile != "" {
			return place.String()
		}
		return text
	})
	for _, r := range rewordings {
		if r.pattern.MatchString(message) {
			return r.pattern.ReplaceAllString(message, r.replacement)
		}
	}
	return message
}
