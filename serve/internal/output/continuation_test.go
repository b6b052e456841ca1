package output

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/selection"
)

func TestAMethodsOwnNextPageComesOnlyWithTheLastPage(t *testing.T) {
	type listing struct {
		NextToken     string
		Cursor        string `json:"cursor"`
		Rows          []row  `json:"rows"`
		NextPageToken string `json:"next_page_token"`
		NextRunAt     string `json:"next_run_at"`
	}
	type several struct {
		Result listing `json:"result"`
		Next   string  `json:"next"`
	}
	list := listing{"far", "far", rows(40), "far", "soon"}
	for _, c := range []struct {
		value  any
		first  string
		tokens int
	}{{list, "", 3}, {several{list, "far"}, "result", 4}} {
		all := pages(t, c.value, selection.Output{TakesCursor: true, First: c.first}, 500)
		require.Greater(t, len(all), 1)
		for i, page := range all {
			assert.True(t, json.Valid([]byte(page)), page)
			assert.Contains(t, page, `"next_run_at":"soon"`)
			if i < len(all)-1 {
				assert.NotContains(t, page, "far")
			} else {
				assert.Equal(t, c.tokens, strings.Count(page, `"far"`), page)
			}
		}
		assert.Equal(t, 40, strings.Count(strings.Join(all, ""), `"name"`))
	}
}
