package scanner

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/mcpgraft/mcpgraft/internal/diag"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
	"github.com/mcpgraft/mcpgraft/scanner/internal/shapes"
)

// An instance is what is known of how a value that the server holds is built.
type instance struct {
	registry.Instance
	id string
	// class is its type, less a pointer.
	class types.Type
	// marked and directive are set if //mcp:instance marks the constructor.
	marked    *declaration
	directive *directive.Directive
	// key is the property that the methods of a keyed class gain.
	key registry.Param

	// at is the place of that directive, else of its first annotated method.
	at diag.Position
	// isReceiver is set if a method of it is annotated.
	isReceiver bool
	// isLinked is set once its source is known, and with it needs and isPerCaller.
	isLinked    bool
	needs       []*instance
	isPerCaller bool
	used        bool
}

// isDeclared reports whether the source speaks of it. Only such an instance may
// be left to the user, meet an interface, or lend its fields.
func (in *instance) isDeclared() bool {
	return in.isReceiver || in.marked != nil
}

func (in *instance) String() string {
	return in.Type.String()
}

// instanceOf returns the record of a type or of what it points to, or nil if
// generated code could not name it.
func (s *scan) instanceOf(t types.Type) *instance {
	class := gotypes.Deref(t)
	id := types.TypeString(class, nil)
	if s.instances[id] == nil {
		if t = class; !types.IsInterface(class) {
			t = types.NewPointer(class)
		}
		goType, err := shapes.GoType(t)
		if err != nil {
			return nil
		}
		s.instances[id] = &instance{Instance: registry.Instance{Type: goType}, id: id, class: class}
	}
	return s.instances[id]
}

// addInstances works out where each declared instance comes from. It comes before
// any method is described, as a key becomes a property of its class's tools.
func (s *scan) addInstances(annotated []*annotatedPackage) {
	for _, pkg := range annotated {
		for _, f := range pkg.declarations {
			if d := f.directives[directive.Instance]; d != nil {
				s.addConstructor(f, d)
			}
		}
	}
	for _, pkg := range annotated {
		for _, f := range pkg.declarations {
			if f.class == nil || f.check() != nil {
				continue
			}
			if in := s.instanceOf(f.class); in != nil {
				if !in.isDeclared() {
					s.declared = append(s.declared, in)
				}
				in.isReceiver, in.at = true, cmp.Or(in.at, f.at)
			}
		}
	}
	for _, in := range s.declared {
		s.linkDeclared(in)
	}
}

// useClass records in a server that it needs the receiver of f, and returns how
// that is built. It returns nil for a plain function.
func (s *scan) useClass(target *server, f *declaration) *instance {
	if f.class == nil {
		return nil
	}
	in := s.instanceOf(f.class)
	s.use(target, in)
	return in
}

// use records in a server that it needs an instance, and all that that needs.
func (s *scan) use(target *server, in *instance) {
	if in == nil || target.Instances[in.id] != nil {
		return
	}
	in.used, target.Instances[in.id] = true, &in.Instance
	for i := range in.Params {
		target.Types.Collect(s.inputs.Types, &in.Params[i].Shape)
	}
	for _, needed := range in.needs {
		s.use(target, needed)
	}
}

// dependsOn reports whether in is built or taken from other, at any remove.
func (in *instance) dependsOn(other *instance) bool {
	return slices.ContainsFunc(in.needs, func(needed *instance) bool { return needed == other || needed.dependsOn(other) })
}

func (s *scan) reportUnusedConstructors() {
	for _, in := range s.declared {
		if in.marked != nil && !in.used {
			s.problems.Addf(in.directive.Position, "%s builds %s, which has no annotated method, and which nothing takes", in.marked.Name(), in.Class())
		}
	}
}
