package testmodule

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Run runs a program in dir, with env added to the environment, and returns
// what it prints. If the program fails, so does the test.
func Run(t testing.TB, dir string, env []string, program string, args ...string) string {
	t.Helper()
	var log strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	command.Env, command.Stderr = append(command.Environ(), env...), &log
	output, err := command.Output()
	require.NoError(t, err, "%s\n%s\n%s", command, output, &log)
	return strings.TrimSpace(string(output))
}
