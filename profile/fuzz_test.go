package profile_test

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/templates"
)

// FuzzProfiles demands that any three files give either problems with places, or
// servers that render as Go.
func FuzzProfiles(f *testing.F) {
	registries, err := registry.ReadAll(os.DirFS(".."))
	require.NoError(f, err)
	f.Add(`{"mcp_a":{"base_profile":"mcp_outlook","include":{"read_only":true}},"mcp_b":{"source_profiles":["mcp_a","mcp_outlook"],"prefix":"auto"}}`,
		`{"tools":[{"name":"x","mcp_service":"query_filter","properties":{"a":{"targetParam":"filter.from","default":"a@b.c"},"top":{"maximum":60,"enum":[50]}}}]}`,
		`{"tools":{"query_filter":{"filter.unread":{"value":true},"user_email":{"env":"A"}},"x":{"user_email":{"exposed":true}}}}`)
	f.Add(`{"types":{"a":null},"mcp_outlook":{"title":"\u0000","port":1}} //`,
		`{"tools":[null,{"name":"send_mail","properties":{"to":{"enabled":false,"default":["`+"`"+`"]},"body":{"required":false}}}]}`, `[]`)
	f.Add(`{"result_budget":"1.5 kB","mcp_a":{"base_profile":"mcp_outlook","result_budget":"none"}}`,
		`{"tools":[{"name":"query_filter","result":{"fields":["id","to"],"omit":["body"]}}]}`, `{"tools":{"*":{"user_email":{"header":"X-A","secret":false}}}}`)
	f.Fuzz(func(t *testing.T, config, tools, args string) {
		var problems diag.List
		set, err := profilefile.Load(fstest.MapFS{
			profilefile.ConfigPath:                                  {Data: []byte(config)},
			"mcp_editor/mcp_outlook/tool_definition_templates.json": {Data: []byte(tools)},
			"mcp_editor/mcp_outlook/tool_internal_args.json":        {Data: []byte(args)},
		})
		problems.Merge(err)
		var servers []*profile.Server
		if set != nil {
			servers, err = profile.Resolve(set, registries, "github.com/mcpgraft/mcpgraft")
			problems.Merge(err)
		}
		for _, problem := range problems {
			require.NotEmpty(t, problem.Position.File, problem.Message)
		}
		for _, server := range servers {
			if server.Key == "mcp_outlook" && len(problems) == 0 {
				_, err := templates.Render(server)
				require.NoError(t, err)
			}
		}
	})
}
