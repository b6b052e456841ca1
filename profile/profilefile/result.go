package profilefile

import (
	"github.com/mcpgraft/mcpgraft/internal/bytesize"
	"github.com/mcpgraft/mcpgraft/internal/selection"
	"github.com/mcpgraft/mcpgraft/profile/profilefile/internal/jsonc"
)

// A ResultEntry narrows what a tool sends.
type ResultEntry struct {
	jsonc.Places `json:"-"`
	Fields       []string `json:"fields,omitzero" doc:"Only these are sent: dotted paths of JSON names, such as user.login."`
	Omit         []string `json:"omit,omitzero" doc:"These are never sent."`
}

// Selection returns what the entry says.
func (e *ResultEntry) Selection() selection.Selection {
	return selection.Selection{Fields: e.Fields, Omit: e.Omit}
}

// A Budget is the size of a page of a result, as people write it.
type Budget string

const (
	// newBudget is that of a new editor_config.json.
	newBudget Budget = "32KiB"
	noBudget  Budget = "none"
)

// Bytes returns the size, which is 0 for none, and whether it is written as one.
func (b Budget) Bytes() (n int, ok bool) {
	var size bytesize.Size
	_ = size.Set(string(b)) // it stays 0
	return int(min(size, 1<<30)), size > 0 || b == "" || b == noBudget
}

func (l *loader) checkBudget(budget Budget, places *jsonc.Places) {
	if _, ok := budget.Bytes(); !ok {
		l.problems.Addf(places.At("result_budget"), `result_budget %q is no size; write one such as %q, or %q`, budget, newBudget, noBudget)
	}
}
