package aside

import "syscall"

// Stdout is the real standard output if it has been set aside, else zero.
var Stdout syscall.Handle

// SetStdout sets standard output aside. Package os then opens a copy of standard
// error in its place.
func SetStdout() {
	process, _ := syscall.GetCurrentProcess()
	var substitute syscall.Handle
	if syscall.DuplicateHandle(process, syscall.Stderr, process, &substitute, 0, false, syscall.DUPLICATE_SAME_ACCESS) == nil {
		Stdout, syscall.Stdout = syscall.Stdout, substitute
	}
}
