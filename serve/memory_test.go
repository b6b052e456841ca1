//go:build e2e && linux && !race

package serve_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/mcpgraft/mcpgraft/serve"
	"github.com/mcpgraft/mcpgraft/serve/gen"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

const (
	mebibyte  = 1 << 20
	memoryCap = 1024 * mebibyte
)

func init() { roles["heavy"] = runHeavyServer }

// runHeavyServer has tools that take and return much, and hold nothing themselves.
func runHeavyServer() {
	s, filler := emptySample(), strings.Repeat("x", 8*mebibyte)
	rows := make([]row, 30_000)
	addTool(s, spec.Tool{Name: "length", Result: spec.ValueResult}, func(_ context.Context, a sampleArgs) (int, error) { return len(a.Text), nil })
	addTool(s, spec.Tool{Name: "text", Result: spec.TextResult}, returning(filler, nil))
	addTool(s, spec.Tool{Name: "rows", Result: spec.ValueResult}, returning(rows, nil))
	addTool(s, spec.Tool{Name: "image", Result: spec.SDKResult}, returning(&mcp.ImageContent{MIMEType: "image/png", Data: []byte(filler[:6*mebibyte])}, nil))
	type vectors struct {
		Any []struct{ Vector [1536]float32 } `json:"any"`
	}
	store := &spec.Tool{Name: "store", Input: sampleInput}
	s.definition.Tools = append(s.definition.Tools, store)
	s.wirings = append(s.wirings, func(w *gen.Wiring) {
		gen.HandleTool(w, store, func(context.Context, vectors) (struct{}, error) { return struct{}{}, nil })
	})
	serve.Exit(gen.Run(context.Background(), s.definition, os.Args[1:], s.wire))
}

// A cappedServer has the default limits, and dies if it maps more than memoryCap.
type cappedServer struct {
	*pipe
	pid int
	url string
}

func startCapped(t *testing.T, args ...string) *cappedServer {
	cmd := command(t, args...)
	cmd.Env = append(cmd.Env, roleVariable+"=heavy")
	p, stderr := spawn(t, cmd)
	s := &cappedServer{pipe: p, pid: cmd.Process.Pid}
	require.NoError(t, unix.Prlimit(s.pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: memoryCap, Max: memoryCap}, nil))
	if len(args) > 0 {
		s.url = awaitURL(t, stderr)
	}
	return s
}

// peak returns the most that the server has had in memory, in MiB.
func (s *cappedServer) peak(t *testing.T) int {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.pid))
	require.NoError(t, err, "the server has died")
	found := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	require.NotNil(t, found, "the server has died")
	kibibytes, _ := strconv.Atoi(string(found[1]))
	return kibibytes >> 10
}

// crowd sends a request from many clients at once, and counts those that are served.
func (s *cappedServer) crowd(t *testing.T, clients int, r request) (served int) {
	var count atomic.Int64
	var group sync.WaitGroup
	for range clients {
		group.Go(func() {
			received, err := r.open(t.Context(), http.DefaultClient, http.MethodPost, s.url)
			if !assert.NoError(t, err) {
				return
			}
			defer received.Body.Close()
			start, _ := bufio.NewReader(received.Body).Peek(1024)
			_, _ = io.Copy(io.Discard, received.Body)
			if text := string(start); !strings.Contains(text, `"isError"`) && !strings.Contains(text, `"error"`) {
				count.Add(1)
			} else {
				assert.Regexp(t, "busy|memory", text)
			}
		})
	}
	group.Wait()
	return int(count.Load())
}

// stall opens connections that send text, and read no more than the start of an answer.
func (s *cappedServer) stall(t *testing.T, clients int, text string, isWhole bool) {
	address, err := url.Parse(s.url)
	require.NoError(t, err)
	var group sync.WaitGroup
	for range clients {
		conn, err := net.Dial("tcp", address.Host)
		require.NoError(t, err)
		t.Cleanup(func() { conn.Close() })
		require.NoError(t, conn.(*net.TCPConn).SetReadBuffer(4096))
		_, _ = io.WriteString(conn, text) // The server may have dropped it.
		if isWhole {
			group.Go(func() { _, _ = conn.Read(make([]byte, 1)) })
		}
	}
	group.Wait()
}

func (r request) onTheWire() string {
	var text strings.Builder
	fmt.Fprintf(&text, "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n", len(r.body))
	_ = r.header.Write(&text)
	return text.String() + "\r\n" + r.body
}

func textOfSize(size int) request {
	return toolCall(legacy, 1, "length", `{"text": "`+strings.Repeat("x", size-200)+`"}`)
}

func throughSDK(r request) request {
	r.body = strings.Replace(r.body, `"params":{`, `"params":{"requestState":"",`, 1)
	return r
}

func emptyObjects(count int) string { return "[" + strings.Repeat("{},", count) + "{}]" }

func TestMemoryStaysUnderItsCap(t *testing.T) {
	crowd := func(clients int, r request, someAreServed bool) func(*testing.T, *cappedServer) {
		return func(t *testing.T, s *cappedServer) {
			served := s.crowd(t, clients, r)
			t.Logf("%d of %d served", served, clients)
			assert.Equal(t, someAreServed, served > 0)
		}
	}
	stalled := func(r request) func(*testing.T, *cappedServer) {
		return func(t *testing.T, s *cappedServer) { s.stall(t, 100, r.onTheWire(), true) }
	}
	var headers strings.Builder
	for i := range 6000 {
		fmt.Fprintf(&headers, "X%d:\r\n", i)
	}
	for name, load := range map[string]func(*testing.T, *cappedServer){
		"largest requests":         crowd(20, textOfSize(16*mebibyte), true),
		"largest through the SDK":  crowd(20, throughSDK(textOfSize(16*mebibyte)), true),
		"arguments that expand":    crowd(50, toolCall(legacy, 1, "store", `{"any": `+emptyObjects(100_000)+`}`), false),
		"as far as they may":       crowd(20, toolCall(legacy, 1, "store", `{"any": `+emptyObjects(15_000)+`}`), true),
		"metadata that expands":    crowd(20, newRequest(legacy, 1, "ping", object{"_meta": object{"x": json.RawMessage(emptyObjects(150_000))}}), true),
		"large results":            crowd(100, toolCall(legacy, 1, "rows", "{}"), true),
		"unread text":              stalled(toolCall(legacy, 1, "text", "{}")),
		"unread rows":              stalled(toolCall(legacy, 1, "rows", "{}")),
		"unread rows from the SDK": stalled(throughSDK(toolCall(legacy, 1, "rows", "{}"))),
		"unread images":            stalled(toolCall(legacy, 1, "image", "{}")),
		"headers that never end": func(t *testing.T, s *cappedServer) {
			s.stall(t, 900, "POST /mcp HTTP/1.1\r\n"+headers.String(), false)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := startCapped(t, "--http", ":0")
			load(t, s)
			eventually(t, "small calls go on", func() bool {
				r, _ := toolCall(legacy, 1, "length", `{"text": "abc"}`).send(t.Context(), http.DefaultClient, s.url)
				return r.text() == `{"result":3}`
			})
			t.Logf("peak %d MiB", s.peak(t))
		})
	}
}

func TestMemoryStaysUnderItsCapOnStdio(t *testing.T) {
	s := startCapped(t)
	s.greeted()
	large := textOfSize(16 * mebibyte).body
	for id := range 20 {
		s.send(strings.Replace(large, `"id":1`, fmt.Sprintf(`"id":%d`, id), 1), toolCall(legacy, 100+id, "image", "{}").body)
	}
	for range 40 {
		line := receive(t, s.lines)
		require.NotRegexp(t, `"isError"|"error"`, line[:min(len(line), 1024)], "what is piped in waits for room")
	}
	t.Logf("peak %d MiB", s.peak(t))
}

func TestMemoryGrowsInLineWithTheInput(t *testing.T) {
	growth := func(size int) int {
		s := startCapped(t, "--http", ":0")
		before := s.peak(t)
		require.Equal(t, 1, s.crowd(t, 1, textOfSize(size)))
		return s.peak(t) - before
	}
	usual, tenfold := growth(16*mebibyte/10), growth(16*mebibyte)
	t.Logf("1.6 MiB takes %d MiB, and 16 MiB takes %d MiB", usual, tenfold)
	assert.Less(t, tenfold, 8*16)
}
