package lint

import (
	"regexp"

	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/registry"
)

// boundName matches, in snake_case, an integer argument that says how much to return.
var boundName = regexp.MustCompile(`(^|_)(limit|top|first|last|take|count|max|size|per_page|n)(_|$)`)

func (l *linter) checkResult(tool *profile.Tool) {
	if s := tool.Sending; s.Sent == nil || !s.Sent.Value.IsList() || s.TakesCursor || s.Stream {
		return
	}
	// Those of the method, since one that is pinned bounds the result too.
	for _, p := range tool.Types.Within(tool.Method.Input()) {
		if p.Type == registry.TypeInteger && boundName.MatchString(registry.SnakeCase(p.Name)) {
			return
		}
	}
	remedy := `set "result_budget"`
	if !tool.Source.Metadata.ReadOnly {
		remedy = "if it changes nothing, mark it read_only under a result_budget"
	}
	l.report(unboundedResult, tool, "", "this returns a list that can be neither paged nor bounded, and a client cuts a long one; %s, or give it an argument such as limit", remedy)
}
