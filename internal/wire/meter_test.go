package wire_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/mcpgraft/mcpgraft/internal/selection"
	"github.com/mcpgraft/mcpgraft/internal/wire"
)

func TestAMeterIsAskedBeforeTheOutputGrows(t *testing.T) {
	full, large := errors.New("no room"), []string{strings.Repeat("a", 1<<20)}
	for wantRetry, value := range map[bool]any{true: large, false: slices.Values(large)} {
		meter := &wire.Meter{Grow: func(size int, canRetry bool) error {
			assert.Greater(t, size, 1<<20)
			assert.Equal(t, wantRetry, canRetry)
			return full
		}}
		_, err := wire.NewEncoder(wire.Rules{}, selection.Selection{}).Value(value).AppendMetered(nil, 0, meter)
		assert.Same(t, full, err)
	}
}
