package stdio

import (
	"bytes"
	"runtime"
	"time"
)

const (
	// maxIdle is how many goroutines stay for another job. Their stacks have
	// already grown, which costs a new goroutine more than a small call does.
	maxIdle = 64
	// quickJob is too short for running several at once to be worth its cost.
	quickJob = 100 * time.Microsecond
	// wariness is how long after a job was stuck the reader takes no other to be
	// quick. Otherwise each slow call among quick ones would hold up the input.
	wariness = 20 * time.Millisecond
)

// start runs a job, and reports whether the calling goroutine is still the reader.
//
// Waking a thread costs more than a small call does. So the reader runs a lone job
// itself, and a run of jobs while they are quick, whose responses share a write.
// If one lasts, the lookout has another goroutine take over reading.
func (c *Conn) start(job func()) (reading bool) {
	waiting, _ := c.in.Peek(c.in.Buffered()) // What is buffered can be had.
	hasNext := bytes.IndexByte(waiting, '\n') >= 0
	isLone := !hasNext && c.ledger.unanswered() == 1
	if !isLone && (!c.wasQuick.Load() || time.Since(c.stuckAt) < wariness) {
		select {
		case c.jobs <- job:
		default:
			go c.work(job)
			runtime.Gosched() // Else a burst of lines would start a goroutine each, before any is free.
		}
		return true
	}
	c.out.holding.Store(hasNext)
	number := c.lookout.begin()
	c.run(job)
	if !hasNext {
		c.flush() // There is no response to take the others along if the call was cancelled.
	}
	return c.lookout.end(number)
}

func (c *Conn) run(job func()) {
	began := time.Now()
	job()
	c.wasQuick.Store(time.Since(began) < quickJob)
}

// afterLook lets neither the input nor a held response wait for a slow job.
func (c *Conn) afterLook(isStuck bool) {
	if isStuck {
		c.stuckAt = time.Now()
		go c.read()
	}
	c.flush()
}

func (c *Conn) work(job func()) {
	defer c.idle.Add(-1)
	for c.run(job); c.idle.Add(1) <= maxIdle; c.run(job) {
		select {
		case job = <-c.jobs:
			c.idle.Add(-1)
		case <-c.ctx.Done():
			return
		}
	}
}
