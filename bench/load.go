package main

import (
	"bytes"
	"hash/maphash"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"

	"github.com/mcpgraft/mcpgraft/bench/internal/client"
)

// A contender is one running server, and what has been measured of it.
type contender struct {
	client *client.Client
	// approved holds the answers that passed their check. A repeat of one needs
	// only hashing, which keeps the checks from competing with the server.
	approved sync.Map

	cpu, throughput series // for each round: µs a call, and calls a second
	latencies       series // of all rounds, in µs
	memory          footprint
}

type answer struct {
	probe int
	hash  uint64
}

var hashSeed = maphash.MakeSeed()

// call sends one of the probes, checks the answer, and returns how long it took to come.
func (c *contender) call(probes []probe, i int, reply *bytes.Buffer) (time.Duration, error) {
	start := time.Now()
	result, err := c.client.Call(probes[i].request, reply)
	took := time.Since(start)
	if err != nil {
		return 0, err
	}
	key := answer{i, maphash.Bytes(hashSeed, result)}
	if _, ok := c.approved.Load(key); !ok {
		if err := probes[i].check(result); err != nil {
			return 0, err
		}
		c.approved.Store(key, true)
	}
	return took, nil
}

// warmUp gets every answer checked and every connection opened, and forgets the times.
func (c *contender) warmUp(probes []probe, replies []bytes.Buffer, duration time.Duration) error {
	for i := range probes {
		if _, err := c.call(probes, i, &replies[0]); err != nil {
			return err
		}
	}
	err := c.round(probes, replies, duration)
	c.cpu, c.throughput, c.latencies = nil, nil, nil
	return err
}

// round has one caller for each of replies. A caller sends its next request as
// soon as it has an answer, and waits for the last one past the end of the time.
func (c *contender) round(probes []probe, replies []bytes.Buffer, duration time.Duration) error {
	cpuBefore, err := cpuTime(c.client.PID())
	if err != nil {
		return err
	}
	start, latencies := time.Now(), make([]series, len(replies))
	var callers errgroup.Group
	for caller := range replies {
		callers.Go(func() error {
			for n := 0; n == 0 || time.Since(start) < duration; n++ {
				took, err := c.call(probes, (caller+n)%len(probes), &replies[caller])
				if err != nil {
					return err
				}
				latencies[caller] = append(latencies[caller], microseconds(took))
			}
			return nil
		})
	}
	if err := callers.Wait(); err != nil {
		return err
	}
	elapsed := time.Since(start)
	cpuAfter, err := cpuTime(c.client.PID())

	all := slices.Concat(latencies...)
	c.cpu = append(c.cpu, microseconds(cpuAfter-cpuBefore)/float64(len(all)))
	c.throughput = append(c.throughput, float64(len(all))/elapsed.Seconds())
	c.latencies = append(c.latencies, all...)
	return err
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// cpuTime returns the user and system time of a process. The scheduler counts
// it in nanoseconds, where the usual figures are in hundredths of a second.
func cpuTime(pid int) (time.Duration, error) {
	threads, err := procfs.AllThreads(pid)
	var total time.Duration
	for _, thread := range threads {
		stat, err := thread.Schedstat()
		if err != nil {
			return 0, err
		}
		total += time.Duration(stat.RunningNanoseconds)
	}
	return total, err
}

// A footprint is the most that a process has had resident, in MiB. Its private
// part leaves out mapped files, such as the binary, which processes share.
type footprint struct{ total, private float64 }

func peakMemory(pid int) (footprint, error) {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return footprint{}, err
	}
	status, err := process.NewStatus()
	total := float64(status.VmHWM) / (1 << 20)
	return footprint{total, total - float64(status.RssFile)/(1<<20)}, err
}
