package scanner

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
	"github.com/mcpgraft/mcpgraft/scanner/internal/shapes"
	"github.com/mcpgraft/mcpgraft/scanner/internal/source"
)

const (
	defaultCacheSize = 5
	defaultCacheTTL  = "10m"
)

// An instance is what is known of how a class is built.
type instance struct {
	registry.Instance
	class *types.Named
	// marked and directive are set if //mcp:instance marks the constructor.
	marked    *declaration
	directive *directive.Directive
	// key is the property that the methods of a keyed class gain.
	key  registry.Param
	used bool
}

func (s *scan) addConstructors(pkg *annotatedPackage) {
	for _, f := range pkg.declarations {
		d := f.directives[directive.Instance]
		if d == nil {
			continue
		}
		class := builtClass(f.Signature())
		if class == nil || !class.Obj().Exported() || class.TypeArgs().Len() > 0 {
			s.problems.Addf(d.Position, "%s must return an exported class, with or without an error, to be its constructor", f.Name())
			continue
		}
		id := shapes.FullName(class.Obj())
		if other := s.instances[id]; other != nil {
			s.problems.Addf(d.Position, "%s already has the constructor %s, at %s", class.Obj().Name(), other.marked.Name(), other.directive.Position)
			continue
		}
		built := newInstance(class)
		built.marked, built.directive, built.Serial = f, d, d.Flag("serial")
		s.instances[id] = built
		switch {
		case d.Has("key"):
			s.makeKeyed(built, f, d)
		case d.Has("max") || d.Has("ttl"):
			s.problems.Addf(d.Position, "max and ttl bound a cache of keyed instances; add key=…, or remove them")
		case len(f.directives) == 1 && slices.ContainsFunc(f.params, func(param *directive.Directive) bool { return !param.Flag("omit") }):
			s.problems.Addf(d.Position, "no caller gives the parameters of %s, so //mcp:param would do nothing; add key=…, or remove it", f.Name())
		default:
			s.construct(built, f)
		}
	}
}

func newInstance(class *types.Named) *instance {
	var t types.Type = class
	if !types.IsInterface(class) {
		t = types.NewPointer(class)
	}
	goType, _ := shapes.GoType(t) // the class is exported and not generic
	return &instance{Instance: registry.Instance{Type: goType}, class: class}
}

// builtClass returns the class that a signature returns, or nil.
func builtClass(signature *types.Signature) *types.Named {
	results, _ := splitError(signature)
	if len(results) != 1 {
		return nil
	}
	class, _ := shapes.Deref(results[0]).(*types.Named)
	return class
}

// construct makes f the constructor if it needs nothing from the user.
func (s *scan) construct(built *instance, f *declaration) {
	if arguments := leadingContext(f.Signature()); f.class() == nil && len(arguments) == f.arity() {
		s.setConstructor(built, f, arguments)
	}
}

func (s *scan) setConstructor(built *instance, f *declaration, arguments []registry.Argument) {
	built.Constructor = new(s.implementation(f))
	built.Constructor.Arguments = arguments
	built.ByValue = built.Type.Kind == registry.Pointer && !shapes.IsPointer(f.Signature().Results().At(0).Type())
}

func (s *scan) makeKeyed(built *instance, f *declaration, d *directive.Directive) {
	before := len(s.problems)
	arguments, params := s.parameters(f, d)
	if len(s.problems) > before {
		return
	}
	last := f.arity() - 1
	if len(params) != 1 || last != len(leadingContext(f.Signature())) || arguments[last].Role != registry.RoleValue ||
		!isKey(f.Signature().Params().At(last).Type(), params[0].Shape) {
		s.problems.Addf(d.At("key"), "%s must take one string or integer, the key, after an optional context", f.Name())
		return
	}
	if key := f.Signature().Params().At(last).Type(); !equalWhenAlike(key) && types.Unalias(key).String() != "time.Time" {
		s.problems.Addf(d.At("key"), "%s holds a pointer, so two equal keys could get an instance each; have %s take a string and parse it",
			types.TypeString(key, (*types.Package).Name), f.Name())
	}
	if err := registry.CheckPropertyName(d.Text("key")); err != nil {
		s.problems.Addf(d.At("key"), "%v", err)
	}
	if d.Has("max") && d.Int("max") < 1 {
		s.problems.Addf(d.At("max"), "max must be at least 1")
	}
	s.setConstructor(built, f, arguments)
	built.Cache = &registry.Cache{Key: d.Text("key"), Max: cmp.Or(d.Int("max"), defaultCacheSize), TTL: cmp.Or(d.Text("ttl"), defaultCacheTTL)}
	built.key = params[0]
	built.key.Name, built.key.SelectsInstance = d.Text("key"), true
}

func isKey(t types.Type, shape registry.Shape) bool {
	return types.Comparable(t) && !shape.Nullable && (shape.Type == registry.TypeString || shape.Type == registry.TypeInteger)
}

// equalWhenAlike reports whether two values that were decoded from the same text
// are ==. A time.Time is not, but the runtime makes it so.
func equalWhenAlike(t types.Type) bool {
	if named, isNamed := types.Unalias(t).(*types.Named); isNamed && shapes.FullName(named.Obj()) == "unique.Handle" {
		return true
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return true
	case *types.Array:
		return equalWhenAlike(t.Elem())
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return !equalWhenAlike(field.Type()) })
	}
	return false
}

// useClass records in a server that it needs the receiver of f, and returns how
// that is built. It returns nil for a plain function.
func (s *scan) useClass(target *server, f *declaration) *instance {
	class := f.class()
	if class == nil {
		return nil
	}
	id := shapes.FullName(class.Obj())
	if s.instances[id] == nil {
		s.instances[id] = s.byConvention(class)
	}
	built := s.instances[id]
	if target.Instances[id] == nil {
		built.used, target.Instances[id] = true, &built.Instance
		if built.Cache != nil {
			if parent := s.useClass(target, built.marked); parent != nil && parent.Cache != nil {
				s.problems.Addf(built.directive.Position, "%s is a method of a keyed class; a keyed constructor belongs to a plain class, or is a function", built.marked.Name())
			}
		}
	}
	return built
}

// byConvention looks for New<Class> or New in the class's package.
func (s *scan) byConvention(class *types.Named) *instance {
	built := newInstance(class)
	if types.IsInterface(class) {
		return built
	}
	for _, name := range []string{"New" + class.Obj().Name(), "New"} {
		constructor := source.LookupFunc(class.Obj().Pkg(), "", name)
		if constructor != nil && constructor.Signature().TypeParams().Len() == 0 && builtClass(constructor.Signature()) == class {
			s.construct(built, s.declare(constructor))
			return built
		}
	}
	structure, isStruct := class.Underlying().(*types.Struct)
	built.Empty = isStruct && structure.NumFields() == 0
	return built
}

func (s *scan) reportUnusedConstructors() {
	for _, built := range s.instances {
		if !built.used {
			s.problems.Addf(built.directive.Position, "%s builds %s, which has no annotated method", built.marked.Name(), built.Class())
		}
	}
}
