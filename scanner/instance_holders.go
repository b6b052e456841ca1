package scanner

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
)

// maxHolderDepth reaches a service such as client.Beta.Threads.Runs.Steps.
const maxHolderDepth = 4

// A place is a declared instance, or an exported field within one.
type place struct {
	holder *instance
	fields []string
	t      types.Type
}

func (p place) String() string {
	return strings.Join(append([]string{p.holder.Class().String()}, p.fields...), ".")
}

// linkField takes an instance from the one least deep field of its type, if any.
func (s *scan) linkField(in *instance) error {
	if _, isStruct := in.class.Underlying().(*types.Struct); !isStruct && !types.IsInterface(in.class) {
		return nil
	}
	level := make([]place, len(s.declared))
	for i, holder := range s.declared {
		level[i] = place{holder: holder, t: holder.class}
	}
	for range maxHolderDepth {
		level = fieldsWithin(level)
		found := s.usable(in, slices.DeleteFunc(slices.Clone(level), func(p place) bool { return types.TypeString(gotypes.Deref(p.t), nil) != in.id }))
		if len(found) > 0 {
			return s.takeFrom(in, found)
		}
	}
	return nil
}

// fieldsWithin returns the exported fields of places. It stays within the package
// of each holder, and so out of what a client only uses, such as its http.Client.
func fieldsWithin(places []place) (fields []place) {
	for _, p := range places {
		class, isNamed := gotypes.Deref(p.t).(*types.Named)
		root, _ := p.holder.class.(*types.Named)
		structure, isStruct := gotypes.Deref(p.t).Underlying().(*types.Struct)
		if !isNamed || !isStruct || root == nil || class.Obj().Pkg() != root.Obj().Pkg() {
			continue
		}
		for field := range structure.Fields() {
			if field.Exported() {
				fields = append(fields, place{p.holder, append(slices.Clone(p.fields), field.Name()), field.Type()})
			}
		}
	}
	return fields
}

// usable returns the places that exist before in does, and once for all calls or
// for each caller.
func (s *scan) usable(in *instance, places []place) []place {
	return slices.DeleteFunc(places, func(p place) bool {
		// What a supplied class takes is not to be had from another that the user supplies.
		return s.link(p.holder) != nil || p.holder.IsKeyed() || p.fields != nil && p.holder.Supplied() && !in.isReceiver
	})
}

// takeFrom makes a place the source of an instance, if just one was found.
func (s *scan) takeFrom(in *instance, found []place) error {
	if err := (ambiguousError{in, found}); len(found) > 1 && !err.leavesToUser(in) {
		return err
	}
	if len(found) != 1 {
		return nil
	}
	p := found[0]
	in.Holder, in.needs = &registry.Holder{ID: p.holder.id, Fields: p.fields}, []*instance{p.holder}
	in.ByValue = !types.IsInterface(in.class) && !gotypes.IsPointer(p.t)
	return nil
}

// An ambiguousError has the places that an instance could each come from.
type ambiguousError struct {
	wanted *instance
	places []place
}

func (e ambiguousError) Error() string {
	names := make([]string, len(e.places))
	for i, p := range e.places {
		names[i] = p.String()
	}
	return fmt.Sprintf("it could be %s; put //mcp:instance above a function that takes what it needs and returns the right %s", strings.Join(names, " or "), e.wanted)
}

// leavesToUser reports whether a class that meets the ambiguity is simply supplied:
// no directive has asked for any of the places to be built.
func (e ambiguousError) leavesToUser(in *instance) bool {
	return in.isReceiver && !slices.ContainsFunc(e.places, func(p place) bool { return p.holder.marked != nil })
}

// implementers returns the declared instances that meet an interface with methods.
func (s *scan) implementers(in *instance) []place {
	methods, isInterface := in.class.Underlying().(*types.Interface)
	if !isInterface || methods.Empty() {
		return nil
	}
	var found []place
	for _, candidate := range s.declared {
		if t := candidate.class; candidate != in && (types.Implements(t, methods) || types.Implements(types.NewPointer(t), methods)) {
			found = append(found, place{holder: candidate, t: t})
		}
	}
	// An interface that stands for another instance is not a second one.
	return slices.DeleteFunc(s.usable(in, found), func(p place) bool { return p.holder.Holder != nil && p.holder.Holder.Fields == nil })
}
