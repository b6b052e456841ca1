package profile

import (
	"slices"

	"github.com/mcpgraft/mcpgraft/profile/profilefile"
	"github.com/mcpgraft/mcpgraft/registry"
)

// pinFromDirectives gives a new item the pins of its //mcp:param, beneath any profile.
func (i *item) pinFromDirectives() {
	for _, pin := range i.method().Pins {
		i.edits.descend(pin.Path).setPin(profilefile.FromDirective(pin), 0)
	}
}

// need adds instances of a registry to a server, and all that they need in turn.
func (r *resolver) need(server *Server, source *registry.Registry, ids []string) {
	for _, id := range ids {
		instance, other := source.Instances[id], server.Instances[id]
		// If one source leaves the class to the user, so does the merge.
		if instance == nil || instance == other || other != nil && other.Supplied() {
			continue
		}
		server.Instances[id] = instance
		delete(server.Constructors, id)
		if instance.Pins != nil {
			server.Constructors[id] = r.constructorCall(source, instance)
		}
		r.need(server, source, instance.Needs())
	}
}

// constructorCall treats a constructor as a tool that no profile can edit.
func (r *resolver) constructorCall(source *registry.Registry, instance *registry.Instance) *Call {
	method := registry.Method{Implementation: *instance.Constructor, Params: instance.Params, Pins: instance.Pins, Result: registry.Result{Kind: registry.NoResult}}
	it := &item{tool: &registry.Service{Method: method}, registry: source, inputs: r.cache.schemasOf(source).inputs, edits: &Edit{}, at: instance.Constructor.Position}
	it.pinFromDirectives()
	call, err := it.call(Sending{})
	r.breaches.Merge(err)
	return &call
}

// instancePins returns the pins of the constructors that lead to some instances.
func (s *Server) instancePins(ids []string, seen map[string]bool) (pins []Field) {
	for _, id := range ids {
		if seen[id] || s.Instances[id] == nil {
			continue
		}
		if seen[id] = true; s.Constructors[id] != nil {
			pins = append(pins, s.Constructors[id].Pins()...)
		}
		pins = append(pins, s.instancePins(s.Instances[id].Needs(), seen)...)
	}
	return pins
}

// Pins returns each value that the server supplies for the call, or for its instances.
func (c *Call) Pins() []Field {
	own := slices.DeleteFunc(slices.Clone(c.Fields), func(field Field) bool { return field.Internal == nil })
	return append(own, c.InstancePins...)
}

// Pins returns each value that the server gives to a method or a constructor.
func (s *Server) Pins() (pins []Field) {
	for _, call := range s.Calls() {
		pins = append(pins, call.Pins()...)
	}
	for _, functions := range s.Functions {
		pins = append(pins, s.instancePins(functions.Implementation.Needs(), map[string]bool{})...)
	}
	return pins
}
