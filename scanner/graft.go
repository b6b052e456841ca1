package scanner

import (
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/internal/credential"
	"github.com/mcpgraft/mcpgraft/internal/suggest"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
	"github.com/mcpgraft/mcpgraft/scanner/internal/shapes"
)

// effects are the keys of a graft that list methods, and flags of a tool.
var effects = []string{"read_only", "destructive", "additive", "idempotent"}

// A tool has at most one of exclusiveEffects.
var exclusiveEffects = effects[:3]

// declareGraft returns a declaration for each method of a type that d selects.
func (s *scan) declareGraft(object *types.TypeName, d *directive.Directive) []*declaration {
	class, methods := s.graftedMethods(object, d)
	if class == nil {
		return nil
	}
	if !d.Has("include") {
		s.problems.Addf(d.Position, "%s needs include, which lists methods: write include=Get,List* for some, or include=* for all", d)
		return nil
	}
	if err := shapes.CheckJSONType(d.Text("any")); err != nil {
		s.problems.Addf(d.At("any"), "%v", err)
		return nil
	}
	s.checkPatterns(d, methods, "method of "+gotypes.Display(class), "include", "exclude")
	methods = slices.DeleteFunc(methods, func(method *types.Func) bool {
		// An iterator would be a way around the exclusion of its method.
		isTwinExcluded := matches(d.List("exclude"), strings.TrimSuffix(method.Name(), "Iter")) && !slices.Contains(d.List("include"), method.Name())
		return !matches(d.List("include"), method.Name()) || matches(d.List("exclude"), method.Name()) || isTwinExcluded
	})
	s.checkPatterns(d, methods, "included method", effects...)

	declarations := make([]*declaration, len(methods))
	for i, method := range methods {
		f := s.declareElsewhere(method, class, d.Position, toolOf(d, method.Name()))
		f.graft, f.anyType = d, d.Text("any")
		if f.isWildcard = !slices.Contains(d.List("include"), method.Name()); f.isWildcard {
			f.skip = s.whyUnwanted(method, class, methods)
		}
		declarations[i] = f
	}
	return declarations
}

// graftedMethods returns the class that a type stands for, and its exported
// methods in order of name. It returns nil if there are none to serve.
func (s *scan) graftedMethods(object *types.TypeName, d *directive.Directive) (*types.Named, []*types.Func) {
	class, isNamed := gotypes.Deref(object.Type()).(*types.Named)
	if !isNamed || class.TypeParams().Len() > 0 {
		s.problems.Addf(d.Position, "%s needs a named type with no type parameters; for a generic one, graft an interface that lists its methods", d)
		return nil, nil
	}
	var receiver types.Type = class
	if !types.IsInterface(class) {
		receiver = types.NewPointer(class)
	}
	var methods []*types.Func
	for selection := range types.NewMethodSet(receiver).Methods() {
		if selection.Obj().Exported() {
			methods = append(methods, selection.Obj().(*types.Func))
		}
	}
	if len(methods) == 0 {
		s.problems.Addf(d.Position, "%s has no exported methods; to serve those of another type, write an alias: type %[1]s = pkg.Type", object.Name())
		return nil, nil
	}
	return class, methods
}

// checkPatterns reports each pattern of the keys that matches none of the methods.
func (s *scan) checkPatterns(d *directive.Directive, methods []*types.Func, among string, keys ...string) {
	names := make([]string, len(methods))
	for i, method := range methods {
		names[i] = method.Name()
	}
	for _, key := range keys {
		for _, pattern := range d.List(key) {
			if !slices.ContainsFunc(names, func(name string) bool { return matches([]string{pattern}, name) }) {
				s.problems.Addf(d.At(key), "%s: %q matches no %s%s", key, pattern, among, suggest.Hint(strings.Trim(pattern, "*"), names))
			}
		}
	}
}

func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		isMatch, _ := path.Match(pattern, name) // a malformed one is reported as matching nothing
		return isMatch
	})
}

// toolOf returns the //mcp:service that a graft stands for on one method.
func toolOf(graft *directive.Directive, method string) *directive.Directive {
	tool := graft.Derive(directive.Service)
	if graft.Has("prefix") {
		tool.Set("tool_name", prefixed(graft.Text("prefix"), registry.SnakeCase(method)), graft.At("prefix"))
	}
	for _, effect := range effects {
		if matches(graft.List(effect), method) {
			tool.Set(effect, "true", graft.At(effect))
		}
	}
	return tool
}

// prefixed returns a name after as many words of a prefix as the limit has room for.
func prefixed(prefix, name string) string {
	for words := strings.Split(strings.TrimSuffix(prefix, "_"), "_"); len(words) > 0; words = words[:len(words)-1] {
		if whole := strings.Join(words, "_") + "_" + name; len(whole) <= registry.MaxNameLength {
			return whole
		}
	}
	return name
}

// whyUnwanted says why a wildcard passes over a method that it might serve, or returns "".
func (s *scan) whyUnwanted(method *types.Func, class *types.Named, included []*types.Func) string {
	twin, isIterator := strings.CutSuffix(method.Name(), "Iter")
	switch results := method.Signature().Results(); {
	case isIterator && slices.ContainsFunc(included, func(other *types.Func) bool { return other.Name() == twin }):
		return "an iterator over a method that is served; name it in include to serve it too"
	case method.Name() == "Close" && method.Signature().Params().Len() == 0, method.Pkg().Path() == "sync":
		return "it would stop the instance that all calls share; name it in include to serve it"
	case s.urls.ChangesClient(method, class):
		return "it may change the client that all calls share; name it in include to serve it"
	case credential.Name(method.Name()) && results.Len() > 0 && s.isText(results.At(0).Type()):
		return "by its name, the text that it returns is a credential; name it in include to serve it"
	}
	return ""
}

// addGrafted adds the tool of a method that a wildcard matched, or records why not.
func (s *scan) addGrafted(target *server, f *declaration, d *directive.Directive) {
	reason, before := f.skip, len(s.problems)
	if err := f.check(); err != nil {
		s.problems.Addf(f.at, "%v", err)
		return
	}
	if reason == "" {
		s.checkName(f, d, "tool_name")
		method := s.describe(f, d)
		if !f.isWildcard || len(s.problems) == before {
			s.addTool(target, f, d, method)
			return
		}
		reason = strings.TrimPrefix(s.problems[before].Message, f.Name()+": ")
		s.problems = s.problems[:before]
	}
	target.Skipped = append(target.Skipped, registry.Skipped{Method: new(s.implementation(f)).String(), Reason: reason})
}

// isInternalToLibrary reports whether a type names an internal package that is
// closed to the scanned module.
func (s *scan) isInternalToLibrary(t *registry.GoType) (isInternal bool) {
	t.Source(func(path, name string) string {
		isInternal = isInternal || !strings.HasPrefix(path, s.module+"/") && !registry.MayImport(s.module, path)
		return name
	})
	return isInternal
}
