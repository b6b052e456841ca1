package pace

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnAllowanceComesBackEvenly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLimiter(Rate{Calls: 3, Per: time.Minute})
		for range 2 {
			for range 3 {
				require.Zero(t, l.Take("a"))
			}
			assert.Equal(t, 20*time.Second, l.Take("a"))
			assert.Zero(t, l.Take("b"), "each caller has their own")
			time.Sleep(19 * time.Second)
			assert.Equal(t, time.Second, l.Take("a"), "a refusal costs nothing")
			time.Sleep(time.Second)
			assert.Zero(t, l.Take("a"))
			time.Sleep(time.Hour)
		}
	})
}

func TestCallersAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := NewLimiter(Rate{Calls: 1, Per: time.Second})
		for i := range maxCallers + 10 {
			l.Take(strconv.Itoa(i))
		}
		assert.Len(t, l.wholeAt, maxCallers)
		time.Sleep(time.Minute)
		l.Take("new")
		assert.Len(t, l.wholeAt, 1)
	})
}

func FuzzRate(f *testing.F) {
	for _, text := range []string{"600/m", "10/s", "100/15m", "600", "0/s", "-1/s", "1/-1s", "1/d", ""} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var rate, again Rate
		if rate.UnmarshalText([]byte(text)) == nil {
			require.True(t, rate.Calls > 0 && rate.Per > 0)
			require.NoError(t, again.UnmarshalText([]byte(rate.String())))
			assert.Equal(t, rate, again)
		}
	})
}
