package bytesize

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSet(t *testing.T) {
	for text, want := range map[string]Size{"32KiB": 32 << 10, " 32 kib ": 32 << 10, "1.5 kB": 1500, "32k": 32000, "100": 100, "65,536 B": 1 << 16, "0.5GiB": 1 << 29} {
		var size Size
		assert.NoError(t, size.Set(text), text)
		assert.Equal(t, want, size, text)
	}
	for _, text := range []string{"", "large", "-1KiB", "32 pages", "1,5MiB", "9EiB"} {
		assert.Error(t, new(Size).Set(text), text)
	}
}
