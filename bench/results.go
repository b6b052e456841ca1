package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/mcpgraft/mcpgraft/bench/archive"
	"github.com/mcpgraft/mcpgraft/bench/internal/client"
)

// results sets each way of shaping a result against a tool that returns just
// the rows that are sent, in a small struct.
func (r *run) results(ctx context.Context) error {
	if err := command(ctx, ".", r.path("mcpgraft"), "generate"); err != nil {
		return err
	}
	if err := command(ctx, ".", "go", "build", "-o", r.dir, "./generated/mcp_archive"); err != nil {
		return err
	}
	printHeader("Shaping a result", 1, "request", "rows sent", "shaped µs", "by hand µs", "CPU", "private")
	rows, fields := archive.New(), []string{"number", "title", "state", "user.login", "labels.name"}
	for _, c := range []struct {
		label, tool string
		arguments   map[string]any
	}{
		{"`fields`, 30 rows", "chosen", map[string]any{"count": 30}},
		{"`fields`, 1,000 rows", "chosen", map[string]any{"count": 1000}},
		{"`result_fields`, 30 rows", "wide", map[string]any{"count": 30, "result_fields": fields}},
		{"`result_fields`, 1,000 rows", "wide", map[string]any{"count": 1000, "result_fields": fields}},
		{"30 rows within the budget", "paged", map[string]any{"count": 30}},
		{"first page of 100,000 rows", "paged", map[string]any{"count": archive.Size}},
	} {
		if r.cells.MatchString(c.label) {
			if err := r.resultRow(ctx, rows, c.label, c.tool, c.arguments); err != nil {
				return fmt.Errorf("%s: %w", c.label, err)
			}
		}
	}
	return nil
}

func (r *run) resultRow(ctx context.Context, rows *archive.Archive, label, tool string, arguments map[string]any) error {
	var sent int
	shaped, err := toolProbe(tool, arguments, nil)
	if err != nil {
		return err
	}
	shaped.check = func(result []byte) (err error) {
		sent, err = checkRows(rows, result, arguments["count"].(int))
		return err
	}
	replies, probes := make([]bytes.Buffer, 1), []probe{shaped, {}}
	var contenders [2]*contender
	for i := range contenders {
		started, err := client.Start(ctx, r.path("mcp_archive"), client.Stdio, client.Modern, r.log)
		if err != nil {
			return err
		}
		defer started.Close()
		contenders[i] = &contender{client: started}
		if err := contenders[i].warmUp(probes[i:i+1], replies, r.duration); err != nil {
			return err
		}
		if probes[1], err = toolProbe("by_hand", map[string]int{"count": sent}, map[string]any{"result": rows.ByHand(sent)}); err != nil {
			return err
		}
	}
	if err := r.interleave(2, func(i int) error { return contenders[i].round(probes[i:i+1], replies, r.duration) }); err != nil {
		return err
	}
	ours, byHand := contenders[0], contenders[1]
	ourMemory, ourErr := peakMemory(ours.client.PID())
	handMemory, handErr := peakMemory(byHand.client.PID())
	printRow(label, amount(float64(sent)), amount(ours.cpu.median()), amount(byHand.cpu.median()),
		ratio(ours.cpu.over(byHand.cpu)), ratio(ourMemory.private/handMemory.private))
	r.headline("chosen fields and pages, to a hand-written type", ours.cpu.over(byHand.cpu), 1.25)
	return cmp.Or(ourErr, handErr)
}

// checkRows wants the first rows of count, in brief, and the number of the rest. It returns how many came.
func checkRows(rows *archive.Archive, result []byte, count int) (int, error) {
	var got struct {
		StructuredContent struct {
			More   struct{ Remaining int } `json:"result_more"`
			Result json.RawMessage
		}
	}
	if err := json.Unmarshal(result, &got); err != nil {
		return 0, err
	}
	sent := count - got.StructuredContent.More.Remaining
	want, err := json.Marshal(rows.ByHand(sent))
	return sent, cmp.Or(err, verdict(sent > 0 && sameJSON(got.StructuredContent.Result, want), result))
}
