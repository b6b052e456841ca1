package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgraft/mcpgraft/bench/desk"
	"github.com/mcpgraft/mcpgraft/bench/internal/client"
)

var (
	transports = []client.Transport{client.Stdio, client.HTTP}
	eras       = []client.Era{client.Handshake, client.Modern}
)

var peerTitles = map[string]string{"mcpgo": "mcp-go", "sdk": "SDK"}

// A cell is one row of a table of requests.
type cell struct {
	transport client.Transport
	era       client.Era
	workload  workload
	callers   int
}

func (r *run) calls(ctx context.Context) error {
	d, servers, err := r.openDesk(ctx)
	if err != nil {
		return err
	}
	var workloads []workload
	if r.shape == "orders" {
		workloads, err = toolWorkloads(ctx, r.shape, r.seed, d.ListOrders, d.ImportOrders)
	} else {
		workloads, err = toolWorkloads(ctx, r.shape, r.seed, d.ListTickets, d.ImportTickets)
	}
	if err != nil {
		return err
	}
	return r.requestTable(ctx, "Tool calls", servers, workloads, 1, 32)
}

func (r *run) resources(ctx context.Context) error {
	d, servers, err := r.openDesk(ctx)
	if err != nil {
		return err
	}
	read := workload{"2 KB of text", []probe{readProbe(desk.GuideURI, d.Guide())}}
	return r.requestTable(ctx, "Reading a resource", servers, []workload{read}, 1, 32)
}

// openDesk returns the service, and the servers that will hold the same data.
func (r *run) openDesk(ctx context.Context) (*desk.Desk, []string, error) {
	if err := os.Setenv(desk.SeedVariable, strconv.FormatUint(r.seed, 10)); err != nil {
		return nil, nil, err
	}
	d, err := desk.New()
	if err != nil {
		return nil, nil, err
	}
	servers, err := r.buildServers(ctx, ".", "desk", peers...)
	return d, servers, err
}

func (r *run) requestTable(ctx context.Context, title string, servers []string, workloads []workload, callers ...int) error {
	columns := []string{"transport", "protocol", "request", "callers", "mcpgraft µs"}
	for _, path := range servers[1:] {
		columns = append(columns, peerTitles[path[strings.LastIndex(path, "-")+1:]]+" µs")
	}
	printHeader(title, 4, append(columns, "CPU", "throughput", "p99", "memory", "private")...)
	for _, transport := range transports {
		for _, era := range eras {
			for _, w := range workloads {
				for _, n := range callers {
					if err := r.requestRow(ctx, servers, cell{transport, era, w, n}); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

// requestRow starts the servers afresh, so that their peak memory is this cell's.
func (r *run) requestRow(ctx context.Context, servers []string, c cell) error {
	row := []string{string(c.transport), string(c.era), c.workload.name, strconv.Itoa(c.callers)}
	label := strings.Join(row, " ")
	if !r.cells.MatchString(label) {
		return nil
	}
	replies, contenders := make([]bytes.Buffer, c.callers), make([]*contender, len(servers))
	for i, path := range servers {
		started, err := client.Start(ctx, path, c.transport, c.era, r.log)
		if err == nil {
			defer started.Close()
			contenders[i] = &contender{client: started}
			err = contenders[i].warmUp(c.workload.probes, replies, r.duration/2)
		}
		if err != nil {
			return fmt.Errorf("%s, %s: %w", filepath.Base(path), label, err)
		}
	}
	err := r.interleave(len(servers), func(i int) error {
		return contenders[i].round(c.workload.probes, replies, r.duration)
	})
	if err != nil {
		return fmt.Errorf("%s: %w", label, err)
	}

	ours := contenders[0]
	peer := slices.MinFunc(contenders[1:], func(a, b *contender) int { return cmp.Compare(a.cpu.median(), b.cpu.median()) })
	ourMemory, ourErr := peakMemory(ours.client.PID())
	peerMemory, peerErr := peakMemory(peer.client.PID())
	if err := cmp.Or(ourErr, peerErr); err != nil {
		return err
	}
	for _, each := range contenders {
		row = append(row, amount(each.cpu.median()))
	}
	printRow(append(row,
		ratio(ours.cpu.over(peer.cpu)),
		ratio(ours.throughput.over(peer.throughput)),
		ratio(ours.latencies.quantile(0.99)/peer.latencies.quantile(0.99)),
		ratio(ourMemory.total/peerMemory.total),
		ratio(ourMemory.private/peerMemory.private))...)
	return nil
}

// interleave gives each of n rivals a turn in every round, and rotates who goes first.
func (r *run) interleave(n int, turn func(i int) error) error {
	for round := range r.rounds {
		for i := range n {
			if err := turn((round + i) % n); err != nil {
				return err
			}
		}
	}
	return nil
}
