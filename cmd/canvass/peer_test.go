package main

import (
	"path/filepath"
	"strings"
	"testing"

	"canvass/session"
	"canvass/session/sessiontest"
	"canvass/survey/finding"
	"canvass/survey/testenv"
)

// peerMCP returns the command line of the MCP server of @kontourai/survey.
func peerMCP(tb testing.TB, path string) []string {
	tb.Helper()
	script := filepath.Join(testenv.NodeModules(tb), "@kontourai", "survey", "bin", "survey-review-mcp.mjs")
	return []string{testenv.Program(tb, "node"), script, "--session", path, "--no-ui"}
}

func ourMCP(tb testing.TB, path string) []string {
	tb.Helper()
	return []string{binary(tb), "mcp", "--session", path, "--no-ui"}
}

func TestThePeerAndCanvassTakeTurnsOnOneFile(t *testing.T) {
	s, err := session.FromAudit(session.Audit{Program: "survey.xml", Text: "<a>\n<b>é</b>\n</a>\n", Findings: []finding.Finding{
		{ID: "f1", Code: finding.TextMismatch, Message: "Other words.", StartLine: 2, Patch: []finding.Edit{{Start: 7, Old: "é", New: "e"}}},
		{ID: "f2", Code: finding.DeadEnd, Message: "No way on.", StartLine: 1},
		{ID: "f3", Code: finding.MissingQuestion, Message: "Q9 is missing."},
		{ID: "f4", Code: finding.ExtraQuestion, Message: "Q8 is extra.", StartLine: 3},
	}})
	if err != nil {
		t.Fatal(err)
	}
	path := sessiontest.Write(t, s.Bytes())
	ours, peer := startMCP(t, ourMCP(t, path)...), startMCP(t, peerMCP(t, path)...)
	// The peer's version here has no queueAttestation, which ends our JSON.
	agree := func(tool, arguments string) {
		t.Helper()
		got, _, _ := strings.Cut(ours.call(t, tool, arguments), ",\n  \"queueAttestation\"")
		if want := strings.TrimSuffix(peer.call(t, tool, arguments), "\n}"); !strings.HasSuffix(got, want) {
			t.Errorf("%s %s gave\n%s\nbut the peer\n%s", tool, arguments, got, want)
		}
	}

	ours.expect(t, decideTool, `{"itemName":"f2","decision":"could-not-confirm","reason":"Ask the client."}`, "Decision recorded")
	agree(queueTool, "{}")
	peer.expect(t, decideTool, `{"itemName":"f1","decision":"accept","note":"Fine."}`, "Decision recorded")
	ours.expect(t, decideTool, decision("f3", "hold"), "Decision recorded", "rewrote the history")
	peer.expect(t, decideTool, decision("f4", "reject"), "Decision recorded")
	agree(queueTool, "{}")
	for i, want := range []session.Decision{session.Accept, session.CouldNotConfirm, session.Keep, session.Reject} {
		agree(itemTool, `{"itemName":"`+s.Items[i].Name+`"}`)
		if got := sessiontest.Read(t, path).States[i].Decision; got != want {
			t.Errorf("%s is %q, want %q", s.Items[i].Name, got, want)
		}
	}
}
