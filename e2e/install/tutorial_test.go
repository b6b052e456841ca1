//go:build e2e

package install

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
)

var (
	// block matches a block of code, with the line that leads to it, if any.
	block   = regexp.MustCompile("(?m)(?:^(.+))?\n\n```(\\w+)\n((?s:.*?))^```")
	saveAs  = regexp.MustCompile("^Save this as `(.+)`:$")
	addLine = regexp.MustCompile("Add this line to `(.+)`, under `(.+)`:$")
)

// TestTutorial does what the tutorial tells its reader to, and demands the
// output that it shows.
func TestTutorial(t *testing.T) {
	checkout, err := testmodule.Checkout()
	require.NoError(t, err)
	page, err := os.ReadFile(filepath.Join(checkout, "docs", "tutorial.md"))
	require.NoError(t, err)
	r := reader{t: t, dir: t.TempDir()}
	require.NoError(t, os.Symlink(checkout, filepath.Join(r.dir, "mcpgraft")))

	blocks := block.FindAllStringSubmatch(string(page), -1)
	require.Len(t, blocks, strings.Count(string(page), "```")/2, "a block of the tutorial would not be run")
	for _, match := range blocks {
		r.follow(match[1], match[2], match[3])
	}
}

// A reader has a shell's folder, and what its last commands printed.
type reader struct {
	t            *testing.T
	dir, printed string
}

func (r *reader) follow(lead, language, code string) {
	switch save, add := saveAs.FindStringSubmatch(lead), addLine.FindStringSubmatch(lead); {
	case language == "sh":
		r.run(code)
	case language == "text":
		shown := regexp.QuoteMeta(strings.TrimSpace(code))
		require.Regexp(r.t, "^"+strings.ReplaceAll(shown, "…", "(?s:.*)")+"$", r.printed)
	case save != nil:
		r.write(save[1], code)
	case add != nil:
		text, err := os.ReadFile(filepath.Join(r.dir, add[1]))
		require.NoError(r.t, err)
		r.write(add[1], strings.Replace(string(text), add[2]+"\n", add[2]+"\n"+code, 1))
	default:
		r.t.Fatalf("the tutorial does not say what to do with:\n%s", code)
	}
}

func (r *reader) run(commands string) {
	gitUser := []string{"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com"}
	const marker = "the shell is now in "
	// Under -e a failure before && would pass, so each line is checked as a whole.
	script := "exec 2>&1\n" + strings.ReplaceAll(commands, "\n", " || exit\n") + `echo "` + marker + `$PWD"`
	printed, dir, _ := strings.Cut(testmodule.Run(r.t, r.dir, gitUser, "sh", "-c", script), marker)
	r.printed, r.dir = strings.TrimSpace(printed), dir
}

func (r *reader) write(name, text string) {
	name = filepath.Join(r.dir, name)
	require.NoError(r.t, os.MkdirAll(filepath.Dir(name), 0o777))
	require.NoError(r.t, os.WriteFile(name, []byte(text), 0o666))
}
