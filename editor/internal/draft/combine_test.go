package draft

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tailscale/hujson"

	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

const (
	templatesPath = "mcp_editor/mcp_shop/tool_definition_templates.json"
	pinsPath      = "mcp_editor/mcp_shop/tool_internal_args.json"
)

// A spot is where a file can say something: of a tool or profile, perhaps of one of
// its arguments, under a key. The key "as" stands for an argument's new name.
type spot struct{ owner, argument, key string }

// facts are the JSON at each spot of a file.
type facts map[spot]string

// choices returns the values that each spot of a file can have.
func choices(path string) map[spot][]string {
	all := map[spot][]string{}
	for _, owner := range []string{"a", "b", "c"} {
		switch path {
		case profilefile.ConfigPath:
			all[spot{"mcp_" + owner, "", "title"}] = []string{`"T"`, `"U"`}
			all[spot{"mcp_" + owner, "", "enabled"}] = []string{"false", "true"}
			all[spot{"mcp_" + owner, "", "args"}] = []string{`["x"]`, `["x","y"]`}
		case pinsPath:
			for _, argument := range []string{"tenant", "filter.user"} {
				all[spot{owner, "", argument}] = []string{`{"value":{"k":1}}`, `{"value":{"j":2}}`, `{"env":"E"}`}
			}
		default:
			all[spot{owner, "", "title"}] = []string{`"T"`, `"U"`}
			all[spot{owner, "", "enabled"}] = []string{"false", "true"}
			for _, argument := range []string{"x", "y"} {
				all[spot{owner, argument, "maximum"}] = []string{"5", "9"}
				all[spot{owner, argument, "default"}] = []string{`{"k":1}`, `{"j":2}`}
				all[spot{owner, argument, "as"}] = []string{"new_" + argument, "other_" + argument}
			}
		}
	}
	return all
}

// changed returns a copy of the facts with some set or removed.
func (f facts) changed(random *rand.Rand, path string, count int) facts {
	copied, all := maps.Clone(f), choices(path)
	spots := slices.SortedFunc(maps.Keys(all), func(a, b spot) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	for range count {
		at := spots[random.IntN(len(spots))]
		if copied[at] = all[at][random.IntN(len(all[at]))]; random.IntN(3) == 0 {
			delete(copied, at)
		}
	}
	return copied
}

// tree returns the facts as a file has them, but with its tools by name.
func (f facts) tree() map[string]any {
	owners := map[string]any{}
	enter := func(object map[string]any, key string) map[string]any {
		if object[key] == nil {
			object[key] = map[string]any{}
		}
		return object[key].(map[string]any)
	}
	for at, value := range f {
		object := enter(owners, at.owner)
		if at.argument != "" {
			object = enter(enter(object, "properties"), cmp.Or(f[spot{at.owner, at.argument, "as"}], at.argument))
		}
		if at.key == "as" {
			object["targetParam"] = at.argument
		} else {
			object[at.key] = json.RawMessage(value)
		}
	}
	return owners
}

// file prints the facts with the tools in a random order, on one line or many.
func (f facts) file(random *rand.Rand, path string, withComments bool) files {
	root := f.tree()
	switch path {
	case pinsPath:
		root = map[string]any{"tools": root}
	case templatesPath:
		tools := []any{}
		for _, name := range slices.Sorted(maps.Keys(root)) {
			root[name].(map[string]any)["name"] = name
			tools = slices.Insert(tools, random.IntN(len(tools)+1), root[name])
		}
		root = map[string]any{"tools": tools}
	}
	text, _ := json.MarshalIndent(root, "", []string{"  ", "\t"}[random.IntN(2)])
	if random.IntN(4) == 0 {
		text, _ = json.Marshal(root)
	}
	lines := strings.Split(string(text), "\n")
	for i := range lines {
		if withComments && random.IntN(4) == 0 {
			lines[i] += fmt.Sprintf(" // note %d;", i)
		}
	}
	return files{path: []byte(strings.Join(lines, "\n") + "\n")}
}

// factsOf is the reverse of file.
func factsOf(t *testing.T, path string, content []byte) facts {
	type object = map[string]json.RawMessage
	decode := func(data []byte, into any) {
		if data != nil {
			require.NoError(t, json.Unmarshal(data, into))
		}
	}
	text, err := hujson.Minimize(slices.Clone(content))
	require.NoError(t, err)
	var root object
	decode(text, &root)
	owners := map[string]object{}
	switch path {
	case profilefile.ConfigPath:
		decode(text, &owners)
	case pinsPath:
		decode(root["tools"], &owners)
	default:
		var tools []object
		decode(root["tools"], &tools)
		for _, tool := range tools {
			name := strings.Trim(string(tool["name"]), `"`)
			require.NotContains(t, owners, name)
			delete(tool, "name")
			owners[name] = tool
		}
	}
	found := facts{}
	for owner, members := range owners {
		var properties map[string]object
		decode(members["properties"], &properties)
		delete(members, "properties")
		for key, value := range members {
			found[spot{owner, "", key}] = string(value)
		}
		for name, property := range properties {
			argument := cmp.Or(strings.Trim(string(property["targetParam"]), `"`), name)
			if delete(property, "targetParam"); argument != name {
				found[spot{owner, argument, "as"}] = name
			}
			for key, value := range property {
				found[spot{owner, argument, key}] = string(value)
			}
		}
	}
	return found
}

func TestCombiningHoldsEachChangeWhereItWasMade(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 13))
	for _, path := range []string{profilefile.ConfigPath, templatesPath, pinsPath} {
		combined, refused := 0, 0
		for range 500 {
			base := facts{}.changed(random, path, random.IntN(12))
			mine, theirs := base.changed(random, path, 1+random.IntN(4)), base.changed(random, path, 1+random.IntN(4))
			want, clashes := maps.Clone(theirs), false
			for at := range choices(path) {
				if mine[at] != base[at] {
					want[at], clashes = mine[at], clashes || (theirs[at] != base[at] && theirs[at] != mine[at])
				}
			}
			maps.DeleteFunc(want, func(_ spot, value string) bool { return value == "" })

			before, edited, disk := base.file(random, path, true), mine.file(random, path, false), theirs.file(random, path, true)
			got, err := combine(path, before, edited, disk)
			story := fmt.Sprintf("base:\n%s\nmine:\n%s\ntheirs:\n%s\ngot:\n%s", before[path], edited[path], disk[path], got)
			if clashes {
				require.ErrorContains(t, err, "both changed", story)
				refused++
				continue
			}
			combined++
			require.NoError(t, err, story)
			require.Equal(t, want, factsOf(t, path, got), story)
			note := regexp.MustCompile(`note \d+;`)
			require.ElementsMatch(t, note.FindAll(disk[path], -1), note.FindAll(got, -1), story)
			if maps.Equal(want, theirs) && maps.Equal(mine, base) {
				require.Equal(t, string(disk[path]), string(got))
			}
		}
		assert.Greater(t, combined, 300)
		assert.Greater(t, refused, 10)
	}
}

func TestWhatCannotBeCombined(t *testing.T) {
	for _, test := range []struct{ base, mine, theirs, want string }{
		{
			``, `{"name": "a", "properties": {"x": {"targetParam": "y"}}}`, `{"name": "a", "properties": {"x": {"maximum": 5}}}`,
			"both changed tools › a › properties › x",
		},
		{
			``, `{"name": "a", "enabled": false}, {"name": "b", "mcp_service": "a"}`, `{"name": "a", "properties": {"x": {"maximum": 5}}}`,
			"one renamed a",
		},
		{
			`{"name": "b", "mcp_service": "a"}`, `{"name": "b", "mcp_service": "a", "title": "T"}`, `{"name": "c", "mcp_service": "a"}`,
			"one renamed b",
		},
		{``, `{"name": "a" /* why */}`, `{"name": "b"}`, "a new comment would be lost"},
	} {
		file := func(tools string) files { return files{templatesPath: []byte(`{"tools": [` + tools + `]}`)} }
		_, err := combine(templatesPath, file(test.base), file(test.mine), file(test.theirs))
		assert.ErrorContains(t, err, test.want)
	}
}
