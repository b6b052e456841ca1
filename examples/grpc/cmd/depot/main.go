// Command depot runs the sample gRPC service at $PARCELS_ADDR.
package main

import (
	"cmp"
	"context"
	"log"
	"net"
	"os"

	"github.com/mcpgraft/mcpgraft/examples/grpc/depot"
)

func main() {
	listener, err := net.Listen("tcp", cmp.Or(os.Getenv("PARCELS_ADDR"), "127.0.0.1:50051"))
	if err == nil {
		err = depot.Serve(context.Background(), listener)
	}
	log.Fatal(err)
}
