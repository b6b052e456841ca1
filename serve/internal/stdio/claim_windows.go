package stdio

import (
	"os"

	"golang.org/x/sys/windows"

	"github.com/mcpgraft/mcpgraft/serve/internal/stdio/aside"
)

// claim takes a standard stream's handle and puts substitute's in its place.
// Windows cannot repoint a handle, so the File itself is overwritten: that
// also redirects code that saved os.Stdout earlier.
func claim(stream, substitute *os.File) (private *os.File, restore func() error, err error) {
	ReturnStdout()
	slot := uint32(windows.STD_OUTPUT_HANDLE)
	if stream == os.Stdin {
		slot = windows.STD_INPUT_HANDLE
	}
	handle, err := windows.GetStdHandle(slot)
	if err != nil {
		return nil, nil, err
	}
	if err := windows.SetStdHandle(slot, windows.Handle(substitute.Fd())); err != nil {
		return nil, nil, err
	}
	original := *stream
	*stream = *substitute
	return &original, func() error {
		*stream = original
		return windows.SetStdHandle(slot, handle)
	}, nil
}

// ReturnStdout undoes package earlystdout, for a command that does not [Claim].
func ReturnStdout() {
	if aside.Stdout != 0 {
		*os.Stdout, aside.Stdout = *os.NewFile(uintptr(aside.Stdout), os.Stdout.Name()), 0
	}
}
