package editor_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCombiningLeavesEachChangeOnItsTool(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.write(templatesFile, `{
  "tools": [
    {
      "name": "find_orders",
      "title": "T",
      "enabled": false
    }
  ]
}
`)
	c.write(internalFile, `{"tools": {}}`)
	c.tool("mcp_orders", "find_orders").edit(fields{"enabled": "true", "source:region": "value", "value:region": "eu"})
	c.replace(templatesFile, "    }\n", `    },
    // Not for models.
    {
      "name": "cancel_order",
      "enabled": false
    },
    { "name": "track_here", "mcp_service": "track_parcel" }
`)
	c.write(internalFile, `{"tools": {"track_here": {"api_key": {"env": "KEY"}}}}`)
	c.get("view=review").press("combine", nil)
	c.save()

	assert.Equal(t, `{
  "tools": [
    {
      "name": "find_orders",
      "title": "T"
    },
    // Not for models.
    {
      "name": "cancel_order",
      "enabled": false
    },
    { "name": "track_here", "mcp_service": "track_parcel" }
  ]
}
`, c.read(templatesFile))
	assert.JSONEq(t, `{"tools": {"track_here": {"api_key": {"env": "KEY"}}, "find_orders": {"region": {"value": "eu"}}}}`, c.read(internalFile))
}

func TestUsingTheDisksVersionDropsAllOfARename(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.write(templatesFile, `{"tools": [{"name": "search", "mcp_service": "find_orders", "title": "Old"}]}`)
	c.write(internalFile, `{"tools": {"search": {"region": {"value": "eu"}}}}`)
	c.tool("mcp_orders", "search").edit(fields{"name": "look_up"})
	c.replace(templatesFile, "Old", "New")

	review := c.get("view=review")
	assert.Regexp(t, "one renamed search.*also drops your changes to "+internalFile, review.text("main"))
	assert.Contains(t, review.press("keep-disk", nil).text("notice"), internalFile+".editor-1")
	assert.Empty(t, c.editor.Unsaved())
	assert.Contains(t, c.read(internalFile+".editor-1"), "look_up")
	assert.Equal(t, "eu", c.tool("mcp_orders", "search").value("value:region"))
}

func TestUndoingASavedRenameByHandLosesNoBound(t *testing.T) {
	t.Parallel()
	c := newClient(t)
	c.write(templatesFile, `{"tools": [{"name": "find_orders", "properties": {"limit": {"maximum": 25}}}]}`)
	assert.Equal(t, "25", c.tool("mcp_orders", "find_orders").edit(fields{"name": "search"}).value("maximum:limit"))
	c.save()
	c.tool("mcp_orders", "search").press("reset", nil)
	assert.Equal(t, "25", c.tool("mcp_orders", "find_orders").edit(fields{"enabled": "true"}).value("maximum:limit"))
}
