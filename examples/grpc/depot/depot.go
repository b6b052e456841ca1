// Package depot stands for a gRPC service that a team already runs. It knows nothing of MCP.
package depot

import (
	"context"
	"net"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/mcpgraft/mcpgraft/examples/grpc/parcelspb"
)

// Serve answers with sample data until ctx ends.
func Serve(ctx context.Context, listener net.Listener) error {
	server := grpc.NewServer()
	parcelspb.RegisterParcelsServer(server, &depot{parcels: []*parcelspb.Parcel{
		{Number: 9007199254740993, OrderId: "A-17", State: parcelspb.Parcel_IN_TRANSIT, LockerCode: "4821"},
		{Number: 1002, OrderId: "A-18", State: parcelspb.Parcel_IN_TRANSIT, LockerCode: "9310"},
	}})
	defer context.AfterFunc(ctx, server.Stop)()
	return server.Serve(listener)
}

type depot struct {
	parcelspb.UnimplementedParcelsServer
	mutex   sync.Mutex
	parcels []*parcelspb.Parcel
}

// find returns a copy of a parcel, once it has been changed.
func (d *depot) find(number int64, orderID string, change func(*parcelspb.Parcel)) (*parcelspb.Parcel, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, parcel := range d.parcels {
		if parcel.Number == number || parcel.OrderId == orderID {
			change(parcel)
			return proto.CloneOf(parcel), nil
		}
	}
	return nil, status.Error(codes.NotFound, "there is no such parcel")
}

func (d *depot) GetParcel(_ context.Context, in *parcelspb.GetParcelRequest) (*parcelspb.Parcel, error) {
	return d.find(in.GetNumber(), in.GetOrderId(), func(*parcelspb.Parcel) {})
}

func (d *depot) HoldParcel(_ context.Context, in *parcelspb.HoldParcelRequest) (*parcelspb.Parcel, error) {
	return d.find(in.GetNumber(), "", func(parcel *parcelspb.Parcel) { parcel.State = parcelspb.Parcel_HELD })
}

func (d *depot) ListScans(in *parcelspb.ListScansRequest, stream grpc.ServerStreamingServer[parcelspb.Scan]) error {
	if _, err := d.find(in.GetNumber(), "", func(*parcelspb.Parcel) {}); err != nil {
		return err
	}
	for day, place := range []string{"Busan", "Daejeon"} {
		scanned := time.Date(2026, time.March, 2+day, 9, 30, 0, 0, time.UTC)
		if err := stream.Send(&parcelspb.Scan{Place: place, Time: timestamppb.New(scanned)}); err != nil {
			return err
		}
	}
	return nil
}
