package serve_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/mcpgraft/mcpgraft/serve"
	"github.com/mcpgraft/mcpgraft/serve/gen"
	"github.com/mcpgraft/mcpgraft/serve/internal/authn/authntest"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// office has a tool, and a resource and a prompt on its method, for each of three sets of traits.
func office() *sample {
	s := emptySample()
	for name, traits := range map[string]spec.Traits{"read": {Category: "mail", ReadOnly: true}, "send": {Category: "mail"}, "plan": {Category: "calendar", ReadOnly: true}} {
		addTool(s, spec.Tool{Name: name, Category: traits.Category, ReadOnly: traits.ReadOnly, Result: spec.TextResult}, returning("served", nil))
		addResource(s, spec.Resource{URI: "office://" + name, Name: name, Tool: &traits, Result: spec.TextResult}, returning("served", nil))
		addPrompt(s, spec.Prompt{Name: name, Tool: &traits, Result: spec.TextResult}, returning("served", nil))
	}
	addResource(s, spec.Resource{URI: "office://about", Name: "about", Result: spec.TextResult}, returning("served", nil))
	return s
}

func TestToolsChosenAtRunTime(t *testing.T) {
	bothPaths(t, func(t *testing.T, path serve.Option) {
		for name, c := range map[string]struct {
			opts                     []serve.Option
			readOnly, toolsets, want string
		}{
			"all":               {want: "read send plan"},
			"read-only":         {opts: []serve.Option{serve.ReadOnly()}, want: "read plan"},
			"a toolset":         {opts: []serve.Option{serve.WithToolsets("mail")}, want: "read send"},
			"by headers":        {readOnly: "true", toolsets: "mail", want: "read"},
			"two by header":     {toolsets: " mail, calendar", want: "read send plan"},
			"a header narrows":  {opts: []serve.Option{serve.WithToolsets("mail")}, readOnly: "TRUE", want: "read"},
			"and never widens":  {opts: []serve.Option{serve.ReadOnly(), serve.WithToolsets("mail")}, readOnly: "false", toolsets: "mail,calendar", want: "read"},
			"nothing in common": {opts: []serve.Option{serve.WithToolsets("mail")}, toolsets: "calendar"},
		} {
			url := listen(t, office().start(t, append(c.opts, path)...))
			send := func(method string, params object) response {
				return newRequest(modern, 1, method, params).with("X-MCP-Readonly", c.readOnly).with("X-MCP-Toolsets", c.toolsets).post(t, url)
			}
			for _, tool := range []string{"read", "send", "plan"} {
				served := strings.Contains(c.want, tool)
				for _, list := range []string{"tools/list", "resources/list", "prompts/list"} {
					r := send(list, nil)
					assert.Equal(t, served, strings.Contains(r.Body, `"name":"`+tool+`"`), "%s: %s in %s", name, tool, list)
					assert.Equal(t, c.readOnly+c.toolsets != "", r.Result.CacheScope == "private", name)
				}
				for _, r := range []response{
					send("tools/call", object{"name": tool}), send("prompts/get", object{"name": tool}), send("resources/read", object{"uri": "office://" + tool}),
				} {
					assert.Equal(t, !served, strings.Contains(r.Body, "is left out"), "%s: %s", name, r.Body)
					assert.Equal(t, served, strings.Contains(r.Body, `"served"`), "%s: %s", name, r.Body)
				}
			}
			assert.Contains(t, send("resources/read", object{"uri": "office://about"}).Body, `"served"`)
		}
	})
}

func TestNoScopeIsAskedForWhatAHeaderLeavesOut(t *testing.T) {
	s := emptySample()
	addTool(s, spec.Tool{Name: "erase", Scopes: []string{"admin"}, Result: spec.TextResult}, returning("served", nil))
	url, erase := listen(t, s.start(t)), toolCall(modern, 1, "erase", "{}")
	assert.Equal(t, http.StatusForbidden, erase.post(t, url).Status)
	assert.Contains(t, erase.with("X-MCP-Readonly", "true").post(t, url).text(), "is left out")
}

func TestAnUnknownToolsetIsRefused(t *testing.T) {
	const want = `unknown toolset "male"; the toolsets are: calendar, mail`
	s := office()
	_, err := gen.New(t.Context(), s.definition, s.wire, serve.WithToolsets("male"))
	assert.EqualError(t, err, want)

	url, list := listen(t, s.start(t)), newRequest(modern, 1, "tools/list", nil)
	refused := list.with("X-MCP-Toolsets", "mail,male").post(t, url)
	assert.Equal(t, http.StatusBadRequest, refused.Status)
	assert.Equal(t, want, refused.Error.Message)
	assert.Equal(t, http.StatusBadRequest, list.with("X-MCP-Readonly", "please").post(t, url).Status)
}

// record serves a request without a network, so that time can be faked.
func record(server http.Handler, r request, from string) *httptest.ResponseRecorder {
	sent, recorder := httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader(r.body)), httptest.NewRecorder()
	sent.Header, sent.RemoteAddr = r.header, from
	server.ServeHTTP(recorder, sent)
	return recorder
}

func TestEachCallerHasARateLimit(t *testing.T) {
	const refusal = "past the rate limit of 2/h; the call was not run, so try again in 1"
	bothPaths(t, func(t *testing.T, path serve.Option) {
		issuer, limit, call := authntest.NewIssuer(t, audience), serve.WithRateLimit(2, time.Hour), toolCall(modern, 1, "echo", "{}")
		s := newSample()
		users, addresses := s.start(t, path, limit, serve.WithOAuth(issuer.URL, audience)), s.start(t, path, limit)
		as := func(user, from string) string {
			return record(users, call.as(issuer.Token(object{"sub": user})), from).Body.String()
		}
		from := func(address string) string { return record(addresses, call, address).Body.String() }
		for range 2 {
			assert.NotContains(t, as("billing", "192.0.2.1:1"), refusal)
			assert.NotContains(t, from("[2001:db8::1]:1"), refusal)
		}
		assert.Contains(t, as("billing", "192.0.2.2:1"), refusal)
		assert.Contains(t, from("[2001:db8::2]:2"), refusal)
		assert.NotContains(t, as("support", "192.0.2.1:1"), refusal)
		assert.NotContains(t, from("192.0.2.1:1"), refusal)
		assert.EqualValues(t, 6, s.calls.Load())
	})
}

func TestCallsQueuedForOneInstanceLeaveRoomForOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 4
		s := newSample()
		var turns gen.Serial
		addTool(s, spec.Tool{Name: "slow", Result: spec.TextResult}, func(ctx context.Context, _ sampleArgs) (string, error) {
			if err := turns.Enter(ctx); err != nil {
				return "", err
			}
			time.Sleep(time.Second)
			return "finished", nil
		})
		server := s.start(t, serve.WithLimits(serve.Limits{Calls: limit}))
		call := func(tool string) string {
			return record(server, toolCall(modern, 1, tool, `{"text": "served"}`), "").Body.String()
		}
		for range 2 {
			answers := make(chan string)
			for range 1 + limit {
				go func() { answers <- call("slow") }()
				synctest.Wait()
			}
			assert.Contains(t, call("echo"), "served")
			assert.Contains(t, call("slow"), "limit of 4 calls waiting for one instance")
			for range 1 + limit {
				assert.Contains(t, <-answers, "finished")
			}
		}
	})
}

func TestALongCallReportsProgressByItself(t *testing.T) {
	bothPaths(t, func(t *testing.T, path serve.Option) {
		synctest.Test(t, func(t *testing.T) {
			s := emptySample()
			addTool(s, spec.Tool{Name: "long"}, func(ctx context.Context, _ sampleArgs) (struct{}, error) {
				time.Sleep(25 * time.Second)
				serve.Progress(ctx, 0.5, 1, "half")
				time.Sleep(39 * time.Second)
				serve.Progress(ctx, 0.6, 1, "more")
				return struct{}{}, nil
			})
			server := s.start(t, path)
			body := record(server, newRequest(modern, 1, "tools/call", object{"name": "long", "_meta": object{"progressToken": "p"}}), "").Body.String()
			var reports []float64
			for line := range strings.Lines(body) {
				var message struct{ Params *struct{ Progress float64 } }
				if json.Unmarshal([]byte(strings.TrimPrefix(line, "data: ")), &message) == nil && message.Params != nil {
					reports = append(reports, message.Params.Progress)
				}
			}
			require.InDeltaSlice(t, []float64{0, 0, 0.5, 0.5, 0.5, 0.5, 0.6}, reports, 0.001, body)
			assert.IsIncreasing(t, reports)
			assert.NotContains(t, record(server, toolCall(modern, 2, "long", "{}"), "").Body.String(), "progress")
		})
	})
}

func TestTheLogSaysWhatToDoAboutAClientsOwnKey(t *testing.T) {
	var log transcript
	p := pipeTo(t, newSample().start(t, log.logger())).greeted()
	for id := range 3 {
		assert.True(t, p.ask(toolCall(legacy, id, "echo", `{"chat_id": "private"}`).body).Result.IsError)
	}
	assert.Equal(t, 1, strings.Count(log.String(), "ignored_arguments"))
	assert.Contains(t, log.String(), "key=chat_id")
	assert.NotContains(t, log.String(), "private")
}
