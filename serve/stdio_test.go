package serve_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/serve"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

func TestStdioOutlivesBadLines(t *testing.T) {
	p := pipeTo(t, newSample().start(t, serve.WithLimits(serve.Limits{RequestBytes: 100 << 10}))).greeted()
	padded := func(size int) string {
		return `"method":"tools/call","params":{"name":"echo","arguments":{"id":99,"text":"` + strings.Repeat("x", size) + `"}}`
	}
	for _, test := range []struct {
		line string
		code int64
		id   string
	}{
		{`{"jsonrpc":"2.0","id":1,"meth`, jsonrpc.CodeParseError, "null"},
		{`hello`, jsonrpc.CodeParseError, "null"},
		{`[1,`, jsonrpc.CodeParseError, "null"},
		{`{"jsonrpc":"2.0","id":1,"method":"ping"} trailing`, jsonrpc.CodeParseError, "null"},
		{`42`, jsonrpc.CodeInvalidRequest, "null"},
		{`[]`, jsonrpc.CodeInvalidRequest, "null"},
		{`[{"jsonrpc":"2.0","id":1,"method":"ping"}]`, jsonrpc.CodeInvalidRequest, "null"},
		{`{"id":2,"method":"ping"}`, jsonrpc.CodeInvalidRequest, "2"},
		{`{"id":2,"method":"ping","result":1}`, jsonrpc.CodeInvalidRequest, "2"},
		{`{"jsonrpc":"2.0","id":3,"method":"nope"}`, jsonrpc.CodeMethodNotFound, "3"},
		{`{"jsonrpc":"2.0","id":4,"method":"ping","params":` + strings.Repeat("[", 20000) + strings.Repeat("]", 20000) + `}`, jsonrpc.CodeInvalidRequest, "4"},
		{`{"jsonrpc":"2.0","id":"first",` + padded(1<<20) + `}`, jsonrpc.CodeInvalidRequest, `"first"`},
		{`{` + padded(1<<20) + `,"jsonrpc":"2.0","id":5}`, jsonrpc.CodeInvalidRequest, "5"},
		{`{` + padded(100<<10) + `,"id":6,"jsonrpc":"2.0"}`, jsonrpc.CodeInvalidRequest, "6"},
	} {
		r := p.ask(test.line)
		require.NotNil(t, r.Error, "%.80s", test.line)
		assert.Equal(t, test.code, r.Error.Code, "%.80s", test.line)
		assert.Equal(t, test.id, string(r.ID), "%.80s", test.line)
		assert.Equal(t, "still here", p.ask(toolCall(legacy, 9, "echo", `{"text": "still here"}`).body).text())
	}
}

func TestStdioReadsLinesAsPeopleSaveThem(t *testing.T) {
	p := pipeTo(t, newSample().start(t))
	_, err := io.WriteString(p.in, "\ufeff"+initialize(legacy).body+" \r\n\r\n\n  "+toolCall(legacy, 1, "echo", `{"text": "no newline"}`).body)
	require.NoError(t, err)
	responses := p.finish()
	require.Len(t, responses, 2)
	assert.Nil(t, responses[0].Error)
	assert.Equal(t, "no newline", responses[1].text())
}

func TestStdioAnswersWhatWasPipedIn(t *testing.T) {
	for _, era := range eras {
		p := pipeTo(t, newSample().start(t))
		var lines, want, got []string
		if era == legacy {
			lines, want = []string{initialize(legacy).body, newRequest(legacy, nil, "notifications/initialized", nil).body}, []string{""}
		}
		for i := range 200 {
			lines = append(lines, toolCall(era, i, "sleep", fmt.Sprintf(`{"n": %d, "text": "%d"}`, i%20, i)).body)
			want = append(want, fmt.Sprint(i))
		}
		p.send(lines...)
		for _, r := range p.finish() {
			got = append(got, r.text())
		}
		assert.ElementsMatch(t, want, got)
	}
}

func TestEndOfInputEndsStreamsAndQuestions(t *testing.T) {
	p := pipeTo(t, callingBack().start(t)).greeted()
	p.send(toolCall(legacy, 1, "confirm", "{}").body)
	require.Equal(t, "elicitation/create", p.next().Method)
	p.send(listenRequest(2).body)
	require.Equal(t, "notifications/subscriptions/acknowledged", p.next().Method)

	byID := map[string]response{}
	for _, r := range p.finish() {
		byID[string(r.ID)] = r
	}
	assert.Contains(t, byID["1"].text(), "closed its end")
	assert.Contains(t, byID["2"].Body, `"result"`)
}

func TestStdioCancellation(t *testing.T) {
	bothPaths(t, func(t *testing.T, path serve.Option) {
		s := newSample()
		p := pipeTo(t, s.start(t, path)).greeted()
		p.send(toolCall(legacy, "slow", "wait", "{}").body)
		receive(t, s.started)

		again := p.ask(toolCall(legacy, "slow", "echo", "{}").body)
		assert.Equal(t, "null", string(again.ID))
		assert.Contains(t, again.Error.Message, "already in use")
		assert.Equal(t, "meanwhile", p.ask(toolCall(legacy, 2, "echo", `{"text": "meanwhile"}`).body).text())

		p.send(cancellation("slow").body)
		assert.ErrorIs(t, receive(t, s.stopped), context.Canceled)
		assert.Empty(t, p.finish(), "a cancelled request must get no response")
	})
}

func TestStdioStopsWhenTheClientStopsListening(t *testing.T) {
	s := newSample()
	in, out, wait := streams(t, s.start(t))
	fmt.Fprintln(in, toolCall(modern, 1, "wait", "{}").body)
	receive(t, s.started)
	out.Close()
	fmt.Fprintln(in, toolCall(modern, 2, "echo", "{}").body)
	assert.Error(t, receive(t, s.stopped))
	assert.NoError(t, wait())
}

func TestStdioFailsIfItsAnswersAreLost(t *testing.T) {
	diskFull := errors.New("no space left on device")
	reader, out := io.Pipe()
	reader.CloseWithError(diskFull)
	in := strings.NewReader(toolCall(modern, 1, "sleep", `{"n": 5}`).body)
	assert.ErrorIs(t, inner(newSample().start(t)).ServeStreams(t.Context(), in, out), diskFull)
}

func TestStdioBatchesOfTheRevisionThatHasThem(t *testing.T) {
	p := pipeTo(t, newSample().start(t))
	p.ask(initialize("2025-03-26").body)
	r := p.ask("[" + toolCall(legacy, 1, "echo", `{"text": "one"}`).body + "," + cancellation(7).body + ",3," + toolCall(legacy, 2, "fail", "{}").body + "]")
	assert.Regexp(t, `^\[\{.*\}\]$`, r.Body)
	for _, want := range []string{`"one"`, "mailbox is full", "-32600"} {
		assert.Contains(t, r.Body, want)
	}
}

func TestAClientThatIsSlowToReadIsNotRefused(t *testing.T) {
	const calls = 3000
	s := newSample()
	in, out, wait := streams(t, s.start(t))
	text := strings.Repeat("x", 1<<10)
	var lines []string
	for i := range calls {
		lines = append(lines, toolCall(modern, i, "echo", `{"text": "`+text+`"}`).body)
	}
	fmt.Fprintln(in, toolCall(modern, "first", "echo", "{}").body)
	_, err := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, err)
	fmt.Fprintln(in, strings.Join(lines, "\n"))

	responses := newPipe(t, in, out, wait).finish()
	require.Len(t, responses, calls)
	for _, r := range responses {
		require.Equal(t, text, r.text())
	}
}

func TestASessionsSubscriptionsAreBounded(t *testing.T) {
	p := pipeTo(t, callingBack().start(t)).greeted()
	ask := func(method string, file int) response {
		return p.ask(newRequest(legacy, 1, method, object{"uri": fmt.Sprint("sample://files/", file)}).body)
	}
	for i := range 1000 {
		require.Nil(t, ask("resources/subscribe", i).Error)
	}
	assert.EqualError(t, ask("resources/subscribe", -1).Error, "a client may subscribe to at most 1000 resources")
	assert.Nil(t, ask("resources/unsubscribe", 0).Error)
	assert.Nil(t, ask("resources/subscribe", -1).Error)
}

func TestStdioQueuesBrieflyPastTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := pipeTo(t, newSample().start(t, serve.WithLimits(serve.Limits{Calls: 1}))).greeted()
		for i := range 100 {
			p.send(toolCall(legacy, i, "sleep", `{"n": 200, "text": "served"}`).body)
		}
		time.Sleep((500 * time.Millisecond))
		synctest.Wait()
		assert.Len(t, p.lines, 99, "all but the running call have their answer")

		served := 0
		for _, r := range p.finish() {
			if r.text() == "served" {
				served++
			} else {
				assert.Contains(t, r.text(), "limit of 1 calls")
			}
		}
		assert.Equal(t, 3, served)
	})
}

func TestAQueuedCallCanBeCancelled(t *testing.T) {
	bothPaths(t, func(t *testing.T, path serve.Option) {
		synctest.Test(t, func(t *testing.T) {
			var log transcript
			s := newSample()
			p := pipeTo(t, s.start(t, path, log.logger(), serve.WithLimits(serve.Limits{Calls: 1}))).greeted()
			p.send(toolCall(legacy, 1, "wait", "{}").body)
			receive(t, s.started)
			p.send(toolCall(legacy, 2, "echo", "{}").body)
			synctest.Wait()
			p.send(cancellation(2).body)
			synctest.Wait()
			assert.Contains(t, log.String(), "tool=echo duration=0s outcome=cancelled")

			close(s.release)
			assert.Len(t, p.finish(), 1)
			assert.Zero(t, s.calls.Load())
		})
	})
}

func TestEndOfInputDoesNotWaitForGoodOnACancelledCall(t *testing.T) {
	bothPaths(t, func(t *testing.T, path serve.Option) {
		synctest.Test(t, func(t *testing.T) {
			s := newSample()
			defer close(s.release)
			addTool(s, spec.Tool{Name: "deaf", Result: spec.TextResult}, s.ignoreContext)
			p := pipeTo(t, s.start(t, path)).greeted()
			p.send(toolCall(legacy, 1, "deaf", "{}").body)
			receive(t, s.started)
			p.send(cancellation(1).body, cancellation(1).body)
			assert.Empty(t, p.finish())
		})
	})
}

// The reader runs a lone call itself, and hands over if the call lasts. These
// calls end before, at and after that moment.
func TestStdioLosesNoLineWhenTheReaderHandsOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := pipeTo(t, newSample().start(t)).greeted()
		for i := range 300 {
			p.send(toolCall(legacy, 1, "sleep", fmt.Sprintf(`{"n": %d, "text": "lone"}`, i%3)).body)
			p.send(toolCall(legacy, 2, "echo", `{"text": "next"}`).body)
			require.ElementsMatch(t, []string{"lone", "next"}, []string{p.next().text(), p.next().text()})
			synctest.Wait()
		}
		_, err := io.WriteString(p.in, toolCall(legacy, 3, "sleep", `{"n": 5, "text": "no newline"}`).body)
		require.NoError(t, err)
		rest := p.finish()
		require.Len(t, rest, 1)
		assert.Equal(t, "no newline", rest[0].text())
	})
}

func TestASlowCallHoldsUpNoQuickOne(t *testing.T) {
	s := newSample()
	p := pipeTo(t, s.start(t)).greeted()
	const quick = 200
	var lines []string
	for id := range quick {
		if id == quick/2 {
			lines = append(lines, toolCall(legacy, quick, "wait", `{}`).body)
		}
		lines = append(lines, toolCall(legacy, id, "echo", `{"text": "quick"}`).body)
	}
	// The input ends in a message that is no call, so no response takes the held ones along.
	p.send(strings.Join(lines, "\n") + "\n" + `{"jsonrpc": "2.0", "method": "notifications/roots/list_changed"}`)
	for range quick {
		require.Equal(t, "quick", p.next().text())
	}
	close(s.release)
	assert.Equal(t, "released", p.next().text())
}
