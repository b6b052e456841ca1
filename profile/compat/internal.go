package compat

import (
	"bytes"
	"cmp"
	"reflect"

	"github.com/mcpgraft/mcpgraft/internal/dotted"
	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/registry"
)

// sources returns the names of one kind of source that a call cannot do without.
func sources(call profile.Call, name func(registry.Source) string) []string {
	var names []string
	for _, field := range call.Pins() {
		if !field.Internal.Optional && name(field.Internal.Source) != "" {
			names = append(names, name(field.Internal.Source))
		}
	}
	return names
}

// identities compares what a caller must bring beside arguments.
func (r reporter) identities(before, after profile.Call) {
	claim := func(s registry.Source) string { return s.Claim }
	r.needs("token claim", sources(before, claim), sources(after, claim))
	header := func(s registry.Source) string { return s.Header }
	r.needs("header", sources(before, header), sources(after, header))
}

// internals says that an internal argument changed, and never how.
func (r reporter) internals(before, after profile.Call) {
	fields := func(call profile.Call) (internal []*profile.Field) {
		for _, field := range call.Fields {
			if field.Internal != nil {
				internal = append(internal, &field)
			}
		}
		return internal
	}
	for _, p := range pairUp(fields(before), fields(after), func(f *profile.Field) string { return f.Path }) {
		switch path := dotted.Join(internalPath, cmp.Or(p.after, p.before).Path); {
		case p.before == nil:
			r.add(safe, path, "now set by the server")
		case p.after == nil:
			r.unpinned(path, p.before, after)
		case !bytes.Equal(p.before.Internal.Value, p.after.Internal.Value) || !reflect.DeepEqual(p.before.Internal.Source, p.after.Internal.Source):
			r.loosen(safe, path, "its value or source changed")
		}
	}
}

// unpinned reports an argument that is internal no more. If it has gone to callers,
// a call without it means something else, unless the old value is now its default.
func (r reporter) unpinned(path string, was *profile.Field, now profile.Call) {
	if argument := argumentFor(now, was.Path); argument == nil {
		r.loosen(safe, path, "no longer set by the server")
	} else {
		isSame := was.Internal.Value != nil && compact(was.Internal.Value) == compact(argument.Default)
		r.loosen(!isSame, path, "no longer set by the server, and callers can set it")
	}
}
