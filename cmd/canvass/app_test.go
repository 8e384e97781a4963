package main

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestJSONNeverDrivesTheTerminal(t *testing.T) {
	const title = "Town\u009b2J\u202eé?"
	out := newDesk(t, `<survey><text label="Q1"><title>`+title+`</title></text></survey>`).run("outline", ".", "--json")
	var read outlineJSON
	if err := json.Unmarshal([]byte(out), &read); err != nil || strings.ContainsAny(out, "\u009b\u202e") || read.Questions[0].Text != title {
		t.Errorf("got %q, %v", out, err)
	}
}
