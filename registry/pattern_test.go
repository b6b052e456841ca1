package registry

import (
	"regexp/syntax"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var portablePatterns = map[string]string{
	`^[0-9]{6}$`:        `^[0-9]{6}$`,
	`^https\://\S+\.go`: `^https://\S+\.go`,
	`\-\_\ \"[\-\@]`:    `-_ "[\-@]`,
	`a{b}c]{1\,2}`:      `a\{b\}c\]\{1,2\}`,
	`[]a][^]^[]`:        `[\]a][^\]^\[]`,
	`[\w-.]\x41`:        `[\w\-.]\x41`,
	`(?<year>\d+)(?:x)`: `(\d+)(?:x)`,
	`^\p{L}+$`:          ``,
	`\a`:                ``,
	`\012`:              ``,
	`^*`:                ``,
	`(?i)a`:             ``,
	`[[:alpha:]]`:       ``,
}

func TestPortablePattern(t *testing.T) {
	for pattern, want := range portablePatterns {
		assert.Equal(t, want, portablePattern(pattern), pattern)
	}
}

func FuzzAPortablePatternMeansTheSame(f *testing.F) {
	for pattern := range portablePatterns {
		f.Add(pattern)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		original, err := syntax.Parse(pattern, syntax.Perl)
		portable := portablePattern(pattern)
		if err != nil || portable == "" {
			return
		}
		respelled, err := syntax.Parse(portable, syntax.Perl)
		require.NoError(t, err, portable)
		dropNames(original)
		assert.Equal(t, original.String(), respelled.String(), portable)
	})
}

func dropNames(re *syntax.Regexp) {
	re.Name = ""
	for _, part := range re.Sub {
		dropNames(part)
	}
}
