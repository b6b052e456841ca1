package profilefile_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/mcpgraft/mcpgraft/profile/profilefile"
)

// A deniedFS refuses to open the names that isDenied picks.
type deniedFS struct {
	files    fs.FS
	isDenied func(name string) bool
}

func (d deniedFS) Open(name string) (fs.File, error) {
	if d.isDenied(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return d.files.Open(name)
}

func TestWhatCannotBeReadIsNotTakenForAbsent(t *testing.T) {
	const pins = "mcp_editor/mcp_shop/tool_internal_args.json"
	files := fstest.MapFS{profilefile.ConfigPath: {Data: []byte(`{}`)}, pins: {Data: []byte(`{}`)}}
	for way, isDenied := range map[string]func(string) bool{
		"the file":                       func(name string) bool { return name == pins },
		"the profile's folder":           func(name string) bool { return strings.HasPrefix(name, "mcp_editor/mcp_shop") },
		"the folder of all profiles":     func(name string) bool { return strings.HasPrefix(name, profilefile.Dir) },
		"only the list of their folders": func(name string) bool { return name == profilefile.Dir },
	} {
		set, err := profilefile.Load(deniedFS{files, isDenied})
		assert.ErrorContains(t, err, "permission denied", way)
		assert.Nil(t, set, way)
	}
}
