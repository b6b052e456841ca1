package pbgo

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/mcpgraft/mcpgraft/internal/protoscan"
	"github.com/mcpgraft/mcpgraft/internal/suggest"
	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
)

// These numbers are from google/api/field_behavior.proto and resource.proto.
const (
	fieldBehaviorOption = 1052
	resourceOption      = 1053

	requiredBehavior   = 2
	outputOnlyBehavior = 3
)

// IsRequired reports whether a caller must give the field. Members of a oneof
// are often each marked so, to mean that one of them is.
func (f Field) IsRequired() bool {
	return f.Cardinality() == protoreflect.Required || f.behaves(requiredBehavior) && f.Oneof() == nil
}

// IsOutputOnly reports whether the service ignores the field in a request. The
// name of a resource is often marked so, although an update finds the resource by it.
func (f Field) IsOutputOnly() bool {
	namesResource := f.Name() == "name" && option(f.ContainingMessage().Options(), resourceOption) != nil
	return f.behaves(outputOnlyBehavior) && !namesResource
}

// IsRedacted reports whether the field is marked debug_redact.
func (f Field) IsRedacted() bool {
	options, _ := f.Options().(*descriptorpb.FieldOptions)
	return options.GetDebugRedact()
}

// Oneof returns nil if the field is in no oneof that its file declares.
func (f Field) Oneof() protoreflect.OneofDescriptor {
	if oneof := f.ContainingOneof(); oneof != nil && !oneof.IsSynthetic() {
		return oneof
	}
	return nil
}

// behaves counts on each behavior being one byte, packed or not.
func (f Field) behaves(behavior byte) bool {
	return slices.Contains(slices.Concat(option(f.Options(), fieldBehaviorOption)...), behavior)
}

// option returns the values of an extension that this program does not link.
func option(options proto.Message, number protowire.Number) [][]byte {
	return protoscan.Values(options.ProtoReflect().GetUnknown(), number)
}

// HasNoSideEffects reports whether a method of a generated client or server is marked NO_SIDE_EFFECTS.
func (r *Reader) HasNoSideEffects(method *types.Func) bool {
	if method.Signature().Recv() == nil {
		return false
	}
	receiver := gotypes.NamedIn(method.Signature().Recv().Type())
	if receiver == nil {
		return false
	}
	for _, syntax := range r.serviceFiles(method) {
		if f, err := r.read(syntax); err == nil {
			if desc := findMethod(f.desc, receiver.Obj().Name(), method.Name()); desc != nil {
				options, _ := desc.Options().(*descriptorpb.MethodOptions)
				return options.GetIdempotencyLevel() == descriptorpb.MethodOptions_NO_SIDE_EFFECTS
			}
		}
	}
	return false
}

// serviceFiles returns the files that may have the descriptor of a method. That
// of x_grpc.pb.go is beside it, and that of x.connect.go is with the messages.
func (r *Reader) serviceFiles(method *types.Func) (files []*ast.File) {
	name := r.index.FileName(method)
	stem := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(name, ".connect.go"), ".pb.go"), "_grpc")
	if stem == name {
		return nil
	}
	packages := []*types.Package{method.Pkg()}
	for _, variable := range slices.Concat(slices.Collect(method.Signature().Params().Variables()), slices.Collect(method.Signature().Results().Variables())) {
		named := gotypes.NamedIn(variable.Type())
		if named != nil && named.TypeArgs().Len() > 0 {
			named = gotypes.NamedIn(named.TypeArgs().At(0))
		}
		if named != nil && IsMessage(named) {
			packages = append(packages, named.Obj().Pkg())
		}
	}
	for _, pkg := range packages {
		files = append(files, r.index.FileNamed(pkg, stem+".pb.go"))
	}
	return files
}

func findMethod(f protoreflect.FileDescriptor, goType, goMethod string) protoreflect.MethodDescriptor {
	same := func(goName string, name protoreflect.Name) bool {
		return suggest.Fold(goName) == suggest.Fold(string(name))
	}
	for i := range f.Services().Len() {
		service := f.Services().Get(i)
		for j := range service.Methods().Len() {
			isOfService := slices.ContainsFunc([]protoreflect.Name{"Client", "Server", "Handler"}, func(role protoreflect.Name) bool { return same(goType, service.Name()+role) })
			if method := service.Methods().Get(j); isOfService && same(goMethod, method.Name()) {
				return method
			}
		}
	}
	return nil
}
