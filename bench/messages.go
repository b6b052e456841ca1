package main

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"strconv"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/mcpgraft/mcpgraft/bench/desk"
	"github.com/mcpgraft/mcpgraft/bench/ledger"
	"github.com/mcpgraft/mcpgraft/bench/ledger/ledgerpb"
)

// messages sets protobuf messages through mcpgraft against the SDK with protojson.
func (r *run) messages(ctx context.Context) error {
	if err := os.Setenv(desk.SeedVariable, strconv.FormatUint(r.seed, 10)); err != nil {
		return err
	}
	l, err := ledger.New()
	if err != nil {
		return err
	}
	servers, err := r.buildServers(ctx, ".", "ledger", "sdk")
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(r.seed, 1))
	var workloads []workload
	for _, kind := range rowCounts {
		w := workload{name: kind.name}
		for range variants {
			chosen := &ledgerpb.Range{Offset: random.Int32N(int32(desk.Size - kind.rows)), Count: int32(kind.rows)}
			entries, _ := l.ListEntries(ctx, chosen) // The range is within the data.
			p, err := messageProbe("list_entries", chosen, entries)
			if kind.inbound {
				receipt, _ := l.ImportEntries(ctx, entries) // It never fails.
				p, err = messageProbe("import_entries", entries, receipt)
			}
			if err != nil {
				return err
			}
			w.probes = append(w.probes, p)
		}
		workloads = append(workloads, w)
	}
	return r.requestTable(ctx, "Protobuf messages", alike("protobuf, to the SDK with protojson", 0.5), servers, workloads, 1)
}

func messageProbe(tool string, args, answer proto.Message) (probe, error) {
	options := protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}
	sent, argsErr := options.Marshal(args)
	want, answerErr := options.Marshal(answer)
	p, err := toolProbe(tool, json.RawMessage(sent), json.RawMessage(want))
	return p, errors.Join(argsErr, answerErr, err)
}
