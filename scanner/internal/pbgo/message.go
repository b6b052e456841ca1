package pbgo

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
)

// A Message is a generated message.
type Message struct {
	protoreflect.MessageDescriptor
	// Members are its fields, in the order of the .proto file.
	Members []Field
}

// A Field is a field of a message.
type Field struct {
	protoreflect.FieldDescriptor
	GoName  string
	Comment *ast.CommentGroup
	// GoType is that of the message or enum that the field holds, alone or in a list or map.
	GoType *types.Named
}

// Message reads a type for which [IsMessage] holds.
func (r *Reader) Message(t *types.Named) (*Message, error) {
	f, err := r.read(r.index.File(t.Obj()))
	if err != nil {
		return nil, err
	}
	name := t.Obj().Name()
	if f.messages[name] == nil {
		return nil, errNoDescriptor
	}
	m, declared := &Message{MessageDescriptor: f.messages[name]}, f.fieldsOf(name)
	for i := range m.Fields().Len() {
		field := Field{FieldDescriptor: m.Fields().Get(i)}
		syntax := declared[field.Number()]
		if syntax == nil {
			return nil, fmt.Errorf("it has no Go field for %s", field.Name())
		}
		field.GoName, field.GoType = strings.TrimPrefix(syntax.Names[0].Name, "xxx_hidden_"), heldType(t, syntax.Names[0].Name)
		// Under the opaque API, the comments are on the builder.
		for _, commented := range []*ast.Field{syntax, fieldNamed(f.structs[name+"_builder"], field.GoName)} {
			field.Comment = cmp.Or(field.Comment, commented.Doc, commented.Comment)
		}
		m.Members = append(m.Members, field)
	}
	return m, nil
}

// fieldsOf returns the Go fields of a message by number, those in the wrappers of its oneofs too.
func (f *file) fieldsOf(name string) map[protoreflect.FieldNumber]*ast.Field {
	fields := map[protoreflect.FieldNumber]*ast.Field{}
	for holders := []string{name}; len(holders) > 0; holders = holders[1:] {
		if f.structs[holders[0]] == nil {
			continue
		}
		for _, field := range f.structs[holders[0]].Fields.List {
			if field.Tag == nil || len(field.Names) != 1 {
				continue
			}
			tag, _ := strconv.Unquote(field.Tag.Value)
			if parts := strings.Split(reflect.StructTag(tag).Get("protobuf"), ","); len(parts) > 1 {
				number, _ := strconv.Atoi(parts[1])
				fields[protoreflect.FieldNumber(number)] = field
			} else {
				holders = append(holders, f.wrappers[types.ExprString(field.Type)]...)
			}
		}
	}
	return fields
}

// fieldNamed returns an empty field if there is none of the name.
func fieldNamed(structure *ast.StructType, name string) *ast.Field {
	if structure != nil {
		isIt := func(field *ast.Field) bool { return len(field.Names) == 1 && field.Names[0].Name == name }
		if i := slices.IndexFunc(structure.Fields.List, isIt); i >= 0 {
			return structure.Fields.List[i]
		}
	}
	return new(ast.Field)
}

// heldType finds a field's type in the struct or, for a member of a oneof, by its getter.
func heldType(message *types.Named, goName string) *types.Named {
	for field := range message.Underlying().(*types.Struct).Fields() {
		if field.Name() == goName {
			return gotypes.NamedIn(field.Type())
		}
	}
	for getter := range message.Methods() {
		if name := getter.Name(); name == "Get"+goName || name == "Get_"+goName {
			return gotypes.NamedIn(getter.Signature().Results().At(0).Type())
		}
	}
	return nil
}
