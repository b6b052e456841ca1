// Package suggest finds the name that a mistyped one was meant to be.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

var separators = strings.NewReplacer("_", "", "-", "")

// Closest returns the candidate nearest to typed, if one is near enough to be a
// slip. Letter case, underscores and hyphens do not count as distance.
func Closest(typed string, candidates []string) (string, bool) {
	typed = Fold(typed)
	best, bestDistance := "", min(3, max(1, (len(typed)+1)/3))+1
	for _, candidate := range candidates {
		folded := Fold(candidate)
		// Lengths bound the distance, which keeps a huge input cheap.
		if max(len(folded)-len(typed), len(typed)-len(folded)) >= bestDistance {
			continue
		}
		if distance := slips(typed, folded); distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best, best != ""
}

// Hint returns the end of an error message: the closest candidate, else the
// candidates if they are few, else nothing.
func Hint(typed string, candidates []string) string {
	if closest, ok := Closest(typed, candidates); ok {
		return fmt.Sprintf("; did you mean %q?", closest)
	}
	if len(candidates) == 0 || len(candidates) > 16 {
		return ""
	}
	return "; expected one of " + strings.Join(candidates, ", ")
}

// List joins items, and only counts those after the first most.
func List(items []string, most int) string {
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", List(items[:most], most), len(items)-most)
	}
	return strings.Join(items, ", ")
}

// Fold returns the same for a name in every naming style.
func Fold(name string) string {
	return separators.Replace(strings.ToLower(name))
}

// slips is the edit distance, but with two swapped letters as one slip.
func slips(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return distance
}
