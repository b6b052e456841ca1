package compat_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/compat"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
)

func TestAChangeReachesEachToolThatSharesItsType(t *testing.T) {
	object := func(names ...string) *registry.Shape {
		s := &registry.Shape{Type: registry.TypeObject}
		for _, name := range names {
			s.Properties = append(s.Properties, registry.Property{Name: name, Shape: registry.Shape{Type: registry.TypeObject, Ref: name}})
		}
		return s
	}
	// The member is met first while its team is still taken to be unchanged.
	serverWith := func(leaf *registry.Shape) []*profile.Server {
		types := registry.Types{"team": object("member", "leaf"), "member": object("team"), "leaf": leaf, "other": object("other")}
		server := &profile.Server{Key: "mcp_s", Profile: &profilefile.Profile{}}
		for i, ref := range []string{"team", "member", "other"} {
			tool := &profile.Tool{Name: string(rune('a' + i)), Source: &registry.Service{}}
			tool.Method, tool.Input, tool.Types = &tool.Source.Method, *object(ref), types
			tool.InputSchema = types.Inputs().Schema(tool.Input)
			server.Tools = append(server.Tools, tool)
		}
		return []*profile.Server{server}
	}
	assert.Empty(t, compat.Compare(serverWith(object("other")), serverWith(object("other"))))
	assert.Equal(t, "BREAKS input.team.leaf.other: removed\nBREAKS input.member.team.leaf.other: removed",
		summarize(compat.Compare(serverWith(object("other")), serverWith(object()))))
}
