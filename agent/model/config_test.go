package model

import (
	"fmt"
	"strings"
	"testing"
)

// These only choose a server; none is called.
func TestChoiceOfServerKeyAndAPI(t *testing.T) {
	type env = map[string]string
	for _, c := range []struct {
		env      env
		settings Settings
		want     string
	}{
		{env{}, Settings{}, "No model is set"},
		{env{"OPENAI_API_KEY": "o"}, Settings{}, "api.openai.com gpt-5.6-luna key=o responses medium"},
		{env{"AI_GATEWAY_API_KEY": "g"}, Settings{}, "ai-gateway.vercel.sh openai/gpt-5.6-luna key=g responses medium"},
		{env{"OPENROUTER_API_KEY": "r", "CANVASS_REASONING": "high"}, Settings{Reasoning: "low"}, "openrouter.ai openai/gpt-5.6-luna key=r responses high"},
		{env{"OPENAI_BASE_URL": "http://localhost:8000/v1", "AI_GATEWAY_API_KEY": "g", "CANVASS_MODEL": "q"}, Settings{APIKey: "s"}, "localhost:8000 q key= chat/completions"},
		{env{"OPENAI_API_KEY": "o"}, Settings{BaseURL: "http://localhost:11434/v1", Name: "q", API: "responses"}, "localhost:11434 q key= responses"},
		{env{"OPENAI_API_KEY": "o", "OPENAI_BASE_URL": "http://models.example/v1"}, Settings{}, "plain HTTP"},
		{env{"OPENAI_BASE_URL": "localhost:8000"}, Settings{}, "must look like"},
		{env{"OPENAI_API_KEY": "o"}, Settings{API: "soap"}, `not "soap"`},
	} {
		getenv := func(name string) string { return c.env[name] }
		m, err := New(c.settings, getenv)
		got := fmt.Sprint(err)
		if chosen, ok := m.(*client); ok {
			_, key, _ := endpoint(c.settings, getenv)
			got = fmt.Sprintf("%s key=%s %s %s", chosen.source(), key, chosen.protocol.path(), chosen.effort)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%v, %+v: got %q, want %q", c.env, c.settings, got, c.want)
		}
	}
}

func FuzzEvents(f *testing.F) {
	f.Add(`{"type":"response.output_item.done","item":{"type":"function_call","name":"x"}}` + "\n" + `{"type":"response.failed"}`)
	f.Add(`{"choices":[{"delta":{"reasoning":"a","tool_calls":[{"id":"c","function":{"name":"x"}}]}}]}` + "\n" + `{"error":{"code":{}}}`)
	f.Fuzz(func(t *testing.T, events string) {
		for _, p := range []protocol{responses{}, completions{}} {
			open := 0
			a := &answer{emit: func(e Event) { open += map[Stage]int{Began: 1, Ended: -1}[e.Stage] }}
			for event := range strings.Lines(events) {
				if f, ok := p.read([]byte(event), a).(*failure); ok { //nolint:errorlint // never wrapped
					f.overflow()
				}
			}
			if a.endAll(); open != 0 {
				t.Errorf("%d items began and did not end", open)
			}
		}
	})
}
