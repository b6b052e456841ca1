package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/mcpgraft/mcpgraft/bench/desk"
	"github.com/mcpgraft/mcpgraft/bench/internal/client"
)

// floor sets the smallest call against a program that only sends the same answer.
func (r *run) floor(ctx context.Context) error {
	d, servers, err := r.openDesk(ctx)
	if err != nil {
		return err
	}
	if err := command(ctx, ".", "go", "build", "-o", r.dir, "./cmd/bare"); err != nil {
		return err
	}
	chosen := desk.Range{Count: 1}
	rows, listErr := d.ListOrders(ctx, chosen)
	text, textErr := json.Marshal(rows)
	p, probeErr := toolProbe("list_orders", chosen, rows)
	if err := errors.Join(listErr, textErr, probeErr); err != nil {
		return err
	}
	// With a version in it, the result does for the handshake too.
	result := fmt.Sprintf(`{"protocolVersion":%q,"content":[{"type":"text","text":%q}],"structuredContent":%[2]s}`, client.Handshake, text)
	entrants := []entrant{
		{client.Launch{Path: servers[0]}, []probe{p}},
		{client.Launch{Path: r.path("bare"), Env: []string{"BARE_RESULT=" + result}}, []probe{p}},
		{client.Launch{Path: servers[1]}, []probe{p}},
	}

	printHeader("The smallest call", 3, "transport", "protocol", "callers", "mcpgraft µs", "bare µs", "CPU", "bare to mcp-go")
	for _, over := range routes {
		for _, callers := range []int{1, 32} {
			if err := r.floorRow(ctx, entrants, over, callers); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) floorRow(ctx context.Context, entrants []entrant, over route, callers int) error {
	row := []string{string(over.transport), string(over.era), strconv.Itoa(callers)}
	if !r.cells.MatchString(strings.Join(row, " ")) {
		return nil
	}
	contenders, err := r.race(ctx, entrants, over, callers)
	if err != nil {
		return err
	}
	ours, bare, peer := contenders[0].cpu, contenders[1].cpu, contenders[2].cpu
	printRow(append(row, amount(ours.median()), amount(bare.median()), ratio(ours.over(bare)), ratio(bare.over(peer)))...)
	if over.transport == client.HTTP {
		r.headline("HTTP, 1 row, to a bare `net/http` reply", ours.over(bare), 1.3)
	}
	return nil
}
