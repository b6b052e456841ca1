//go:build unix

// Package aside keeps standard output from the start of the process until the
// server takes it. It must import nothing but syscall, to start before os.
package aside

import "syscall"

// Stdout is the real standard output if it has been set aside, else zero.
var Stdout int

// SetStdout sets standard output aside, and puts standard error in its place.
func SetStdout() {
	moved, err := syscall.Dup(syscall.Stdout)
	if err != nil {
		return
	}
	syscall.CloseOnExec(moved)
	Stdout = moved
	// Dup takes the lowest free descriptor. Dup2 is not on every platform.
	_ = syscall.Close(syscall.Stdout)
	_, _ = syscall.Dup(syscall.Stderr)
}
