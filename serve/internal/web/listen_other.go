//go:build !linux

package web

import "net"

// closeWithoutResets cannot spare a connection that is made in the instant
// before the port closes: only Linux has a way to.
func closeWithoutResets(listener *net.TCPListener) { _ = listener.Close() }
