package protobuf_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/apipb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/typepb"

	"github.com/mcpgraft/mcpgraft/internal/selection"
	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/serve/protobuf"
)

// e2e/protobuf compares whole servers with protojson, on messages of every kind.

func TestPathsPassThroughMessagesAndIntoOpenValues(t *testing.T) {
	labels, err := structpb.NewStruct(map[string]any{"team": "ops", "cost": 3})
	require.NoError(t, err)
	value := struct {
		APIs   map[string]*apipb.Api `json:"apis"`
		Labels *structpb.Struct      `json:"labels"`
	}{map[string]*apipb.Api{"a": {Name: "n", Methods: []*apipb.Method{{Name: "Get", RequestTypeUrl: "u"}}}}, labels}

	encoder := wire.NewEncoder(wire.Rules{}, selection.Selection{Fields: []string{"apis.methods.name", "labels.team"}})
	text, err := encoder.Value(value).Append(nil, 0)
	require.NoError(t, err)
	assert.Equal(t, `{"apis":{"a":{"methods":[{"name":"Get"}]}},"labels":{"team":"ops"}}`, string(text))
}

func TestWritingStopsAtTheLimit(t *testing.T) {
	_, err := wire.Marshal(nil, largeMessage(), 1000)
	assert.ErrorIs(t, err, wire.ErrTooLarge)
}

func TestSetReplacesAField(t *testing.T) {
	var api *apipb.Api
	require.NoError(t, protobuf.Set(&api, "", protobuf.JSON(`{"name": "n", "mixins": [{"name": "old"}]}`)))
	require.NoError(t, protobuf.Set(&api, "mixins", protobuf.JSON(`[{"name": "new"}]`)))
	require.NoError(t, protobuf.Set(&api, "source_context.file_name", protobuf.JSON(`"f"`)))
	require.NoError(t, protobuf.Set(&api, "name", nil))
	assert.JSONEq(t, `{"name": "n", "mixins": [{"name": "new"}], "sourceContext": {"fileName": "f"}}`, protojson.Format(api))
}

// FuzzRoundTrip demands that what is read can be written, and means the same to protojson.
func FuzzRoundTrip(f *testing.F) {
	f.Add([]byte(`{"name": "n", "syntax": "SYNTAX_PROTO3", "fields": [{"number": 7, "packed": true}], "oneofs": ["a"]}`))
	f.Add([]byte(`{"options": [{"value": {"@type": "x/google.protobuf.Value", "value": {"a": [1e30, null]}}}]}`))
	f.Add([]byte(`{"options": [{"value": {"@type": "x/google.protobuf.Duration", "value": "-0.5s"}}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, m := range []proto.Message{new(typepb.Type), new(structpb.Struct)} {
			if wire.Unmarshal(text, m) != nil {
				continue
			}
			written, err := wire.Marshal(nil, m, 0)
			if err != nil {
				require.ErrorContains(t, err, "levels deep")
				continue
			}
			parsed := m.ProtoReflect().New().Interface()
			require.NoError(t, protojson.Unmarshal(written, parsed), "%s", written)
			require.True(t, proto.Equal(m, parsed), "%s became %s", text, written)
		}
	})
}

func largeMessage() *descriptorpb.FileDescriptorProto {
	return protodesc.ToFileDescriptorProto(descriptorpb.File_google_protobuf_descriptor_proto)
}

func BenchmarkCodec(b *testing.B) {
	m, options := largeMessage(), protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}
	text, err := wire.Marshal(nil, m, 0)
	require.NoError(b, err)
	for name, run := range map[string]func() error{
		"write":           func() error { _, err := wire.Marshal(nil, m, 0); return err },
		"write/protojson": func() error { _, err := options.Marshal(m); return err },
		"read":            func() error { return wire.Unmarshal(text, new(descriptorpb.FileDescriptorProto)) },
		"read/protojson":  func() error { return protojson.Unmarshal(text, new(descriptorpb.FileDescriptorProto)) },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if err := run(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
