// Package pace limits how often each caller may call.
package pace

import (
	"errors"
	"maps"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A Rate is a number of calls in a period, which may all come at once. Its
// zero value is no limit.
type Rate struct {
	Calls int
	Per   time.Duration
}

var units = map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour}

var errMalformed = errors.New("want a number of calls and a period, such as 10/s, 600/m or 100/15m")

// MarshalText writes what UnmarshalText reads.
func (r Rate) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a rate such as 600/m or 100/15m.
func (r *Rate) UnmarshalText(text []byte) (err error) {
	count, period, _ := strings.Cut(string(text), "/")
	parsed := Rate{Per: units[period]}
	if parsed.Calls, err = strconv.Atoi(count); err == nil && parsed.Per == 0 {
		parsed.Per, err = time.ParseDuration(period)
	}
	if err != nil || parsed.Calls <= 0 || parsed.Per <= 0 {
		return errMalformed
	}
	*r = parsed
	return nil
}

func (r Rate) String() string {
	if r == (Rate{}) {
		return ""
	}
	period := r.Per.String()
	for unit, length := range units {
		if r.Per == length {
			period = unit
		}
	}
	return strconv.Itoa(r.Calls) + "/" + period
}

// maxCallers bounds a limiter's memory. Past it, an allowance is forgotten.
const maxCallers = 100_000

// A Limiter keeps an allowance for each caller.
type Limiter struct {
	rate Rate

	mu sync.Mutex
	// wholeAt is when each caller will have their whole allowance again.
	wholeAt map[string]time.Time
	sweptAt time.Time
}

// NewLimiter returns a limiter of a rate that is not zero.
func NewLimiter(rate Rate) *Limiter { return &Limiter{rate: rate, wholeAt: map[string]time.Time{}} }

// Take counts a call, or else returns how long the caller has to wait.
func (l *Limiter) Take(caller string) (wait time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	wholeAt, known := l.wholeAt[caller]
	if !known {
		l.makeRoom(now)
	}
	owed := max(wholeAt.Sub(now), 0) + l.rate.Per/time.Duration(l.rate.Calls)
	if owed > l.rate.Per {
		return owed - l.rate.Per
	}
	l.wholeAt[caller] = now.Add(owed)
	return 0
}

func (l *Limiter) makeRoom(now time.Time) {
	if now.Sub(l.sweptAt) >= time.Minute {
		l.sweptAt = now
		maps.DeleteFunc(l.wholeAt, func(_ string, wholeAt time.Time) bool { return wholeAt.Before(now) })
	}
	for caller := range l.wholeAt {
		if len(l.wholeAt) < maxCallers {
			return
		}
		delete(l.wholeAt, caller)
	}
}
