package compat_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/mcpgraft/mcpgraft/internal/selector"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/compat"
	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
)

func TestServerAndToolSettings(t *testing.T) {
	type edit func(*profile.Server, *registry.Metadata)
	functions := func(name string, steps ...profile.FunctionStep) edit {
		return func(s *profile.Server, _ *registry.Metadata) {
			s.Functions = []profile.Functions{{Implementation: &registry.Implementation{Package: "p", GoName: name}, Steps: steps}}
		}
	}
	internal := func(source profilefile.InternalArg) edit {
		return func(s *profile.Server, _ *registry.Metadata) {
			s.Tools[0].Fields = []profile.Field{{Path: "tenant", Internal: &source}}
		}
	}
	none := func(*profile.Server, *registry.Metadata) {}
	// Each change is made, and then undone.
	for _, test := range []struct {
		from, to     edit
		made, undone string
	}{
		{none, func(_ *profile.Server, m *registry.Metadata) { m.ReadOnly = true }, "safe : now read-only", "BREAKS : no longer read-only"},
		{none, func(_ *profile.Server, m *registry.Metadata) { m.Additive = true }, "safe : now additive", "BREAKS : no longer additive"},
		{none, func(_ *profile.Server, m *registry.Metadata) { m.ClosedWorld = true }, "safe : now closed-world", "BREAKS : no longer closed-world"},
		{none, func(_ *profile.Server, m *registry.Metadata) { m.Destructive = true }, "BREAKS : now destructive", "safe : no longer destructive"},
		{none, func(_ *profile.Server, m *registry.Metadata) { m.Idempotent = true }, "safe : now idempotent", "BREAKS : no longer idempotent"},
		{none, func(_ *profile.Server, m *registry.Metadata) { m.Scopes = []string{"a"} }, `BREAKS : now needs the scope "a"`, `safe : no longer needs the scope "a"`},
		{none, func(_ *profile.Server, m *registry.Metadata) { m.Timeout = "5s" }, "BREAKS : timeout changed from none to 5s", "safe : timeout changed from 5s to none"},
		{none, func(s *profile.Server, _ *registry.Metadata) { s.Profile.Port = 80 }, "safe : port changed from none to 80", "BREAKS : port changed from 80 to none"},
		{none, func(s *profile.Server, _ *registry.Metadata) { s.IgnoredArguments = []string{"k"} }, `safe : now ignores the argument "k"`, `BREAKS : no longer ignores the argument "k"`},
		{none, func(s *profile.Server, _ *registry.Metadata) { s.Tools = nil }, "BREAKS : removed", "safe : added"},

		{internal(profilefile.InternalArg{Value: []byte(`"acme"`)}), internal(profilefile.InternalArg{Value: []byte(`"other"`)}),
			"safe internal.tenant: its value or source changed", "safe internal.tenant: its value or source changed"},
		{none, internal(profilefile.InternalArg{Source: registry.Source{Env: "T"}}),
			"BREAKS : now needs the environment variable \"T\"\nsafe internal.tenant: now set by the server",
			"safe : no longer needs the environment variable \"T\"\nsafe internal.tenant: no longer set by the server"},
		{none, internal(profilefile.InternalArg{Source: registry.Source{Claim: "org"}}),
			"BREAKS : now needs the token claim \"org\"\nsafe internal.tenant: now set by the server",
			"safe : no longer needs the token claim \"org\"\nsafe internal.tenant: no longer set by the server"},

		{none, functions("F"), "safe : added", "BREAKS : removed"},
		{functions("F"), functions("G"), "safe : its tools now come from p.G", "safe : its tools now come from p.F"},
		{functions("F"), functions("F", profile.FunctionStep{Prefix: "a_"}),
			`BREAKS : the prefix of its tools changed from "" to "a_"`, `BREAKS : the prefix of its tools changed from "a_" to ""`},
		{functions("F"), functions("F", profile.FunctionStep{Exclude: &selector.Selector{Tags: []string{"admin"}}}),
			"BREAKS : a new filter may leave out some of its tools", "safe : a filter on its tools was removed"},
	} {
		version := func(change edit) []*profile.Server {
			servers := serverOf(t, "input", text, "")
			change(servers[0], &servers[0].Tools[0].Source.Metadata)
			return servers
		}
		assert.Equal(t, test.made, summarize(compat.Compare(version(test.from), version(test.to))))
		assert.Equal(t, test.undone, summarize(compat.Compare(version(test.to), version(test.from))))
		assert.Empty(t, compat.Compare(version(test.to), version(test.to)))
	}
}
