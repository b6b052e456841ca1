package web

import (
	"bytes"
	"net"
	"sync/atomic"
	"time"

	"github.com/mcpgraft/mcpgraft/serve/internal/memory"
)

// What net/http holds for a connection, with headers of the usual size, and
// for each line of them besides its text.
const (
	connectionBytes  = 32 << 10
	usualHeaderBytes = 12 << 10
	headerLineBytes  = 128
)

// A listener drops new connections while there is no memory for them.
type listener struct {
	*net.TCPListener
	budget *memory.Budget
}

func (l listener) Accept() (net.Conn, error) {
	for {
		accepted, err := l.AcceptTCP()
		if err != nil {
			return nil, err
		}
		c := &conn{TCPConn: accepted, claim: memory.Claim{Budget: l.budget}}
		if c.claim.Grow(connectionBytes) == nil {
			return c, nil
		}
		_ = c.Close()
	}
}

// A conn drops a client that stops reading, and claims memory for the headers
// that net/http parses before any handler can.
type conn struct {
	*net.TCPConn
	claim memory.Claim
	// active is set from the end of a request's headers to the end of its response.
	active      atomic.Bool
	headerBytes atomic.Int64
}

func (c *conn) Read(p []byte) (int, error) {
	n, err := c.TCPConn.Read(p)
	if !c.active.Load() {
		size := int(c.headerBytes.Add(int64(2*n + headerLineBytes*bytes.Count(p[:n], []byte("\n")))))
		if size > usualHeaderBytes && c.claim.Reach(connectionBytes+size) != nil {
			return 0, memory.ErrBusy
		}
	}
	return n, err
}

// rest follows a response.
func (c *conn) rest() {
	if size := int(c.headerBytes.Swap(0)); size > usualHeaderBytes {
		_ = c.claim.Grow(-size) // Giving back cannot fail.
	}
	c.active.Store(false)
}

func (c *conn) Write(p []byte) (int, error) {
	if err := c.SetWriteDeadline(time.Now().Add(stallTimeout)); err != nil {
		return 0, err
	}
	return c.TCPConn.Write(p)
}

func (c *conn) Close() error {
	c.claim.Release()
	return c.TCPConn.Close()
}
