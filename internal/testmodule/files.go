package testmodule

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Read returns the text of a file.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// Write renames a file into place, so that a program that polls never sees half of it.
func Write(t testing.TB, path, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path+"~", []byte(content), 0o666))
	require.NoError(t, os.Rename(path+"~", path))
}

// Replace changes the first old in a file, which must have one.
func Replace(t testing.TB, path, old, replacement string) {
	t.Helper()
	content := Read(t, path)
	require.Contains(t, content, old)
	Write(t, path, strings.Replace(content, old, replacement, 1))
}
