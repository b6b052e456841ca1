package templates

import (
	"go/format"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestACompositePrintsAsGofmtWould(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		source := "package p\n\nvar v = " + randomComposite(r, "&T", 3).String() + "\n"
		formatted, err := format.Source([]byte(source))
		require.NoError(t, err, source)
		require.Equal(t, string(formatted), source)
	}
}

func randomComposite(r *rand.Rand, opening string, depth int) *composite {
	texts := []string{"a", "two\nlines", "ends\n", "a`b\t\"c\"", "한글", "\xff", strings.Repeat("long ", 60)}
	values := []string{`1`, `{}`, `{"a":["` + "`" + `"]}`}
	c, isList := &composite{opening: opening}, r.IntN(4) == 0
	for range 1 + r.IntN(8) {
		key := strings.Repeat("K", 1+r.IntN(20))
		if isList {
			key = ""
		}
		switch kind := r.IntN(6); {
		case kind == 0 && depth > 0:
			c.nest(key, randomComposite(r, []string{"", "[]T"}[r.IntN(2)], depth-1))
		case kind == 1:
			c.code(key, jsonLiteral([]byte(values[r.IntN(len(values))])))
		case kind == 2:
			c.texts(key, texts[r.IntN(len(texts)):])
		case kind == 3:
			c.code(key, durationLiteral("90s"))
		default:
			c.text(key, texts[r.IntN(len(texts))])
		}
	}
	return c
}
