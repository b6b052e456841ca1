package protobuf

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/mcpgraft/mcpgraft/internal/wire"
)

// JSON is a checked argument that is yet to be put into a message. A field of a
// oneof, or of the opaque API, has no Go field to decode it into.
type JSON = jsontext.Value

// Set replaces the field at a dotted path of proto names, in the message that
// pointer leads to. With the path "", it adds the members of an object. An empty
// value changes nothing. The error never holds the value, which may be a secret.
func Set(pointer any, path string, value JSON) error {
	m := messageAt(pointer).ProtoReflect()
	if len(value) == 0 {
		return nil
	}
	d := &decoder{json: jsontext.NewDecoder(bytes.NewBuffer(value))}
	if path == "" {
		d.message(planOf(m.Descriptor()))
		return asArgumentError(d.mergeInto(m))
	}
	for names := strings.Split(path, "."); ; names = names[1:] {
		f := planOf(m.Descriptor()).byName[names[0]]
		if f == nil {
			return fmt.Errorf(`%s has no field %s; run "mcpgraft generate" again`, m.Descriptor().FullName(), names[0])
		}
		d.path = append(d.path, wire.Step{Key: f.step})
		if rival := chosenBeside(m, f); rival != nil {
			d.refuse(notTogether, rival.TextName())
			return asArgumentError(d.faults)
		}
		if len(names) == 1 {
			m.Clear(f.desc)
			d.field(f)
			return asArgumentError(d.mergeInto(m))
		}
		m = m.Mutable(f.desc).Message()
	}
}

// chosenBeside returns the other member of f's oneof that is set, or nil.
func chosenBeside(m protoreflect.Message, f *field) protoreflect.FieldDescriptor {
	if f.oneof != nil {
		if chosen := m.WhichOneof(f.oneof); chosen != f.desc {
			return chosen
		}
	}
	return nil
}

func asArgumentError(err error) error {
	if err != nil {
		return fmt.Errorf("invalid arguments: %w", err)
	}
	return nil
}
