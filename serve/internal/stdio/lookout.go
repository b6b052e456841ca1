package stdio

import (
	"sync"
	"time"
)

// patience is the time between looks. A job loses the reading at the second that finds it.
const patience = time.Millisecond

// A lookout watches the jobs that the reader runs itself. It looks at intervals
// while there are any, since setting a timer for each would wake a thread for each.
type lookout struct {
	// report is called after each look.
	report func(isStuck bool)

	mu        sync.Mutex
	timer     *time.Timer
	isLooking bool
	// Jobs are numbered from 1. running is 0 between them, and seen is the latest at the last look.
	latest, running, seen uint64
}

func (l *lookout) begin() (job uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.latest++
	l.running = l.latest
	if !l.isLooking {
		l.isLooking, l.seen = true, l.latest
		l.timer = time.AfterFunc(patience, l.look)
	}
	return l.running
}

// end reports whether the job is over before it was found stuck.
func (l *lookout) end(job uint64) (inTime bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if inTime = l.running == job; inTime {
		l.running = 0
	}
	return inTime
}

func (l *lookout) look() {
	l.mu.Lock()
	isStuck := l.running == l.seen
	if isStuck {
		l.running = 0
	}
	if l.isLooking = l.latest != l.seen; l.isLooking {
		l.timer.Reset(patience)
	}
	l.seen = l.latest
	l.mu.Unlock()
	l.report(isStuck)
}
