// Package pbgo reads what a .proto file said out of the Go that was generated
// from it: the descriptor that the file embeds, and the comments that it copied.
package pbgo

import (
	"cmp"
	"go/ast"
	"go/types"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
	"github.com/mcpgraft/mcpgraft/scanner/internal/source"
)

// A Reader reads each generated file once.
type Reader struct {
	index *source.Index
	files map[*ast.File]*file
}

// NewReader returns a Reader of the packages in an index.
func NewReader(index *source.Index) *Reader {
	return &Reader{index: index, files: map[*ast.File]*file{}}
}

func (r *Reader) read(syntax *ast.File) (f *file, err error) {
	if r.files[syntax] == nil {
		r.files[syntax], err = readFile(syntax)
	}
	return r.files[syntax], err
}

// IsMessage reports whether protoc-gen-go declared t as a message. A type that
// embeds one, or is defined from one, is not.
func IsMessage(t *types.Named) bool {
	structure, ok := t.Underlying().(*types.Struct)
	return ok && structure.NumFields() > 0 && structure.Field(0).Name() == "state" && declares(t, "ProtoReflect")
}

// IsLegacyMessage reports whether t comes from gogo, or from protoc-gen-go before
// 1.20. Kubernetes' types have the same marker, but are written by hand for encoding/json.
func (r *Reader) IsLegacyMessage(t *types.Named) bool {
	return declares(t, "ProtoMessage") && !declares(t, "ProtoReflect") && strings.HasSuffix(r.index.FileName(t.Obj()), ".pb.go")
}

func declares(t *types.Named, method string) bool {
	for declared := range t.Methods() {
		if declared.Name() == method {
			return true
		}
	}
	return false
}

// Enveloped returns the message of a connect.Request or connect.Response, or nil.
func Enveloped(t types.Type) *types.Named {
	if IsConnect(t, "Request") || IsConnect(t, "Response") {
		if message := gotypes.NamedIn(gotypes.NamedIn(t).TypeArgs().At(0)); message != nil && IsMessage(message) {
			return message
		}
	}
	return nil
}

// IsConnect reports whether t is, or points to, Connect's type of a name.
func IsConnect(t types.Type, name string) bool {
	t = gotypes.Deref(t)
	return gotypes.Is(t, "connectrpc.com/connect", name) || gotypes.Is(t, "github.com/bufbuild/connect-go", name)
}

// An EnumValue is one name of an enum.
type EnumValue struct {
	Name    protoreflect.Name
	Comment *ast.CommentGroup
}

// Enum returns the values of a generated enum.
func (r *Reader) Enum(t *types.Named) ([]EnumValue, error) {
	f, err := r.read(r.index.File(t.Obj()))
	if err != nil {
		return nil, err
	}
	desc, constants := f.enums[t.Obj().Name()], f.constants[t.Obj().Name()]
	if desc == nil || len(constants) < desc.Values().Len() {
		return nil, errNoDescriptor
	}
	values := make([]EnumValue, desc.Values().Len())
	for i := range values {
		values[i] = EnumValue{desc.Values().Get(i).Name(), cmp.Or(constants[i].Doc, constants[i].Comment)}
	}
	return values, nil
}
