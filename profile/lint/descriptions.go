package lint

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/registry"
)

const (
	// In a description of this many words, one other word is easy to miss.
	manyWords = 10
	// maxCandidates bounds the work when thousands of tools follow one pattern.
	maxCandidates = 4
)

func (l *linter) checkDescription(tool *profile.Tool, index *descriptionIndex) {
	if strings.TrimSpace(tool.Description) == "" {
		l.report(missingDescription, tool, "", "there is no description, so a model has only the name to go by; write a doc comment on %s", &tool.Method.Implementation)
	} else if twin := index.add(newDescription(tool)); twin != nil {
		l.report(similarDescription, tool, "", "the description is nearly the same as that of %s; say when to choose each", twin.tool)
	}
}

// A description is a tool's text less what carries no meaning: letter case,
// punctuation, articles and the form of its opening verb.
type description struct {
	tool      string
	words     []string
	nameWords []string
}

func newDescription(tool *profile.Tool) *description {
	d := &description{tool: tool.Name, nameWords: strings.Split(registry.SnakeCase(tool.Name), "_")}
	for word := range strings.FieldsSeq(strings.ToLower(tool.Description)) {
		switch word = strings.Trim(word, ".,;:!?()\"'`。"); {
		case word == "" || word == "a" || word == "an" || word == "the":
		case len(d.words) == 0:
			d.words = append(d.words, stem(word))
		default:
			d.words = append(d.words, word)
		}
	}
	return d
}

// stem gives a word and its form in -s the same spelling.
func stem(word string) string {
	if len(word) <= 3 {
		return word
	}
	return strings.TrimRight(strings.TrimSuffix(word, "s"), "eiy")
}

// standsApart reports whether d has a word that other lacks and that d's name
// repeats, as "open" is in list_open_orders. Such tools differ by design.
func (d *description) standsApart(other *description) bool {
	return slices.ContainsFunc(d.words, func(word string) bool {
		return slices.ContainsFunc(d.nameWords, func(part string) bool { return haveOneRoot(word, part) }) && !slices.Contains(other.words, word)
	})
}

func haveOneRoot(a, b string) bool {
	const rootLength = 4
	return a[:min(len(a), rootLength)] == b[:min(len(b), rootLength)]
}

// A descriptionIndex finds near-identical descriptions without comparing every
// pair. It files each under a hash of its stems and, if it is long, of its stems
// less each one in turn: two that are one word apart then share a hash.
type descriptionIndex struct {
	seed   maphash.Seed
	byHash map[uint64][]*description
}

func newDescriptionIndex() *descriptionIndex {
	return &descriptionIndex{seed: maphash.MakeSeed(), byHash: map[uint64][]*description{}}
}

// add files a description, and returns an earlier one that is nearly the same.
func (x *descriptionIndex) add(d *description) (twin *description) {
	// The wording itself goes first, so that a crowd of look-alikes hides no copy.
	for _, hash := range append([]uint64{maphash.String(x.seed, strings.Join(d.words, " "))}, x.stemHashes(d.words)...) {
		candidates := x.byHash[hash]
		for _, other := range candidates {
			if twin == nil && other != d && !d.standsApart(other) && !other.standsApart(d) {
				twin = other
			}
		}
		if len(candidates) < maxCandidates {
			x.byHash[hash] = append(candidates, d)
		}
	}
	return twin
}

// stemHashes sums a hash for each word and its place, so that leaving a word out
// costs one step: those before it keep their places, and those after it move up.
func (x *descriptionIndex) stemHashes(words []string) []uint64 {
	type placed struct {
		stem  string
		place int
	}
	hash := func(i, place int) uint64 { return maphash.Comparable(x.seed, placed{stem(words[i]), place}) }
	var before, after uint64
	for i := range words {
		before += hash(i, i)
	}
	hashes := []uint64{before}
	for i := len(words) - 1; i >= 0 && len(words) >= manyWords; i-- {
		before -= hash(i, i)
		hashes = append(hashes, before+after)
		after += hash(i, i-1)
	}
	return hashes
}
