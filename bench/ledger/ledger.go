// Package ledger serves sample entries as protobuf messages.
//
//mcp:server name=ledger
package ledger

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/mcpgraft/mcpgraft/bench/desk"
	"github.com/mcpgraft/mcpgraft/bench/ledger/ledgerpb"
)

// A Ledger does next to no work for a call, as the desk does.
type Ledger struct{ entries []*ledgerpb.Entry }

// New makes the sample data from the seed in the environment.
func New() (*Ledger, error) {
	seed, err := strconv.ParseUint(os.Getenv(desk.SeedVariable), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", desk.SeedVariable, err)
	}
	l, r := new(Ledger), rand.New(rand.NewPCG(seed, 2))
	for range desk.Size {
		l.entries = append(l.entries, &ledgerpb.Entry{
			Id:           r.Int64N(1e12),
			CustomerName: fmt.Sprint("Customer ", r.IntN(1e6)),
			State:        ledgerpb.Entry_State(r.IntN(3)),
			Total:        float64(r.IntN(1e6)) / 100,
			IsGift:       r.IntN(4) == 0,
			Tags:         []string{"priority", "export", "repeat"}[r.IntN(4):],
			CreateTime:   &timestamppb.Timestamp{Seconds: 1.7e9 + r.Int64N(1e8)},
		})
	}
	return l, nil
}

// ListEntries returns a range of the entries.
//
//mcp:service read_only
func (l *Ledger) ListEntries(_ context.Context, r *ledgerpb.Range) (*ledgerpb.Entries, error) {
	if r.Offset < 0 || r.Count < 0 || r.Count > desk.Size-r.Offset {
		return nil, fmt.Errorf("there are only %d entries", desk.Size)
	}
	return &ledgerpb.Entries{Entries: l.entries[r.Offset : r.Offset+r.Count]}, nil
}

// ImportEntries takes entries in.
//
//mcp:service
func (l *Ledger) ImportEntries(_ context.Context, in *ledgerpb.Entries) (*ledgerpb.Receipt, error) {
	receipt := &ledgerpb.Receipt{Count: int32(len(in.Entries))}
	for _, e := range in.Entries {
		receipt.Checksum = 31*receipt.Checksum + uint32(e.Id+e.CreateTime.GetSeconds()+int64(e.Total*100)) + uint32(len(e.CustomerName)+len(e.Tags)+int(e.State))
	}
	return receipt, nil
}
