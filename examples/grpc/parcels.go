// Package parcels makes tools of a running gRPC service, through its client.
package parcels

//go:generate go tool mcpgraft generate

import (
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/mcpgraft/mcpgraft/examples/grpc/parcelspb"
)

// Parcels is the service, each of whose methods becomes a tool.
//
//mcp:graft include=*
type Parcels = parcelspb.ParcelsClient

// Dial connects to the service. The server closes the connection when it stops.
//
//mcp:instance
//mcp:param target env=PARCELS_ADDR
func Dial(target string) (*grpc.ClientConn, error) {
	return grpc.NewClient(target, grpc.WithTransportCredentials(insecure.NewCredentials()))
}
