package editor_test

import (
	"path/filepath"
	"testing"

	"github.com/mcpgraft/mcpgraft/internal/testmodule"
)

const (
	configFile    = "mcp_editor/editor_config.json"
	templatesFile = "mcp_editor/mcp_orders/tool_definition_templates.json"
	internalFile  = "mcp_editor/mcp_orders/tool_internal_args.json"
)

// A shop is a user's module, made from testdata.
type shop struct {
	t    *testing.T
	root string
}

func newShop(t *testing.T) shop {
	return shop{t, testmodule.New(t, testmodule.Read(t, "testdata/shop.txtar"))}
}

func (s shop) path(name string) string    { return filepath.Join(s.root, name) }
func (s shop) read(name string) string    { return testmodule.Read(s.t, s.path(name)) }
func (s shop) write(name, content string) { testmodule.Write(s.t, s.path(name), content) }

func (s shop) replace(name, old, replacement string) {
	testmodule.Replace(s.t, s.path(name), old, replacement)
}
