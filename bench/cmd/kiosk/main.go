// Command kiosk is the generated server, set up as the variable KIOSK_SETUP says.
package main

import (
	"context"
	"os"

	metricsdk "go.opentelemetry.io/otel/sdk/metric"
	tracesdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	mcpserver "github.com/mcpgraft/mcpgraft/bench/generated/mcp_kiosk/mcp_server"
	"github.com/mcpgraft/mcpgraft/bench/peers/sdk"
	"github.com/mcpgraft/mcpgraft/serve"
	"github.com/mcpgraft/mcpgraft/serve/telemetry"
)

func main() {
	ctx := context.Background()
	switch os.Getenv("KIOSK_SETUP") {
	case "on":
		serve.Exit(serveOnSDK(ctx))
	case "telemetry":
		// Every span is sampled and batched. What an exporter would spend is left out.
		traces := tracesdk.NewTracerProvider(tracesdk.WithBatcher(tracetest.NewNoopExporter()))
		metrics := metricsdk.NewMeterProvider(metricsdk.WithReader(metricsdk.NewManualReader()))
		serve.Exit(mcpserver.Run(ctx, os.Args[1:], nil, telemetry.With(traces, metrics)))
	default:
		serve.Exit(mcpserver.Run(ctx, os.Args[1:], nil))
	}
}

func serveOnSDK(ctx context.Context) error {
	host := sdk.New()
	server, err := mcpserver.New(ctx, mcpserver.Services{}, serve.On(host))
	if err != nil {
		return err
	}
	defer server.Close()
	return sdk.Serve(host)
}
