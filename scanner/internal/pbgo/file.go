package pbgo

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
)

// A file is what protoc-gen-go wrote for one .proto file.
type file struct {
	desc protoreflect.FileDescriptor
	// The maps are by the name of a Go type.
	messages map[string]protoreflect.MessageDescriptor
	enums    map[string]protoreflect.EnumDescriptor
	structs  map[string]*ast.StructType
	// constants are in the order of their enum's values.
	constants map[string][]*ast.ValueSpec
	// wrappers are the structs that hold the members of a oneof, by the name of its interface.
	wrappers map[string][]string
}

var errNoDescriptor = errors.New("its file has no descriptor as protoc-gen-go writes one")

func readFile(syntax *ast.File) (*file, error) {
	if syntax == nil {
		return nil, errNoDescriptor
	}
	f := &file{
		messages: map[string]protoreflect.MessageDescriptor{}, enums: map[string]protoreflect.EnumDescriptor{},
		structs: map[string]*ast.StructType{}, constants: map[string][]*ast.ValueSpec{}, wrappers: map[string][]string{},
	}
	var raw []byte
	var methods []*ast.FuncDecl
	ast.Inspect(syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if node.Recv != nil && node.Body != nil {
				methods = append(methods, node)
			}
		case *ast.TypeSpec:
			f.structs[node.Name.Name], _ = node.Type.(*ast.StructType)
		case *ast.ValueSpec:
			if name := node.Names[0].Name; strings.HasPrefix(name, "file_") && strings.HasSuffix(name, "_rawDesc") && len(node.Values) == 1 {
				raw = literalBytes(node.Values[0])
			} else if enum, ok := node.Type.(*ast.Ident); ok {
				f.constants[enum.Name] = append(f.constants[enum.Name], node)
			}
		}
		return false
	})
	if err := f.parseDescriptor(raw); err != nil {
		return nil, err
	}
	f.readMethods(methods)
	return f, nil
}

func (f *file) parseDescriptor(raw []byte) (err error) {
	declared := new(descriptorpb.FileDescriptorProto)
	if raw == nil || proto.Unmarshal(raw, declared) != nil {
		return errNoDescriptor
	}
	// What it imports is read from the Go types of the fields, each in its own file.
	if f.desc, err = (protodesc.FileOptions{AllowUnresolvable: true}).New(declared, nil); err != nil {
		return fmt.Errorf("its descriptor cannot be read: %w", err)
	}
	return nil
}

// literalBytes joins the literals of an expression: strings since protoc-gen-go 1.36, and numbers before.
func literalBytes(expression ast.Expr) (raw []byte) {
	for node := range ast.Preorder(expression) {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			text, _ := strconv.Unquote(literal.Value)
			raw = append(raw, text...)
		} else if ok {
			b, _ := strconv.ParseUint(literal.Value, 0, 8)
			raw = append(raw, byte(b))
		}
	}
	return raw
}

// readMethods pairs Go types with descriptors as the generated code itself does:
// by an index into the file's declarations.
func (f *file) readMethods(methods []*ast.FuncDecl) {
	var all declarations
	all.add(f.desc)
	for _, method := range methods {
		receiver := strings.TrimPrefix(types.ExprString(method.Recv.List[0].Type), "*")
		switch name := method.Name.Name; {
		case name == "ProtoReflect":
			f.messages[receiver] = indexed(method.Body, all.messages)
		case name == "Type":
			f.enums[receiver] = indexed(method.Body, all.enums)
		case strings.HasPrefix(name, "is"):
			f.wrappers[name] = append(f.wrappers[name], receiver)
		}
	}
}

func indexed[D any](body *ast.BlockStmt, table []D) (desc D) {
	for node := range ast.Preorder(body) {
		if element, ok := node.(*ast.IndexExpr); ok {
			if i, err := strconv.Atoi(types.ExprString(element.Index)); err == nil && i < len(table) {
				return table[i]
			}
		}
	}
	return desc
}

// declarations are in the "flattened ordering" of the protobuf runtime.
type declarations struct {
	messages []protoreflect.MessageDescriptor
	enums    []protoreflect.EnumDescriptor
}

type scope interface {
	Messages() protoreflect.MessageDescriptors
	Enums() protoreflect.EnumDescriptors
}

func (all *declarations) add(s scope) {
	for i := range s.Enums().Len() {
		all.enums = append(all.enums, s.Enums().Get(i))
	}
	for i := range s.Messages().Len() {
		all.messages = append(all.messages, s.Messages().Get(i))
	}
	for i := range s.Messages().Len() {
		all.add(s.Messages().Get(i))
	}
}
