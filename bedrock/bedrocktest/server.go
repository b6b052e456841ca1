// Package bedrocktest is the API for testing without AWS: a stand-in for
// Bedrock's Converse operation, on loopback.
//
// Give [NewServer] a script of replies, made with [Ask] and [Say], and use
// [Server.Client] in place of your AWS client. The server refuses requests that
// Bedrock would refuse. It has no model, and checks no signature.
package bedrocktest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
)

// A Reply is one scripted response.
type Reply struct {
	Content []Block
	Stop    string
	// Throttled answers with a ThrottlingException instead.
	Throttled bool
}

// Say is a reply that ends the model's turn.
func Say(text string) Reply {
	return Reply{Content: []Block{{Text: &text}}, Stop: "end_turn"}
}

// Ask is a reply that waits for tool results.
func Ask(content ...Block) Reply {
	return Reply{Content: content, Stop: "tool_use"}
}

// Use is a tool use whose input is the given JSON.
func Use(id, name, input string) Block {
	return Block{ToolUse: &ToolUse{ID: id, Name: name, Input: json.RawMessage(input)}}
}

// A Server answers each valid request with the next reply of its script.
type Server struct {
	http *httptest.Server

	mu       sync.Mutex
	script   []Reply
	requests []Request
}

// NewServer starts a server that stops with the test.
func NewServer(t testing.TB, script ...Reply) *Server {
	s := &Server{script: script}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /model/{model}/converse", s.converse)
	s.http = httptest.NewServer(mux)
	t.Cleanup(s.http.Close)
	return s
}

// Client returns the AWS SDK's client, aimed at s. It has made-up credentials
// and reads no configuration, so it can reach nothing else. It retries at once.
func (s *Server) Client() *bedrockruntime.Client {
	return bedrockruntime.New(bedrockruntime.Options{
		Region:       "us-east-1",
		BaseEndpoint: &s.http.URL,
		HTTPClient:   s.http.Client(),
		Credentials:  credentials.NewStaticCredentialsProvider("test-key", "test-secret", ""),
		Retryer: retry.NewStandard(func(o *retry.StandardOptions) {
			o.Backoff = retry.BackoffDelayerFunc(func(int, error) (time.Duration, error) { return 0, nil })
		}),
	})
}

// Requests returns the valid requests so far, throttled ones included.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) converse(w http.ResponseWriter, r *http.Request) {
	request := Request{Model: r.PathValue("model")}
	err := json.NewDecoder(r.Body).Decode(&request)
	if err == nil {
		err = request.validate()
	}
	if err != nil {
		refuse(w, http.StatusBadRequest, "ValidationException", err.Error())
		return
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	if len(s.requests) > len(s.script) {
		refuse(w, http.StatusFailedDependency, "ModelErrorException", "the script has no more replies")
		return
	}
	reply := s.script[len(s.requests)-1]
	if reply.Throttled {
		refuse(w, http.StatusTooManyRequests, "ThrottlingException", "too many requests")
		return
	}
	respond(w, http.StatusOK, map[string]any{
		"output":     map[string]Message{"message": {Role: "assistant", Content: reply.Content}},
		"stopReason": reply.Stop,
		// A message counts as one token.
		"usage": map[string]int{"inputTokens": len(request.Messages), "outputTokens": 1, "totalTokens": len(request.Messages) + 1},
	})
}

func refuse(w http.ResponseWriter, status int, exception, message string) {
	w.Header().Set("X-Amzn-ErrorType", exception)
	respond(w, status, map[string]any{"message": message})
}

func respond(w http.ResponseWriter, status int, body map[string]any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client reports a broken body
}
