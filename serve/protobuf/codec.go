// Package protobuf lets a server take and give protobuf's messages, in the JSON
// that protojson defines. Generated code imports it if a message occurs, and
// nothing else needs to. It links neither gRPC nor Connect.
//
// It is no API for your own code, and may change in any release.
package protobuf

import (
	"errors"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/runtime/protoimpl"

	"github.com/mcpgraft/mcpgraft/internal/wire"
)

func init() { wire.Register(codec{}) }

type codec struct{}

func (codec) Handles(t reflect.Type) bool {
	return isMessage(t) || isEnvelope(t)
}

func (codec) HasFields(t reflect.Type) bool {
	return planOf(messageAt(reflect.New(t).Interface()).ProtoReflect().Descriptor()).form == objectForm
}

// isMessage leaves out a type that embeds a message, and one that is defined from it.
func isMessage(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() > 0 && t.Field(0).Type == reflect.TypeFor[protoimpl.MessageState]() &&
		reflect.PointerTo(t).Implements(reflect.TypeFor[proto.Message]())
}

// isEnvelope reports whether t is a connect.Request or a connect.Response, whose first field is its message.
func isEnvelope(t reflect.Type) bool {
	return isConnect(t) && (strings.HasPrefix(t.Name(), "Request[") || strings.HasPrefix(t.Name(), "Response[")) &&
		t.Field(0).Type.Kind() == reflect.Pointer && isMessage(t.Field(0).Type.Elem())
}

func isConnect(t reflect.Type) bool {
	return t.PkgPath() == "connectrpc.com/connect" || t.PkgPath() == "github.com/bufbuild/connect-go"
}

// An envelope may be a connect.Request or a connect.Response.
type envelope interface{ Any() any }

// messageAt returns the message that pointer leads to, and makes what is nil on the way.
func messageAt(pointer any) proto.Message {
	for v := reflect.ValueOf(pointer); ; {
		switch target := v.Elem(); {
		case target.Kind() == reflect.Pointer:
			if target.IsNil() {
				target.Set(reflect.New(target.Type().Elem()))
			}
			v = target
		case isConnect(target.Type()):
			v = target.Field(0).Addr()
		default:
			return v.Interface().(proto.Message)
		}
	}
}

var unmarshalers = json.JoinUnmarshalers(json.UnmarshalFromFunc(unmarshal[proto.Message]), json.UnmarshalFromFunc(unmarshal[envelope]))

func (codec) Unmarshalers() *json.Unmarshalers { return unmarshalers }

func unmarshal[P any](dec *jsontext.Decoder, pointer P) error {
	if !(codec{}).Handles(reflect.TypeOf(pointer).Elem()) {
		return errors.ErrUnsupported
	}
	if m := messageAt(pointer).ProtoReflect(); dec.PeekKind() != jsontext.KindNull || planOf(m.Descriptor()).form == valueForm {
		return decodeMessage(dec, m)
	}
	return dec.SkipValue()
}
