package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
)

// A dyingDisk ends its caller, as a kill would, once its steps are used up.
type dyingDisk struct {
	*os.Root
	steps int
}

func (d *dyingDisk) step() {
	if d.steps--; d.steps < 0 {
		runtime.Goexit()
	}
}

func (d *dyingDisk) WriteFile(name string, data []byte, mode fs.FileMode) (err error) {
	for _, size := range []int{0, len(data) / 2, len(data)} {
		d.step()
		err = d.Root.WriteFile(name, data[:size], mode)
	}
	return err
}

func (d *dyingDisk) Rename(from, to string) error {
	d.step()
	return d.Root.Rename(from, to)
}

func (d *dyingDisk) Remove(name string) error {
	d.step()
	return d.Root.Remove(name)
}

func filesOf(t *testing.T, w *Workspace) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(w.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(w.FS(), name)
		files[name] = string(content)
		return err
	}))
	return files
}

// The change alters one server, adds one and removes one. After the kill, the next
// run has either the same source or the earlier one again.
func TestARunKilledAtAnyStepIsMendedByTheNext(t *testing.T) {
	load := func(server string) *Model {
		w, err := Open(testmodule.New(t, "-- a/a.go --\npackage a\n//mcp:service description="+server+"\nfunc A() {}\n//mcp:service server_name="+server+"\nfunc B() {}\n"))
		require.NoError(t, err)
		model, err := w.Load(t.Context())
		require.NoError(t, err)
		return model
	}
	before, after := load("old"), load("fresh")
	w := &Workspace{Root: t.TempDir(), Package: testmodule.Path}
	root, err := os.OpenRoot(w.Root)
	require.NoError(t, err)
	defer root.Close()
	generate := func(model *Model) map[string]string {
		changes, err := w.Changes(model)
		require.NoError(t, err)
		require.NoError(t, w.Write(changes))
		return filesOf(t, w)
	}
	want := map[*Model]map[string]string{after: generate(after), before: generate(before)}
	changes, err := w.Changes(after)
	require.NoError(t, err)

	for _, next := range []*Model{after, before} {
		for steps, wasKilled := 0, true; wasKilled; steps++ {
			generate(before)
			dying, ended := &dyingDisk{root, steps}, make(chan struct{})
			go func() {
				defer close(ended)
				assert.NoError(t, write(dying, changes))
			}()
			<-ended
			wasKilled = dying.steps < 0
			require.True(t, wasKilled || steps > len(changes), "the disk missed some steps")

			for name, content := range filesOf(t, w) {
				if !strings.HasSuffix(name, stagedSuffix) && content != want[before][name] {
					require.Equal(t, want[after][name], content, "%s is half-written after step %d", name, steps)
				}
			}
			require.Equal(t, want[next], generate(next), "after step %d", steps)
		}
	}
}

func TestWritingKeepsLinksAndModes(t *testing.T) {
	w := &Workspace{Root: t.TempDir()}
	shared, outside := filepath.Join(w.Root, "shared.json"), filepath.Join(t.TempDir(), "outside.json")
	for link, target := range map[string]string{"in.json": shared, "out.json": outside} {
		require.NoError(t, os.WriteFile(target, []byte("old"), 0o600))
		require.NoError(t, os.Chmod(target, 0o666))
		require.NoError(t, os.Symlink(target, filepath.Join(w.Root, link)))
	}

	require.NoError(t, w.Write([]Change{{Path: "in.json", New: []byte("new")}}))
	require.ErrorContains(t, w.Write([]Change{{Path: "out.json", New: []byte("new")}}), "out.json is a link to")
	assert.Equal(t, map[string]string{"in.json": "new", "shared.json": "new", "out.json": "old"}, filesOf(t, w))
	info, err := os.Stat(shared)
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o666), info.Mode())
}
