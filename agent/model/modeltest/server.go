// Package modeltest is a scripted model server on loopback, for tests. It
// speaks both APIs, and refuses a history that a real server would refuse.
package modeltest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"canvass/agent/model"
)

// EachAPI runs a test once for each API.
func EachAPI(t *testing.T, test func(t *testing.T, api string)) {
	t.Helper()
	for _, api := range []string{model.Responses, model.ChatCompletions} {
		t.Run(api, func(t *testing.T) {
			t.Parallel()
			test(t, api)
		})
	}
}

// A Reply is the server's answer to one request.
type Reply struct {
	Reasoning string
	Text      string
	Calls     []ToolCall

	// Status, if set, refuses the request with Code and Message. With only
	// Code, the error comes inside the stream, after the rest.
	Status        int
	Code, Message string
	// Cut drops the connection before the stream's end.
	Cut bool
	// OutOfTokens ends the answer as too long.
	OutOfTokens bool
	// Hold keeps the stream open after its text until the channel is closed.
	Hold <-chan struct{}
	// From makes the reply from the request, in place of the other fields.
	From func(Request) Reply
}

// A ToolCall is a call with its arguments as the model would write them.
type ToolCall struct{ Name, Arguments string }

// Say returns a reply of text.
func Say(text string) Reply { return Reply{Text: text} }

// SayJSON returns a reply that answers model.Ask.
func SayJSON(v any) Reply { return Say(encode(v)) }

// Call returns a reply that calls a tool. A string is sent as it is, and any
// other value as JSON.
func Call(name string, arguments any) Reply {
	text, ok := arguments.(string)
	if !ok {
		text = encode(arguments)
	}
	return Reply{Calls: []ToolCall{{name, text}}}
}

// RateLimited returns a 429 that may be retried at once.
func RateLimited() Reply {
	return Reply{Status: http.StatusTooManyRequests, Code: "rate_limit_exceeded", Message: "Rate limit reached."}
}

// Overflow returns the refusal of a request that is too long.
func Overflow() Reply {
	return Reply{Status: http.StatusBadRequest, Code: "context_length_exceeded", Message: "The input is too long."}
}

func encode(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// A Server answers requests with its replies, in order.
type Server struct {
	URL string // the base URL

	tb  testing.TB
	api string

	mu       sync.Mutex
	script   []Reply
	always   func(Request) Reply
	requests []Request
}

// Start starts a server that ends with the test. api is model.Responses or
// model.ChatCompletions. A request beyond the script fails the test.
func Start(tb testing.TB, api string, script ...Reply) *Server {
	tb.Helper()
	s := &Server{tb: tb, api: api, script: script}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// Add appends replies to the script.
func (s *Server) Add(script ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = append(s.script, script...)
}

// Always answers every request that comes after the script.
func (s *Server) Always(reply func(Request) Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.always = reply
}

// Requests returns those that have come so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests[:len(s.requests):len(s.requests)]
}

// Last returns the latest request.
func (s *Server) Last() Request {
	s.tb.Helper()
	requests := s.Requests()
	if len(requests) == 0 {
		s.tb.Fatal("the model got no request")
	}
	return requests[len(requests)-1]
}

// Env returns the variables that point canvass at the server.
func (s *Server) Env() []string {
	return []string{"OPENAI_BASE_URL=" + s.URL, "OPENAI_API_KEY=test-key", "CANVASS_MODEL_API=" + s.api}
}

// Model returns the real client, pointed at the server.
func (s *Server) Model() model.Model {
	s.tb.Helper()
	m, err := model.New(model.Settings{BaseURL: s.URL, API: s.api}, func(string) string { return "" })
	if err != nil {
		s.tb.Fatal(err)
	}
	return m
}

// next records a request and returns its number and its reply.
func (s *Server) next(req Request) (int, Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, req)
	reply := Reply{From: s.always}
	if len(s.script) > 0 {
		reply, s.script = s.script[0], s.script[1:]
	} else if s.always == nil {
		s.tb.Errorf("the script has no reply for request %d, which ends with: %.300s", len(s.requests), req.Result()+req.User())
		reply = Reply{Status: http.StatusBadRequest, Message: "The script has ended."}
	}
	return len(s.requests), reply
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client gave up
	}
	req, err := parseRequest(r, body)
	n, reply := s.next(req)
	if err != nil {
		s.tb.Errorf("a real server would refuse request %d: %v", n, err)
		reply = Reply{Status: http.StatusBadRequest, Message: err.Error()}
	}
	if reply.From != nil {
		reply = reply.From(req)
	}
	if reply.Status != 0 {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Retry-After-Ms", "1")
		w.WriteHeader(reply.Status)
		fmt.Fprint(w, encode(object{"error": reply.failure()}))
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	out := &stream{w: w, gone: r.Context().Done(), reply: reply, n: n, inputTokens: len(body) / 4}
	if strings.HasSuffix(r.URL.Path, "/responses") {
		out.responses()
	} else {
		out.completions()
	}
}

func (r Reply) failure() object { return object{"code": r.Code, "message": r.Message} }
