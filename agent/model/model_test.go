package model_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"canvass/agent/model"
	"canvass/agent/model/modeltest"
	"canvass/session/api"
)

func hello() model.Request { return model.Request{Input: []model.Item{model.User("Hello")}} }

func wantIn(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %.1500s", want, text)
		}
	}
}

func TestAStepStreamsAndIsReplayed(t *testing.T) {
	modeltest.EachAPI(t, func(t *testing.T, protocol string) {
		t.Helper()
		calls := []modeltest.ToolCall{{Name: "read_document", Arguments: `{"label":"Q1 and more"}`}, {Name: "read_document", Arguments: `{"lab`}}
		s := modeltest.Start(t, protocol, modeltest.Reply{Reasoning: "Look at Q1 first.", Text: "Reading Q1 now.", Calls: calls}, modeltest.Say("Done."), modeltest.Say("Hi."))
		m, req, streamed := s.Model(), hello(), ""
		req.Tools = api.ClientTools()
		resp, err := m.Stream(t.Context(), req, func(e model.Event) { streamed += e.Text })
		if want := `Look at Q1 first.Reading Q1 now.{"label":"Q1 and more"}{"lab`; err != nil || streamed != want {
			t.Fatalf("streamed %q, %v", streamed, err)
		}
		if resp.Usage.Input == 0 || resp.Usage.Output == 0 || resp.Text() != "Reading Q1 now." {
			t.Errorf("response: %+v", resp)
		}
		req.Input = append(req.Input, resp.Items...)
		for _, call := range resp.Calls() {
			req.Input = append(req.Input, model.Result(call, `url="https://panel.example/?secret=abc123"`))
		}
		if _, err := m.Stream(t.Context(), req, nil); err != nil {
			t.Fatal(err)
		}
		body := s.Last().Body
		wantIn(t, body, `"strict":true`, `"arguments":"{}"`, "secret=__MASKED__")
		if protocol == model.ChatCompletions {
			return
		}
		wantIn(t, body, `"encrypted_content":"sealed-1"`, `"phase":"commentary"`, `"store":false`, `"effort":"medium"`)
		other, _ := model.New(model.Settings{Name: "other", BaseURL: s.URL, API: protocol}, func(string) string { return "" })
		if _, err := other.Stream(t.Context(), req, nil); err != nil || strings.Contains(s.Last().Body, "sealed") {
			t.Errorf("another model was sent the reasoning (%v)", err)
		}
	})
}

func TestFailures(t *testing.T) {
	busy, ok := modeltest.RateLimited(), modeltest.Say("Fine.")
	quota := modeltest.Reply{Code: "insufficient_quota", Message: "No credit."}
	refusedQuota := quota
	refusedQuota.Status = http.StatusTooManyRequests
	for name, c := range map[string]struct {
		script []modeltest.Reply // all of it must be used
		want   string
	}{
		"429 twice":            {[]modeltest.Reply{busy, busy, ok}, ""},
		"429 for good":         {[]modeltest.Reply{busy, busy, busy}, "rate limit (429)"},
		"quota":                {[]modeltest.Reply{refusedQuota}, "out of quota"},
		"quota in the stream":  {[]modeltest.Reply{quota}, "No credit"},
		"cut before any text":  {[]modeltest.Reply{{Cut: true}, ok}, ""},
		"cut after some text":  {[]modeltest.Reply{{Text: "Well", Cut: true}}, "lost before the answer ended"},
		"overflow once":        {[]modeltest.Reply{modeltest.Overflow(), ok}, ""},
		"overflow in a stream": {[]modeltest.Reply{{Code: "context_length_exceeded"}, modeltest.Overflow()}, "start a new one"},
		"wrong key":            {[]modeltest.Reply{{Status: http.StatusUnauthorized, Message: "Bad key sk-1"}}, "refused the API key"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			modeltest.EachAPI(t, func(t *testing.T, protocol string) {
				t.Helper()
				s := modeltest.Start(t, protocol, c.script...)
				resp, err := s.Model().Stream(t.Context(), hello(), nil)
				if c.want == "" && (err != nil || resp.Text() != "Fine.") || c.want != "" && (err == nil || !strings.Contains(err.Error(), c.want)) {
					t.Errorf("got %q, %v; want the error %q", resp.Text(), err, c.want)
				}
				if n := len(s.Requests()); n != len(c.script) {
					t.Errorf("%d requests, want %d", n, len(c.script))
				}
			})
		})
	}
}

func TestOverflowShortensWhatIsOldAndIsRemembered(t *testing.T) {
	s := modeltest.Start(t, model.Responses, modeltest.Overflow(), modeltest.Say("a"), modeltest.Say("b"))
	req := hello()
	for _, result := range []string{strings.Repeat("old ", 5000), strings.Repeat("new ", 500)} {
		call := model.Item{Kind: model.ToolCall, CallID: result[:3], Tool: "read_document"}
		req.Input = append(req.Input, call, model.Result(call, result))
	}
	m := s.Model()
	for range 2 {
		if _, err := m.Stream(t.Context(), req, nil); err != nil {
			t.Fatal(err)
		}
		if r := s.Last(); len(r.Results[0]) > 400 || len(r.Results[1]) != 2000 || r.User() != "Hello" {
			t.Errorf("sent %.900s", r.Body)
		}
	}
}

func TestStopEndsAStream(t *testing.T) {
	s := modeltest.Start(t, model.ChatCompletions, modeltest.Reply{Text: "Thinking", Hold: make(chan struct{})})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	if _, err := s.Model().Stream(ctx, hello(), func(model.Event) { stop() }); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestAskHasAWrongShapeCorrected(t *testing.T) {
	type answer struct {
		Count int `json:"count"`
	}
	modeltest.EachAPI(t, func(t *testing.T, protocol string) {
		t.Helper()
		s := modeltest.Start(t, protocol, modeltest.Say(`{"count":"two"}`), modeltest.Say("```json\n{\"count\":2}\n```"))
		if got, err := model.Ask[answer](t.Context(), s.Model(), "Count.", "a b"); err != nil || got.Count != 2 {
			t.Fatal(got, err)
		}
		wantIn(t, s.Last().Body, "json_schema", "count must be of type integer")
	})
}

func TestAttachments(t *testing.T) {
	modeltest.EachAPI(t, func(t *testing.T, protocol string) {
		t.Helper()
		s := modeltest.Start(t, protocol, modeltest.Say("Seen."))
		image := model.File{MediaType: "image/png", DataURL: "data:image/png;base64,AAAA"}
		pdf := model.File{Name: "q.pdf", MediaType: "application/pdf", DataURL: "data:application/pdf;base64,BBBB", Text: func() string { return "Q1. Age?" }}
		if _, err := s.Model().Stream(t.Context(), model.Request{Input: []model.Item{model.User("See", image, pdf)}}, nil); err != nil {
			t.Fatal(err)
		}
		wantIn(t, s.Last().Body, image.DataURL, map[string]string{model.Responses: pdf.DataURL, model.ChatCompletions: "Q1. Age?"}[protocol])
	})
}

func TestTheEnvironmentsOpenAIKeyStaysAwayFromOtherServers(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "sk-openai")
	t.Setenv("OPENAI_ORG_ID", "org-1")
	s := modeltest.Start(t, model.ChatCompletions, modeltest.Say("Hi."))
	if _, err := s.Model().Stream(t.Context(), hello(), nil); err != nil {
		t.Fatal(err)
	}
	if h := s.Last().Header; h.Get("Authorization")+h.Get("OpenAI-Organization") != "" {
		t.Errorf("headers: %v", h)
	}
}

func TestARefusedAttachmentDoesNotEndTheConversation(t *testing.T) {
	refusal := modeltest.Reply{Status: http.StatusBadRequest, Message: "This model does not support image input."}
	s := modeltest.Start(t, model.ChatCompletions, refusal, modeltest.Say("I cannot see it."))
	image := model.File{Name: "shot.png", MediaType: "image/png", DataURL: "data:image/png;base64,AAAA"}
	if _, err := s.Model().Stream(t.Context(), model.Request{Input: []model.Item{model.User("See", image), model.User("Well?")}}, nil); err != nil {
		t.Fatal(err)
	}
	wantIn(t, s.Last().User(), `cannot be shown "shot.png"`, "Well?")
}
