package main

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/mcpgraft/mcpgraft/bench/internal/client"
	"github.com/mcpgraft/mcpgraft/bench/internal/synth"
)

var thousandTools = synth.Spec{Packages: 100, Annotated: 100, Methods: 10}

// catalog measures a server with a thousand tools.
func (r *run) catalog(ctx context.Context) error {
	dir, err := r.synthesize(ctx, thousandTools)
	if err != nil {
		return err
	}
	servers, err := r.buildServers(ctx, dir, synth.Server, peers...)
	if err != nil {
		return err
	}
	list := listProbe(thousandTools.Tools())
	if err := r.requestTable(ctx, "Listing 1,000 tools", alike("listing 1,000 tools, to the faster peer", 0), servers, []workload{{"tools/list", []probe{list}}}, 1); err != nil {
		return err
	}

	printHeader("Start-up with 1,000 tools", 1, "protocol", "mcpgraft ms", "mcp-go ms", "SDK ms", "time")
	for _, era := range eras {
		times := make([]series, len(servers))
		err := r.interleave(len(servers), func(i int) error {
			took, err := r.timeFirstAnswer(ctx, servers[i], era, list)
			if err != nil {
				return fmt.Errorf("%s: %w", filepath.Base(servers[i]), err)
			}
			times[i] = append(times[i], microseconds(took)/1000)
			return nil
		})
		if err != nil {
			return err
		}
		printRow(string(era), amount(times[0].median()), amount(times[1].median()), amount(times[2].median()),
			ratio(max(times[0].over(times[1]), times[0].over(times[2]))))
	}
	return nil
}

func (r *run) timeFirstAnswer(ctx context.Context, server string, era client.Era, p probe) (time.Duration, error) {
	start := time.Now()
	c, err := client.Start(ctx, server, client.Stdio, era, r.log)
	if err != nil {
		return 0, err
	}
	defer c.Close()
	result, err := c.Call(p.request, new(bytes.Buffer))
	took := time.Since(start)
	if err != nil {
		return 0, err
	}
	return took, p.check(result)
}
