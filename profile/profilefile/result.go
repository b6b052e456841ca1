package profilefile

import (
	"regexp"
	"strconv"
	"strings"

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

var (
	size      = regexp.MustCompile(`^(\d{1,9}(?:\.\d+)?) ?([a-z]*)$`)
	sizeUnits = map[string]float64{"": 1, "b": 1, "kb": 1e3, "kib": 1 << 10, "mb": 1e6, "mib": 1 << 20}
)

// Bytes returns the size, which is 0 for none, and whether it is written as one.
func (b Budget) Bytes() (n int, ok bool) {
	if groups := size.FindStringSubmatch(strings.ToLower(strings.TrimSpace(string(b)))); groups != nil {
		number, _ := strconv.ParseFloat(groups[1], 64) // the pattern has checked it
		n = int(min(number*sizeUnits[groups[2]], 1<<30))
	}
	return n, n > 0 || b == "" || b == noBudget
}

func (l *loader) checkBudget(budget Budget, places *jsonc.Places) {
	if _, ok := budget.Bytes(); !ok {
		l.problems.Addf(places.At("result_budget"), `result_budget %q is no size; write one such as %q, or %q`, budget, newBudget, noBudget)
	}
}
