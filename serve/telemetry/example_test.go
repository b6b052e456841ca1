package telemetry_test

import (
	"context"
	"fmt"
	"log"

	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"

	mcpserver "github.com/mcpgraft/mcpgraft/generated/mcp_radio/mcp_server"
	"github.com/mcpgraft/mcpgraft/serve/telemetry"
)

func ExampleWith() {
	traces := &recorder{} // In a program, this is a provider from OpenTelemetry's SDK.

	args := []string{"call", "request_song", `{"sign": "WZPZ", "song_id": 9007199254740993}`}
	if err := mcpserver.Run(context.Background(), args, nil, telemetry.With(traces, nil)); err != nil {
		log.Fatal(err)
	}
	fmt.Println("spans:", traces.spans)
	// Output:
	// Carrier Wave is request 1 on WZPZ.
	// spans: [tools/call request_song]
}

// A recorder is a provider that keeps the names of its spans.
type recorder struct {
	noop.TracerProvider
	spans []string
}

func (r *recorder) Tracer(string, ...trace.TracerOption) trace.Tracer { return tracer{recorder: r} }

type tracer struct {
	noop.Tracer
	recorder *recorder
}

func (t tracer) Start(ctx context.Context, name string, opts ...trace.SpanStartOption) (context.Context, trace.Span) {
	t.recorder.spans = append(t.recorder.spans, name)
	return t.Tracer.Start(ctx, name, opts...)
}
