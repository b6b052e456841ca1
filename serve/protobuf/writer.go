package protobuf

import (
	"reflect"
	"sync"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/mcpgraft/mcpgraft/internal/credential"
	"github.com/mcpgraft/mcpgraft/internal/selection"
	"github.com/mcpgraft/mcpgraft/internal/wire"
)

// A writer knows what is sent of one type of message at one place in a result.
type writer struct {
	*plan
	place   wire.Place
	members []*member
}

// A member is a field that is sent.
type member struct {
	*field
	place wire.Place
	// held is the Go type of its messages, and writer theirs. That is lazy, as a message may hold itself.
	held   reflect.Type
	writer func() *writer
}

func (codec) NewWriter(t reflect.Type, at wire.Place) wire.Writer {
	if isEnvelope(t) {
		return at.Writer(t.Field(0).Type.Elem())
	}
	m := reflect.New(t).Interface().(proto.Message).ProtoReflect()
	w := &writer{plan: planOf(m.Descriptor()), place: at}
	for _, f := range w.fields {
		if w.form != objectForm {
			w.members = append(w.members, newMember(m, f, at))
		} else if member := w.memberFor(m, f); member != nil {
			w.members = append(w.members, member)
		}
	}
	return w
}

// memberFor returns nil for a field that is not selected, or is a credential.
func (w *writer) memberFor(m protoreflect.Message, f *field) *member {
	at, isSent := w.place.Member(f.name)
	if !isSent || f.isRedacted && !at.Reveals() || credential.Name(f.name) && at.HidesText() && f.isText() {
		return nil
	}
	return newMember(m, f, at)
}

func newMember(m protoreflect.Message, f *field, at wire.Place) *member {
	var sample protoreflect.Value
	switch {
	case f.mapValue != nil && f.mapValue.message != nil:
		sample = m.NewField(f.desc).Map().NewValue()
	case f.message == nil:
		return &member{field: f, place: at}
	case f.isList:
		sample = m.NewField(f.desc).List().NewElement()
	default:
		sample = m.NewField(f.desc)
	}
	held := reflect.TypeOf(sample.Message().Interface()).Elem()
	return &member{f, at, held, sync.OnceValue(func() *writer { return writerAt(at, held) })}
}

// writerAt returns nil for a message that was not generated, but made at run time.
func writerAt(at wire.Place, t reflect.Type) *writer {
	w, _ := at.Writer(t).(*writer)
	return w
}

// isText reports whether the field's JSON is one string, other than an integer's.
func (f *field) isText() bool {
	switch {
	case f.isList, f.mapKey != nil:
		return false
	case f.message == nil:
		return f.kind == protoreflect.StringKind || f.kind == protoreflect.BytesKind || f.kind == protoreflect.EnumKind && !f.isNull
	case f.message().form == wrapperForm:
		return f.message().fields[0].isText()
	}
	return f.message().form >= timestampForm
}

func (w *writer) Append(dst []byte, pointer any, room wire.Room) ([]byte, error) {
	m, isMessage := pointer.(proto.Message)
	if !isMessage {
		m = pointer.(envelope).Any().(proto.Message)
	}
	e := encoder{out: dst, room: room}
	err := e.message(w, m.ProtoReflect())
	return e.out, err
}

func (w *writer) Outline() selection.Outline {
	switch w.form {
	case objectForm:
		return w.memberOutlines
	case structForm, listForm, valueForm, anyForm:
		return nil
	}
	return selection.Leaf
}

func (w *writer) memberOutlines() map[string]selection.Outline {
	outlines := make(map[string]selection.Outline, len(w.members))
	for _, m := range w.members {
		switch {
		case m.mapValue != nil && !m.mapValue.isObject():
			outlines[m.name] = nil
		case m.writer != nil:
			outlines[m.name] = m.writer().Outline()
		default:
			outlines[m.name] = selection.Leaf
		}
	}
	return outlines
}

func (f *field) isObject() bool {
	return f.message != nil && f.message().form == objectForm
}
