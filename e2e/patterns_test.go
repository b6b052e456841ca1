//go:build e2e

package e2e_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/registry"
)

func TestJavaScriptCompilesEveryAdvertisedPattern(t *testing.T) {
	pieces := strings.Fields(`a z 1 , - : ^ $ . * + ? | ( ) (?: (?<n> [ [^ ] { } {2} {1,} \- \: \_ \/ \. \] \w \d \S \b \a \1 \07 \x41 \p{L} é`)
	random := rand.New(rand.NewPCG(1, 2))
	var advertised []string
	for len(advertised) < 20_000 {
		var pattern string
		for range 1 + random.IntN(7) {
			pattern += pieces[random.IntN(len(pieces))]
		}
		if _, err := regexp.Compile(pattern); err == nil {
			advertised = append(advertised, registry.Shape{Keywords: registry.Keywords{Pattern: pattern}}.Shown().Pattern)
		}
	}
	list, err := json.Marshal(advertised)
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "patterns.json")
	require.NoError(t, os.WriteFile(file, list, 0o644))

	const printRefused = `for (const p of require(process.argv[1])) try { new RegExp(p, "u") } catch { console.log(p) }`
	assert.Empty(t, string(node(t, os.Environ(), "--input-type=commonjs", "--eval", printRefused, file)))
}
