package web

import (
	"net"
	"time"

	"golang.org/x/sys/unix"
)

// dropSYN is a socket filter that passes every TCP segment but one that opens a connection.
var dropSYN = []unix.SockFilter{
	{Code: unix.BPF_LD | unix.BPF_B | unix.BPF_ABS, K: 13}, // the flags
	{Code: unix.BPF_JMP | unix.BPF_JSET | unix.BPF_K, K: 0x02, Jf: 1},
	{Code: unix.BPF_RET | unix.BPF_K, K: 0},
	{Code: unix.BPF_RET | unix.BPF_K, K: ^uint32(0)},
}

// handshakeTime lets connections that have begun reach the queue.
const handshakeTime = 50 * time.Millisecond

// closeWithoutResets lets the queue of connections empty first. Closing resets
// those that are in it, whose clients may have sent their requests. A client
// that is ignored meanwhile tries again a second later, and is refused.
func closeWithoutResets(listener *net.TCPListener) {
	defer listener.Close()
	raw, err := listener.SyscallConn()
	if err != nil {
		return
	}
	_ = raw.Control(func(fd uintptr) {
		filter := unix.SockFprog{Len: uint16(len(dropSYN)), Filter: &dropSYN[0]}
		if unix.SetsockoptSockFprog(int(fd), unix.SOL_SOCKET, unix.SO_ATTACH_FILTER, &filter) != nil {
			return
		}
		for range linger / handshakeTime {
			time.Sleep(handshakeTime)
			if queued, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0); queued == 0 {
				return
			}
		}
	})
}
