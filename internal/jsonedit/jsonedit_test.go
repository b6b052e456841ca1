package jsonedit_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"

	"github.com/mcpgraft/mcpgraft/internal/jsonedit"
	"github.com/mcpgraft/mcpgraft/internal/jsonstring"
)

func edit(t *testing.T, text string, change func(root *jsonedit.Node)) string {
	t.Helper()
	doc, err := jsonedit.Parse([]byte(text))
	require.NoError(t, err)
	change(doc.Root())
	edited, err := doc.Bytes()
	require.NoError(t, err)
	return string(edited)
}

func TestAddingFollowsTheLayoutAndRemovingRestoresIt(t *testing.T) {
	for before, after := range map[string]string{
		"{}":                             "{\n  \"z\": [1, 2]\n}",
		`{ "a": 1 }`:                     `{ "a": 1, "z": [1, 2] }`,
		"{\n\t\"a\": 1\n}\n":             "{\n\t\"a\": 1,\n\t\"z\": [1, 2]\n}\n",
		"{\n  \"a\": 1,\n} // end":       "{\n  \"a\": 1,\n  \"z\": [1, 2],\n} // end",
		"{\n  \"a\": 1 // why\n}":        "{\n  \"a\": 1, // why\n  \"z\": [1, 2]\n}",
		"{\n  // none yet\n}":            "{\n  // none yet\n  \"z\": [1, 2]\n}",
		"\uFEFF{\r\n  \"a\": 1\r\n}\r\n": "\uFEFF{\r\n  \"a\": 1,\r\n  \"z\": [1, 2]\r\n}\r\n",
	} {
		assert.Equal(t, after, edit(t, before, func(root *jsonedit.Node) { root.Set("z", []byte("[1,2]")) }))
		assert.Equal(t, before, edit(t, after, func(root *jsonedit.Node) { root.Set("z", nil) }))
	}
}

func TestUTF16StaysSo(t *testing.T) {
	encode := func(text string) string {
		encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		require.NoError(t, err)
		return encoded
	}
	assert.Equal(t, encode(`{"a": "값"}`), edit(t, encode(`{"a": 1}`), func(root *jsonedit.Node) { root.Set("a", jsonstring.Quote("값")) }))
	assert.Equal(t, "{\n}", jsonedit.Text([]byte(encode("{\r\n}"))))
}

func TestAnEqualValueIsNotRewritten(t *testing.T) {
	const text = `{"a": {"y": "\u0041",   "x": 9007199254740993}}`
	assert.Equal(t, text, edit(t, text, func(root *jsonedit.Node) { root.Set("a", []byte(`{"x":9007199254740993,"y":"A"}`)) }))
	assert.Contains(t, edit(t, text, func(root *jsonedit.Node) { root.Set("a", []byte(`{"x":9007199254740992,"y":"A"}`)) }), "992")
}

// However a file is spaced, edits mean what they would on a map, and keep each comment.
func TestRandomEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		comments := 0
		space := func() string {
			form := []string{"", " ", "\n  ", "\r\n", " /* c%d; */", "/* c%d;\n */ ", " // c%d;\n  "}[random.IntN(7)]
			if !strings.Contains(form, "%") {
				return form
			}
			comments++
			return fmt.Sprintf(form, comments)
		}
		want := map[string]map[string]int{}
		var members []string
		for _, key := range []string{"a", "b", "c"}[:random.IntN(4)] {
			want[key] = map[string]int{"x": 0}
			members = append(members, fmt.Sprintf(`%s%q%s:%s{%s"x":%s0%s}%s`, space(), key, space(), space(), space(), space(), space(), space()))
		}
		before := "{" + strings.Join(members, ",") + strings.Repeat(",", min(len(members), random.IntN(2))) + space() + "}"

		after := edit(t, before, func(root *jsonedit.Node) {
			for step := range 4 {
				key, field := string(rune('a'+random.IntN(4))), string(rune('x'+random.IntN(2)))
				switch node := root.Object(key).Inline(); random.IntN(4) {
				case 0:
					node.Keep(false)
					delete(want, key)
				case 1:
					node.Set(field, nil)
					delete(want[key], field)
				case 2:
					root.Set(key, []byte(`{"y":9}`))
					want[key] = map[string]int{"y": 9}
				default:
					node.Set(field, fmt.Append(nil, step))
					if node.Keep(true); want[key] == nil {
						want[key] = map[string]int{}
					}
					want[key][field] = step
				}
			}
		})
		plain, err := hujson.Standardize([]byte(after))
		require.NoError(t, err, "%s\nbecame\n%s", before, after)
		var got map[string]map[string]int
		require.NoError(t, json.Unmarshal(plain, &got))
		require.Equal(t, want, got, "%s\nbecame\n%s", before, after)
		for i := range comments {
			require.Equal(t, 1, strings.Count(after, fmt.Sprintf("c%d;", i+1)), "%s\nbecame\n%s", before, after)
		}
	}
}
