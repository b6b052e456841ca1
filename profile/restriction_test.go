package profile_test

import (
	"encoding/json"
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/registry"
)

var (
	chainCount = flag.Uint64("chains", 40, "how many random chains of profiles to try")
	firstChain = flag.Uint64("seed", 0, "the seed of the first")
)

// The binder is the judge. Every call that it takes is followed to the values that
// the method would get, and those must be values that the sources let through.
func TestNoCallEscapesARestriction(t *testing.T) {
	var added, followed, merged int
	for seed := *firstChain; seed < *firstChain+*chainCount; seed++ {
		c, origins := newChain(t, seed), map[string]map[string]string{}
		var pinned []string
		for attempt := 0; attempt < 40 && len(c.keys) < 5; attempt++ {
			l, ok := c.extend()
			if !ok {
				continue
			}
			origins[l.key] = maps.Clone(l.over)
			for _, source := range l.sources {
				for name, origin := range origins[source] {
					origins[l.key][l.nameOf(source, name)] = l.nameOf(source, origin)
				}
			}
			// A pin that names a path again replaces the one before, or exposes it.
			released := slices.DeleteFunc(slices.Clone(l.pinned), func(path string) bool { return !slices.Contains(pinned, path) })
			pinned = append(pinned, l.pinned...)
			tools := map[string]reach{}
			for _, tool := range c.servers[l.key].Tools {
				tools[tool.Name] = reachOf(t, tool.Call)
			}
			for name, got := range tools {
				start, isAdded := l.over[name]
				if !isAdded {
					start = name
				}
				if len(l.sources) > 0 {
					require.NotNil(t, l.before[start], "%s is back\n%s", start, c)
					allowed := reachOf(t, l.before[start].Call)
					require.Empty(t, got.beyond(allowed, released), "%s in %s\n%s", name, l.key, c)
					added, merged = added+count(isAdded), merged+len(l.sources)-1
				}
				for origin := origins[l.key][name]; origin != "" && !isAdded; origin = origins[l.key][origin] {
					for path, allowed := range l.limits[origin] {
						if tools[origin] != nil && !slices.Contains(pinned, path) {
							followed++
							require.Subset(t, append(tools[origin].of(path), allowed...), got.of(path), "%s of %s over %s in %s\n%s", path, name, origin, l.key, c)
						}
					}
				}
			}
			for _, prompt := range c.servers[l.key].Prompts {
				if tool := tools[strings.Replace(prompt.Name, "draft", "purge", 1)]; tool != nil {
					require.Empty(t, reachOf(t, prompt.Call).beyond(tool, nil), "%s in %s\n%s", prompt.Name, l.key, c)
				}
			}
		}
	}
	assert.Greater(t, min(added, followed, merged), 10, "too few chains were accepted to test anything")
}

func count(condition bool) int {
	return map[bool]int{true: 1}[condition]
}

// A reach is every set of values that calls can bring to the method, in the order of paths.
type reach map[[len(paths)]int]bool

// beyond returns what r has and other lacks, some paths aside.
func (r reach) beyond(other reach, ignored []string) reach {
	extra, allowed := r.without(ignored), other.without(ignored)
	maps.DeleteFunc(extra, func(values [len(paths)]int, _ bool) bool { return allowed[values] })
	return extra
}

func (r reach) without(ignored []string) reach {
	rest := reach{}
	for values := range r {
		for _, path := range ignored {
			values[slices.Index(paths[:], path)] = 0
		}
		rest[values] = true
	}
	return rest
}

func (r reach) of(path string) (all []int) {
	for values := range r {
		all = append(all, values[slices.Index(paths[:], path)])
	}
	return all
}

// reachOf tries each number, and none, for every argument that a call shows.
func reachOf(t *testing.T, call profile.Call) reach {
	binder, err := bind.Compile(call.InputSchema.Enforced())
	require.NoError(t, err)
	r := reach{}
	for _, arguments := range objectsOf(call.Input) {
		checked, err := binder.Check([]byte(arguments), bind.Options{})
		if err != nil {
			continue
		}
		var given map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(checked, &given))
		var values [len(paths)]int
		for _, field := range call.Fields {
			value := given[field.Name]
			if field.Internal != nil {
				value = json.RawMessage(field.Internal.Value)
			}
			var filter struct{ Age, Size int }
			switch i := slices.Index(paths[:], field.Path); {
			case value == nil:
			case i >= 0:
				require.NoError(t, json.Unmarshal(value, &values[i]))
			default:
				require.NoError(t, json.Unmarshal(value, &filter))
				values[2], values[3] = filter.Age, filter.Size
			}
		}
		r[values] = true
	}
	return r
}

func objectsOf(shape registry.Shape) []string {
	members := []string{""}
	for _, property := range shape.Properties {
		values := []string{"0", "1", "5"}
		if property.IsStruct() {
			values = objectsOf(property.Shape)
		}
		for _, before := range slices.Clone(members) {
			for _, value := range values {
				members = append(members, before+`,"`+property.Name+`":`+value)
			}
		}
	}
	for i, list := range members {
		members[i] = "{" + strings.TrimPrefix(list, ",") + "}"
	}
	return members
}
