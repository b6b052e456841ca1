package telemetry_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/mcpgraft/mcpgraft/serve"
	"github.com/mcpgraft/mcpgraft/serve/gen"
	"github.com/mcpgraft/mcpgraft/serve/spec"
	"github.com/mcpgraft/mcpgraft/serve/telemetry"
)

var (
	greetTool  = &spec.Tool{Name: "greet", Result: spec.TextResult}
	failTool   = &spec.Tool{Name: "fail", Result: spec.TextResult}
	lostNote   = &spec.Resource{URI: "desk://lost", Name: "lost", Result: spec.TextResult}
	definition = &spec.Definition{Name: "desk", Tools: []*spec.Tool{greetTool, failTool}, Resources: []*spec.Resource{lostNote}}
)

func wire(_ context.Context, w *gen.Wiring) error {
	gen.HandleTool(w, greetTool, func(context.Context, struct{}) (string, error) { return "Hello.", nil })
	gen.HandleTool(w, failTool, func(context.Context, struct{}) (string, error) { return "", errors.New("closed") })
	gen.HandleResource(w, lostNote, func(context.Context, struct{}) (string, error) { return "", serve.ErrNotFound })
	return w.Err()
}

func post(t *testing.T, server *serve.Server, method, params, traceparent string) {
	request := httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader(`{"jsonrpc": "2.0", "id": 1, "method": "`+method+`", "params": `+params+`}`))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	request.Header.Set("Traceparent", traceparent)
	response := httptest.NewRecorder()
	server.ServeHTTP(response, request)
	require.Equal(t, http.StatusOK, response.Code, response.Body)
}

func TestTelemetryContinuesTheCallersTrace(t *testing.T) {
	const (
		inHeader = "11111111111111111111111111111111"
		inMeta   = "22222222222222222222222222222222"
	)
	parent := func(id string) string { return "00-" + id + "-3333333333333333-01" }
	for path, host := range map[string]*mcp.Server{"direct": nil, "sdk": mcp.NewServer(&mcp.Implementation{Name: "host", Version: "1"}, nil)} {
		t.Run(path, func(t *testing.T) {
			recorder, reader := tracetest.NewSpanRecorder(), sdkmetric.NewManualReader()
			server, err := gen.New(t.Context(), definition, wire, serve.On(host), serve.Stateless(),
				telemetry.With(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)), sdkmetric.NewMeterProvider(sdkmetric.WithReader(reader))))
			require.NoError(t, err)
			defer server.Close()

			post(t, server, "tools/call", `{"name": "greet"}`, parent(inHeader))
			post(t, server, "tools/call", `{"name": "fail", "_meta": {"traceparent": "`+parent(inMeta)+`"}}`, parent(inHeader))

			spans := recorder.Ended()
			require.Len(t, spans, 2)
			assert.Equal(t, "tools/call greet", spans[0].Name())
			assert.Equal(t, inHeader, spans[0].Parent().TraceID().String())
			assert.Equal(t, codes.Unset, spans[0].Status().Code)
			assert.Equal(t, inMeta, spans[1].Parent().TraceID().String())
			assert.Equal(t, codes.Error, spans[1].Status().Code)
			assert.Contains(t, spans[1].Attributes(), attribute.String("gen_ai.tool.name", "fail"))
			assert.Subset(t, spans[1].Attributes(), []attribute.KeyValue{
				attribute.String("error.type", "tool_error"), attribute.String("jsonrpc.request.id", "1"), attribute.String("gen_ai.operation.name", "execute_tool"),
			})

			var collected metricdata.ResourceMetrics
			require.NoError(t, reader.Collect(t.Context(), &collected))
			duration := collected.ScopeMetrics[0].Metrics[0]
			assert.Equal(t, "mcp.server.operation.duration", duration.Name)
			assert.Len(t, duration.Data.(metricdata.Histogram[float64]).DataPoints, 2)

			post(t, server, "resources/read", `{"uri": "desk://lost"}`, "")
			read := recorder.Ended()[2]
			assert.Equal(t, "resources/read", read.Name())
			assert.Contains(t, read.Attributes(), attribute.String("error.type", "-32002"))
		})
	}
}

// printer stands for an exporter, such as that of package otlptracegrpc.
type printer struct{}

func (printer) Shutdown(context.Context) error { return nil }

func (printer) ExportSpans(_ context.Context, spans []sdktrace.ReadOnlySpan) error {
	for _, span := range spans {
		fmt.Println("span:", span.Name())
	}
	return nil
}

func Example() {
	ctx, exporter, reader := context.Background(), printer{}, sdkmetric.NewManualReader()

	traces := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter))
	defer func() { _ = traces.Shutdown(ctx) }()
	metrics := sdkmetric.NewMeterProvider(sdkmetric.WithReader(reader))
	defer func() { _ = metrics.Shutdown(ctx) }()
	option := telemetry.With(traces, metrics)

	if err := gen.Run(ctx, definition, []string{"call", "greet"}, wire, option); err != nil {
		fmt.Println(err)
	}
	// Output:
	// Hello.
	// span: tools/call greet
}
