package serve_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/serve"
	"github.com/mcpgraft/mcpgraft/serve/gen"
	"github.com/mcpgraft/mcpgraft/serve/internal/authn/authntest"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// withCharge adds a tool that takes effect, and then asks. It reports the error
// of its question to stopped.
func (s *sample) withCharge() *sample {
	addTool(s, spec.Tool{Name: "charge", TakesRequest: true, Result: spec.TextResult}, func(ctx context.Context, _ sampleArgs) (string, error) {
		charges := s.calls.Add(1)
		answer, err := serve.Ask[struct {
			Receipt bool `json:"receipt"`
		}](ctx, gen.Request[*mcp.CallToolRequest](ctx), fmt.Sprint("Charged at ", time.Now(), ". A receipt?"))
		s.stopped <- err
		serve.Progress(ctx, 1, 1, "answered")
		return fmt.Sprint(charges, " ", answer.Receipt), err
	})
	return s
}

// charge calls that tool. With an earlier response, it answers its question.
func charge(arguments string, earlier ...response) request {
	meta := object{mcp.MetaKeyClientCapabilities: object{"elicitation": object{}}}
	params := object{"name": "charge", "arguments": json.RawMessage(arguments), "_meta": meta}
	for _, r := range earlier {
		var asked struct {
			Result struct {
				RequestState  string
				InputRequests object
			}
		}
		_ = json.Unmarshal([]byte(r.Body), &asked)
		for key := range asked.Result.InputRequests {
			params["inputResponses"] = object{key: object{"action": "accept", "content": object{"receipt": true}}}
		}
		params["requestState"], meta["progressToken"] = asked.Result.RequestState, "second"
	}
	return newRequest(modern, 1, "tools/call", params)
}

const notWaiting = "no call with these arguments is waiting"

func TestAMethodThatAsksRunsOnce(t *testing.T) {
	options := &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		return &mcp.ElicitResult{Action: "accept", Content: object{"receipt": true}}, nil
	}}
	everyClient(t, func() *sample { return newSample().withCharge() }, options, func(t *testing.T, session *mcp.ClientSession) {
		assert.Equal(t, "1 true", textOf(t, session, &mcp.CallToolParams{Name: "charge"}))
	})
}

func TestAStatelessServerRunsTheMethodAgainAndAsksOnce(t *testing.T) {
	s := newSample().withCharge()
	first, second := listen(t, s.start(t, serve.Stateless())), listen(t, s.start(t, serve.Stateless()))
	assert.Equal(t, "2 true", charge("{}", charge("{}").post(t, first)).post(t, second).text())
}

func TestAnAnswerReachesOnlyTheCallThatAsked(t *testing.T) {
	issuer := authntest.NewIssuer(t, audience)
	s := newSample().withCharge()
	url := listen(t, s.start(t, serve.WithOAuth(issuer.URL, audience)))
	own, other := issuer.Token(object{"sub": "own"}), issuer.Token(object{"sub": "other"})

	asked := charge(`{"n": 1, "text": "a"}`).as(own).post(t, url)
	assert.Contains(t, charge(`{"n": 1, "text": "a"}`, asked).as(other).post(t, url).text(), notWaiting)
	assert.Contains(t, charge(`{"n": 2, "text": "a"}`, asked).as(own).post(t, url).text(), notWaiting)

	answer := charge(`{"text": "a", "n": 1}`, asked).as(own)
	done := answer.post(t, url)
	assert.Equal(t, "1 true", done.text())
	require.Len(t, done.Earlier, 1)
	assert.Contains(t, done.Earlier[0], `"progressToken":"second"`)

	assert.Contains(t, answer.post(t, url).text(), notWaiting)
	assert.EqualValues(t, 1, s.calls.Load())
}

func TestWaitingForAnAnswerIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSample().withCharge()
		p := pipeTo(t, s.start(t, serve.WithLimits(serve.Limits{Calls: 2, SessionIdle: time.Second})))
		late := p.ask(charge("{}").body)
		assert.EqualError(t, receive(t, s.stopped), "the user did not answer within 1s")
		assert.Contains(t, p.ask(charge("{}", late).body).text(), notWaiting)

		p.ask(charge("{}").body)
		p.ask(charge("{}").body)
		assert.ErrorContains(t, receive(t, s.stopped), "too many other questions")
		assert.Equal(t, "room", p.ask(toolCall(modern, 2, "echo", `{"text": "room"}`).body).text())

		p.finish()
		assert.ErrorContains(t, receive(t, s.stopped), "shutting down")
	})
}

func TestAMethodThatOutlastsItsResponseKeepsItsRequestInTheBudget(t *testing.T) {
	s, release := newSample().withCharge(), make(chan struct{})
	addTool(s, spec.Tool{Name: "stuck", Timeout: time.Millisecond, Result: spec.TextResult}, func(context.Context, sampleArgs) (string, error) {
		<-release
		return "", nil
	})
	limits := serve.WithLimits(serve.Limits{MemoryBytes: 2 << 20})
	padding := `"_meta":{"padding":"` + strings.Repeat("x", 80<<10) + `",`
	padded := func(r request) request {
		r.body = strings.Replace(r.body, `"_meta":{`, padding, 1)
		return r
	}
	url, large := listen(t, s.start(t, limits)), padded(toolCall(modern, 1, "echo", "{}"))
	hasRoom := func() bool { return large.post(t, url).Status == http.StatusOK }

	asked := padded(charge("{}")).post(t, url)
	assert.False(t, hasRoom())
	assert.Equal(t, "1 true", charge("{}", asked).post(t, url).text())
	eventually(t, "the answered call gives its memory back", hasRoom)

	eventually(t, "a call times out", func() bool {
		return strings.Contains(padded(toolCall(modern, 1, "stuck", "{}")).post(t, url).Body, "has not stopped")
	})
	assert.False(t, hasRoom())
	close(release)
	eventually(t, "the call that timed out gives its memory back", hasRoom)
}

func TestAMethodMayTimeOutAsItsQuestionIsSent(t *testing.T) {
	s := emptySample()
	addTool(s, spec.Tool{Name: "charge", TakesRequest: true, Result: spec.TextResult}, func(ctx context.Context, _ sampleArgs) (string, error) {
		ctx, stop := context.WithTimeout(ctx, time.Duration(s.calls.Add(1))*10*time.Microsecond)
		defer stop()
		_, _ = serve.Ask[struct{ Receipt bool }](ctx, gen.Request[*mcp.CallToolRequest](ctx), "A receipt?")
		return "gave up", nil
	})
	url := listen(t, s.start(t))
	for range 50 {
		assert.Regexp(t, "gave up|A receipt", charge("{}").post(t, url).Body)
	}
}
