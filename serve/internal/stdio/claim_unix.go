//go:build unix

package stdio

import (
	"cmp"
	"errors"
	"os"

	"golang.org/x/sys/unix"

	"github.com/mcpgraft/mcpgraft/serve/internal/stdio/aside"
)

// claim moves a standard stream to a descriptor that children do not inherit,
// and points the old descriptor at substitute.
func claim(stream, substitute *os.File) (private *os.File, restore func() error, err error) {
	fd := int(stream.Fd())
	source := fd
	if fd == unix.Stdout {
		source = cmp.Or(aside.Stdout, fd)
	}
	moved, err := unix.FcntlInt(uintptr(source), unix.F_DUPFD_CLOEXEC, 3)
	if err != nil {
		return nil, nil, err
	}
	private = os.NewFile(uintptr(moved), stream.Name())
	if err := unix.Dup2(int(substitute.Fd()), fd); err != nil {
		return nil, nil, errors.Join(err, private.Close())
	}
	return private, func() error { return errors.Join(unix.Dup2(moved, fd), private.Close()) }, nil
}

// ReturnStdout undoes package earlystdout, for a command that does not [Claim].
func ReturnStdout() {
	if aside.Stdout != 0 {
		_ = unix.Dup2(aside.Stdout, unix.Stdout) // Both are open, so it cannot fail.
	}
}
