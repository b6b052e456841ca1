package registry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// describeInput adds to a description what the schema's keywords do not show.
func describeInput(s Shape, rules string) string {
	return joinLines(s.Description, s.Hint, rules, describeValues(s, s.Type != TypeString))
}

// describeOutput also tells the enum and bounds, which output schemas omit.
func describeOutput(s Shape) string {
	return joinLines(s.Description, s.Hint, describeBounds(s), describeValues(s, true))
}

// describeValues lists an enum's values with their meanings. Unless always is
// set, a list that would only repeat the values is left out.
func describeValues(s Shape, always bool) string {
	meanings := make(map[string]string, len(s.Constants))
	for _, constant := range s.Constants {
		meaning := constant.Description
		if s.Type != TypeString {
			meaning = strings.TrimSuffix(constant.Name+": "+meaning, ": ")
		}
		meanings[string(constant.Value)] = strings.Join(strings.Fields(meaning), " ")
	}
	listed := slices.DeleteFunc(slices.Clone(s.Enum), func(v jsontext.Value) bool { return !isListable(v) })
	var bare, explained []string
	hasMeanings := false
	for _, value := range listed {
		meaning := meanings[string(value)]
		hasMeanings = hasMeanings || meaning != ""
		bare = append(bare, string(value))
		explained = append(explained, strings.TrimSuffix(fmt.Sprintf("- %s = %s", value, meaning), " = "))
	}
	switch {
	case hasMeanings:
		return "One of:\n" + strings.Join(explained, "\n")
	case always && len(bare) > 0:
		return "One of: " + strings.Join(bare, ", ") + "."
	}
	return ""
}

func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}
