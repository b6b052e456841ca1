package profilefile

import (
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/internal/suggest"
)

// profileFileName matches the name of a profile file as people and editors misspell it.
var profileFileName = regexp.MustCompile(`(?i)^(editor_config|tool_definition_templates|tool_internal_args)(\.(json[c5]?|json\.(json|txt)|txt|ya?ml|toml))?$`)

// reportUnreadFiles refuses the files that were plainly meant to be read and were not:
// a misplaced one must not shed internal arguments.
func (l *loader) reportUnreadFiles() {
	for _, pattern := range []string{"*", "*/*", "*/*/*"} {
		names, _ := fs.Glob(l.root, path.Join(Dir, pattern)) // the pattern is sound
		for _, name := range names {
			// Editors and file systems leave hidden files beside those that people edit.
			base, isInFolder := path.Base(name), isProfileFolder(path.Dir(name))
			isMeant := profileFileName.MatchString(base) || (isInFolder && path.Ext(base) == ".json" && !strings.HasPrefix(base, "."))
			if isMeant && !l.claimed[name] {
				l.problems.Addf(diag.Position{File: name}, "no profile reads this file%s", whereItBelongs(name, isInFolder && path.Ext(base) == ".json"))
			}
		}
	}
}

func whereItBelongs(name string, isInFolder bool) string {
	base := path.Base(name)
	stem, _, _ := strings.Cut(strings.ToLower(base), ".")
	switch {
	case stem+".json" == path.Base(ConfigPath):
		return "; it belongs at " + ConfigPath
	case !isInFolder:
		return "; it belongs at " + path.Join(Dir, "mcp_<server>", stem+".json")
	case base == templatesName || base == internalArgsName:
		return "; its profile names another path in " + ConfigPath
	}
	return suggest.Hint(base, []string{templatesName, internalArgsName})
}
