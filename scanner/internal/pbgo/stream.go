package pbgo

import (
	"go/types"
	"slices"

	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
)

// A Stream says which way the messages of a stream of gRPC or Connect go, for the code that holds it.
type Stream int

// The kinds of stream.
const (
	NoStream Stream = iota
	// Received is a server stream at its client.
	Received
	// Sent is any other: one on which this end may send, or a server's end.
	Sent
)

var connectSent = []string{
	"ClientStreamForClient", "ClientStreamForClientSimple", "BidiStreamForClient", "BidiStreamForClientSimple",
	"ServerStream", "ClientStream", "BidiStream",
}

// StreamOf tells gRPC's streams by their methods, as older generated code declares one interface for each.
func StreamOf(t types.Type) Stream {
	switch {
	case IsConnect(t, "ServerStreamForClient"):
		return Received
	case slices.ContainsFunc(connectSent, func(name string) bool { return IsConnect(t, name) }):
		return Sent
	case !types.IsInterface(t) || gotypes.Method(t, "RecvMsg") == nil:
		return NoStream
	case gotypes.Method(t, "Recv") != nil && gotypes.Method(t, "Send") == nil && gotypes.Method(t, "SendAndClose") == nil:
		return Received
	}
	return Sent
}

// ItemOf returns the pointer type of the messages of a [Received] stream.
func ItemOf(stream types.Type) types.Type {
	if IsConnect(stream, "ServerStreamForClient") {
		return types.NewPointer(gotypes.NamedIn(stream).TypeArgs().At(0))
	}
	return gotypes.Method(stream, "Recv").Signature().Results().At(0).Type()
}
