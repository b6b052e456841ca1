package serve_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/serve"
	"github.com/mcpgraft/mcpgraft/serve/gen"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

func benchmarkRequests(era string) map[string]request {
	return map[string]request{
		"1 row":     toolCall(era, 1, "rows", `{"n": 1}`),
		"1000 rows": toolCall(era, 1, "rows", `{"n": 1000}`),
		"template":  newRequest(era, 1, "resources/read", object{"uri": "sample://orders/7/full"}),
		"list":      newRequest(era, 1, "tools/list", nil),
	}
}

func eachBenchmark(b *testing.B, run func(*testing.B, *serve.Server, request)) {
	for _, era := range eras {
		for name, r := range benchmarkRequests(era) {
			b.Run(era+"/"+name+"/direct", func(b *testing.B) { run(b, newSample().start(b), r) })
			b.Run(era+"/"+name+"/sdk", func(b *testing.B) { run(b, newSample().start(b, sdkOnly), r) })
		}
	}
}

func BenchmarkStdio(b *testing.B) {
	eachBenchmark(b, func(b *testing.B, server *serve.Server, r request) {
		in, out, _ := streams(b, server)
		reader := bufio.NewReaderSize(out, 1<<20)
		ask := func(line []byte) []byte {
			_, _ = in.Write(line)
			response, _ := reader.ReadSlice('\n')
			return response
		}
		line := []byte(r.body + "\n")
		ask([]byte(initialize(legacy).body + "\n"))
		require.Contains(b, string(ask(line)), `"result"`)
		b.ReportAllocs()
		for b.Loop() {
			ask(line)
		}
	})
}

type discard struct{ header http.Header }

func (d discard) Header() http.Header       { return d.header }
func (discard) WriteHeader(int)             {}
func (discard) Write(p []byte) (int, error) { return len(p), nil }

func BenchmarkHTTP(b *testing.B) {
	eachBenchmark(b, func(b *testing.B, server *serve.Server, r request) {
		sent := httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader(r.body))
		sent.Header = r.header
		first := httptest.NewRecorder()
		server.ServeHTTP(first, sent)
		require.Contains(b, first.Body.String(), `"result"`)
		b.ReportAllocs()
		for b.Loop() {
			sent.Body = io.NopCloser(strings.NewReader(r.body))
			server.ServeHTTP(discard{http.Header{}}, sent)
		}
	})
}

func BenchmarkStartWith1000Tools(b *testing.B) {
	s := emptySample()
	for i := range 1000 {
		addTool(s, spec.Tool{Name: fmt.Sprint("tool_", i), Result: spec.TextResult}, returning("", nil))
	}
	b.ReportAllocs()
	for b.Loop() {
		server, err := gen.New(b.Context(), s.definition, s.wire)
		require.NoError(b, err)
		require.NoError(b, server.Close())
	}
}
