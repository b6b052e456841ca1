package protobuf

import (
	"math"
	"math/rand/v2"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/mcpgraft/mcpgraft/e2e/protobuf/internal/kinds"
)

// fill gives a message random values, as deep as depth.
func fill(r *rand.Rand, m protoreflect.Message, depth int) {
	if fillWellKnown(r, m.Interface(), depth) {
		return
	}
	for i := range m.Descriptor().Fields().Len() {
		f := m.Descriptor().Fields().Get(i)
		if f.Cardinality() != protoreflect.Required && (r.IntN(3) == 0 || depth <= 0 && f.Message() != nil) {
			continue
		}
		switch {
		case f.IsMap():
			for entries, n := m.Mutable(f).Map(), r.IntN(3); n > 0; n-- {
				entries.Set(value(r, f.MapKey(), nil, 0).MapKey(), value(r, f.MapValue(), entries.NewValue, depth))
			}
		case f.IsList():
			for list, n := m.Mutable(f).List(), r.IntN(3); n > 0; n-- {
				list.Append(value(r, f, list.NewElement, depth))
			}
		default:
			m.Set(f, value(r, f, func() protoreflect.Value { return m.NewField(f) }, depth))
		}
	}
}

func fillWellKnown(r *rand.Rand, m proto.Message, depth int) bool {
	nanos := pick[int32](r, 0, 1, 5000, 120_000_000, r.Int32N(1e9))
	switch m := m.(type) {
	case *timestamppb.Timestamp:
		m.Seconds, m.Nanos = pick(r, 0, -62135596800, 253402300799, r.Int64N(1e10)-5e9), nanos
	case *durationpb.Duration:
		sign := pick[int64](r, 1, -1)
		m.Seconds, m.Nanos = sign*pick(r, 0, 315576000000, r.Int64N(1e6)), int32(sign)*nanos
	case *fieldmaskpb.FieldMask:
		m.Paths = []string{"a", "display_title", "owner.user_id"}[r.IntN(4):]
	case *anypb.Any:
		held := pick[proto.Message](r, new(kinds.Choice), new(kinds.Scalars), new(durationpb.Duration), new(structpb.Value), new(wrapperspb.Int64Value), new(emptypb.Empty), nil)
		if held != nil {
			fill(r, held.ProtoReflect(), depth-1)
			_ = anypb.MarshalFrom(m, held, proto.MarshalOptions{Deterministic: true}) // It has no required fields.
		}
	case *structpb.Value:
		m.Kind = openValue(r, depth).Kind
	default:
		return false
	}
	return true
}

func openValue(r *rand.Rand, depth int) *structpb.Value {
	switch kind := r.IntN(6); {
	case kind == 0 && depth > 0:
		return structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{openValue(r, depth-1)}[r.IntN(2):]})
	case kind == 1 && depth > 0:
		return structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{text(r): openValue(r, depth-1)}})
	}
	return pick(r, structpb.NewNullValue(), structpb.NewBoolValue(r.IntN(2) == 0), structpb.NewStringValue(text(r)),
		structpb.NewNumberValue(pick(r, 0, 1e17, 1<<53+2, 1e-7, r.NormFloat64()*1e19, r.Float64())))
}

func value(r *rand.Rand, f protoreflect.FieldDescriptor, empty func() protoreflect.Value, depth int) protoreflect.Value {
	bits := pick(r, 0, 1, math.MaxUint64, 1<<63, 1<<63-1, 1<<31, 1<<31-1, 1<<53+1, r.Uint64())
	float := pick(r, 0, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1), 0.1, 1e21, 1e-7, math.MaxFloat32, math.SmallestNonzeroFloat64, r.NormFloat64(), r.NormFloat64()*1e18)
	switch f.Kind() {
	case protoreflect.MessageKind, protoreflect.GroupKind:
		v := empty()
		fill(r, v.Message(), depth-1)
		return v
	case protoreflect.EnumKind:
		return protoreflect.ValueOf(f.Enum().Values().Get(r.IntN(f.Enum().Values().Len())).Number())
	case protoreflect.BoolKind:
		return protoreflect.ValueOf(r.IntN(2) == 0)
	case protoreflect.StringKind:
		return protoreflect.ValueOf(text(r))
	case protoreflect.BytesKind:
		return protoreflect.ValueOf(pick(r, []byte(text(r)), []byte{0xff, 0xfe, 0xfd, 0}))
	case protoreflect.FloatKind:
		return protoreflect.ValueOf(float32(float))
	case protoreflect.DoubleKind:
		return protoreflect.ValueOf(float)
	case protoreflect.Int32Kind, protoreflect.Sint32Kind, protoreflect.Sfixed32Kind:
		return protoreflect.ValueOf(int32(bits))
	case protoreflect.Uint32Kind, protoreflect.Fixed32Kind:
		return protoreflect.ValueOf(uint32(bits))
	case protoreflect.Uint64Kind, protoreflect.Fixed64Kind:
		return protoreflect.ValueOf(bits)
	}
	return protoreflect.ValueOf(int64(bits))
}

func text(r *rand.Rand) string {
	var runes []rune
	for range pick(r, 0, 1, 3, 8, 150) {
		runes = append(runes, pick(r, 'a', 'Z', '7', ' ', '"', '\\', '\n', 0, '<', 'é', '한', '\u2028', '😀'))
	}
	return string(runes)
}

func pick[T any](r *rand.Rand, choices ...T) T {
	return choices[r.IntN(len(choices))]
}
