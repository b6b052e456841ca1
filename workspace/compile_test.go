package workspace

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

func TestCompileKeepsTheUsersLinkerFlags(t *testing.T) {
	w := &Workspace{Root: testmodule.New(t, "-- app/main.go --\npackage main\n\nvar version string\n\nfunc main() { print(version) }\n")}
	model, binary := &Model{Profiles: &profilefile.Set{Config: &profilefile.Config{}}}, filepath.Join(t.TempDir(), "app.exe")
	t.Setenv("GOFLAGS", "-ldflags=-X=main.version=7")
	require.NoError(t, w.Compile(t.Context(), model, &profile.Server{Main: "./app"}, binary))

	printed, err := exec.CommandContext(t.Context(), binary).CombinedOutput()
	require.NoError(t, err)
	assert.Equal(t, "7", string(printed))
}
