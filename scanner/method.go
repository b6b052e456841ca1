package scanner

import (
	"go/types"
	"slices"
	"strings"

	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/directive"
)

const (
	sdkPath   = "github.com/modelcontextprotocol/go-sdk/mcp"
	servePath = "github.com/mcpgraft/mcpgraft/serve"
)

// method records how f is called as the feature that d makes it, and reports
// whether that went without a problem.
func (s *scan) method(target *server, f *declaration, d *directive.Directive) (registry.Method, bool) {
	before := len(s.problems)
	method := s.record(target, f, d, s.describe(f, d))
	return method, len(s.problems) == before
}

// describe works out what f takes and gives, all in Params. It changes no server,
// so a method that cannot be served can still be left out.
func (s *scan) describe(f *declaration, d *directive.Directive) registry.Method {
	method := registry.Method{Implementation: s.implementation(f)}
	method.Implementation.Arguments, method.Params = s.parameters(f, d)
	method.Pins = s.pinsOf(f, method.Params)
	before := len(s.problems)
	if method.Result = s.result(f, d); len(s.problems) == before {
		s.selectFields(f, &method.Result)
	}
	method.HasMessages = s.takesMessage(method.Implementation.Arguments, method.Params) || method.Result.Shape != nil && s.outputs.HoldsMessage(*method.Result.Shape)
	return method
}

// record gives a server the instance and the types that a described method needs.
func (s *scan) record(target *server, f *declaration, d *directive.Directive, method registry.Method) registry.Method {
	params := method.Params
	if class := s.useClass(target, f); class != nil && class.IsKeyed() {
		params = slices.Insert(params, 0, class.key)
	}
	for _, id := range method.Implementation.Needs() {
		s.use(target, s.instances[id])
	}
	seen := map[string]bool{}
	method.Params = params[:0]
	for i, param := range params {
		target.Types.Collect(s.inputs.Types, &params[i].Shape)
		if seen[param.Name] && param.Name != "" {
			s.problems.Addf(d.Position, "%s has two arguments named %q; rename one with //mcp:param %s name=…", f.Name(), param.Name, param.TargetParam)
		}
		seen[param.Name], param.Order = true, i
		if param.Type == registry.TypeObject {
			method.ObjectParams = append(method.ObjectParams, param)
		} else {
			method.Params = append(method.Params, param)
		}
	}
	target.ResultTypes.Collect(s.outputs.Types, method.Result.Shape)
	return method
}

// implementation returns all of a function's record but its arguments.
func (s *scan) implementation(f *declaration) registry.Implementation {
	_, returnsError := splitError(f.Signature())
	implementation := registry.Implementation{
		Method:       registry.SnakeCase(f.Name()),
		ModulePath:   f.home().Path(),
		Package:      f.home().Name(),
		GoName:       f.Name(),
		ReturnsError: returnsError,
		Position:     f.at,
	}
	local := func(pkg *types.Package) string {
		if pkg == f.home() {
			return ""
		}
		return pkg.Name()
	}
	receiver := ""
	if class := f.class; class != nil {
		implementation.Class, implementation.Instance = class.Obj().Name(), registry.SnakeCase(class.Obj().Name())
		receiver = "(" + types.TypeString(f.Signature().Recv().Type(), local) + ") "
	}
	implementation.Signature = "func " + receiver + f.Name() + strings.TrimPrefix(types.TypeString(f.Signature(), local), "func")
	return implementation
}
