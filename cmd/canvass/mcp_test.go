package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"canvass/session"
	"canvass/session/sessiontest"
	"canvass/survey/testenv"
	"canvass/tui/termtest"
)

// mcpProcess is an MCP server spoken to in bare JSON-RPC, which costs the
// client little and treats any server alike.
type mcpProcess struct {
	cmd *exec.Cmd
	in  io.Writer
	out *bufio.Reader
}

const mcpGreeting = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`

func mcpRequest(id int, tool, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`+"\n", id, tool, arguments)
}

func startMCP(tb testing.TB, argv ...string) *mcpProcess {
	tb.Helper()
	cmd := exec.CommandContext(tb.Context(), argv[0], argv[1:]...)
	cmd.Env = []string{"HOME=" + tb.TempDir()}
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	p := &mcpProcess{cmd, in, bufio.NewReaderSize(out, 1<<16)}
	tb.Cleanup(p.kill)
	if _, err := p.exchange(mcpGreeting); err != nil {
		tb.Fatal(err)
	}
	return p
}

func (p *mcpProcess) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

func (p *mcpProcess) exchange(request string) ([]byte, error) {
	if _, err := io.WriteString(p.in, request); err != nil {
		return nil, err
	}
	return p.out.ReadBytes('\n')
}

// call returns a tool's text, which starts "refused: " if it is an error.
func (p *mcpProcess) call(tb testing.TB, tool, arguments string) string {
	tb.Helper()
	line, err := p.exchange(mcpRequest(1, tool, arguments))
	var reply struct {
		Result struct {
			Content []struct{ Text string }
			IsError bool
		}
	}
	if err != nil || json.Unmarshal(line, &reply) != nil || len(reply.Result.Content) == 0 {
		tb.Fatalf("%s answered %s, %v", tool, line, err)
	}
	if reply.Result.IsError {
		return "refused: " + reply.Result.Content[0].Text
	}
	return reply.Result.Content[0].Text
}

func (p *mcpProcess) expect(tb testing.TB, tool, arguments string, wants ...string) {
	tb.Helper()
	got := p.call(tb, tool, arguments)
	for _, want := range wants {
		if !strings.Contains(got, want) || strings.HasPrefix(got, "refused: ") != strings.HasPrefix(wants[0], "refused: ") {
			tb.Errorf("%s %s gave\n%s\nwant %q", tool, arguments, got, want)
		}
	}
}

func decision(item, verb string) string {
	return fmt.Sprintf(`{"itemName":%q,"decision":%q}`, item, verb)
}

const (
	queueTool  = "survey_review_queue"
	itemTool   = "survey_review_item"
	decideTool = "survey_review_decide"
)

func TestMCPDecisions(t *testing.T) {
	path := sessiontest.Write(t, sessiontest.Queue(t, 3, sessiontest.Item("n", "Quota \x1b[2J\u202e", "100", "120", "150")))
	p := startMCP(t, binary(t), "mcp", "--session", path, "--no-ui")
	if reply, err := p.exchange("not a message\n"); !bytes.Contains(reply, []byte("-32700")) {
		t.Errorf("got %s, %v", reply, err)
	}
	p.expect(t, queueTool, "{}", "Review queue: 0/4 resolved\nActive item: q1 (Question 1)\nNext unresolved: q2\n", "  n — Quota [2J — pending\n")
	p.expect(t, decideTool, `{"itemName":"q1","decision":"accept","note":"Agreed."}`, "Decision recorded: Accept proposed\nEffect: ", "Note: Agreed.", "--- Updated queue ---\nReview queue: 1/4")
	p.expect(t, decideTool, decision("q1", "hold"), "refused: Item q1 already has a decision: accept-proposed.")
	p.expect(t, decideTool, decision("q9", "hold"), "refused: Unknown review item: q9")
	p.expect(t, decideTool, decision("q2", "undo"), "refused: invalid arguments")
	p.expect(t, decideTool, `{"itemName":"q2","decision":"could-not-confirm","reason":" "}`, "refused: invalid arguments")
	p.expect(t, decideTool, `{"itemName":"q2","decision":"could-not-confirm","reason":" No source. ","attemptEvidenceIds":["a"]}`, "Note: No source.\n")
	p.expect(t, decideTool, decision("n", "accept"), "refused: Item n has several proposals")
	p.expect(t, decideTool, `{"itemName":"n","decision":"select","candidateId":"n.current"}`, "refused: Decision validation failed")
	p.expect(t, decideTool, `{"itemName":"n","decision":"select","candidateId":"n.proposed2"}`, "Use this value")
	p.expect(t, itemTool, `{"itemName":"n"}`, `"selectedCandidateId": "n.proposed2"`, "confidence: 90%")
	if s := sessiontest.Read(t, path); len(s.Events) != 8 || s.Events[2].Type != "decision-submitted" || s.Events[2].Rationale != "Agreed." {
		t.Errorf("the log is %s", s.Log())
	}

	blind := bytes.Replace(sessiontest.Queue(t, 1), []byte(`"actorId"`), []byte(`"presentation":{"scoreBlind":true},"actorId"`), 1)
	overwrite(t, path, blind)
	if got := p.call(t, itemTool, `{"itemName":"q1"}`); strings.Contains(got, "confidence") || !strings.Contains(got, "rewrote the history") {
		t.Errorf("a score-blind item in a rewritten file gave\n%s", got)
	}
	overwrite(t, path, sessiontest.Input(t, "import-unverified"))
	p.expect(t, queueTool, "{}", "Unverified queue: ")
	overwrite(t, path, sessiontest.Input(t, "import-mismatch"))
	p.expect(t, queueTool, "{}", "refused: the queue diverges")
}

func overwrite(tb testing.TB, path string, data []byte) {
	tb.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
}

func TestMCPStartsOnABrokenFile(t *testing.T) {
	good := sessiontest.Queue(t, 1)
	path := sessiontest.Write(t, good[:300])
	p := startMCP(t, binary(t), "mcp", "--session", path)
	p.expect(t, decideTool, decision("q1", "hold"), "refused: cannot read the session file", "cut short")
	if !bytes.Equal(testenv.Read(t, path), good[:300]) {
		t.Error("the broken file was changed")
	}
	overwrite(t, path, sessiontest.Input(t, "bad-sequence"))
	p.expect(t, queueTool, "{}", "The log is not valid", "out of sequence")
	overwrite(t, path, good)
	p.expect(t, decideTool, decision("q1", "hold"), "Keep current")
}

func TestMCPAnswersAPipedScriptInOrder(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), binary(t), "mcp", "--session", sessiontest.Write(t, sessiontest.Queue(t, 2)))
	cmd.Stdin = strings.NewReader(mcpGreeting + mcpRequest(1, decideTool, decision("q1", "reject")) + mcpRequest(2, "no_such_tool", "{}") + mcpRequest(3, queueTool, "{}"))
	out, err := cmd.Output()
	if lines := strings.Split(string(out), "\n"); err != nil || len(lines) != 5 || !strings.Contains(lines[1], `"isError":false`) || !strings.Contains(lines[2], "-32602") || !strings.Contains(lines[3], "rejected=1") {
		t.Errorf("got %v\n%s", err, out)
	}
}

func TestMCPWithTheSDKsClient(t *testing.T) {
	path := sessiontest.Write(t, sessiontest.Queue(t, 0, sessiontest.Item("a/b", "<script>x</script>", "1", "2")))
	transport := &sdk.CommandTransport{Command: exec.CommandContext(t.Context(), binary(t), "mcp", "--session", path)}
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	result, err := client.CallTool(t.Context(), &sdk.CallToolParams{Name: itemTool, Arguments: map[string]any{"itemName": "a/b"}})
	if err != nil {
		t.Fatal(err)
	}
	card, ok := result.Content[1].(*sdk.EmbeddedResource)
	if !ok || card.Resource.URI != "ui://survey/review-card/a%2Fb" || strings.Contains(card.Resource.Text, "<script>") {
		t.Errorf("the card is %+v", result.Content[1])
	}
}

// Half of the writers are killed, again and again, at the moment when their own
// temp file exists, which is while they hold the lock.
func TestEightWritersLoseNothing(t *testing.T) {
	const writers, each = 8, 10
	path := sessiontest.Write(t, sessiontest.Queue(t, 600))
	var acknowledged sync.Map
	var wg sync.WaitGroup
	for w := range writers {
		wg.Go(func() {
			var p *mcpProcess
			for n := range each {
				if p == nil {
					p = startMCP(t, binary(t), "mcp", "--session", path, "--no-ui")
				}
				item, answered, killed := fmt.Sprintf("q%d", 1+w*each+n), make(chan struct{}), make(chan bool, 1)
				go func() { killed <- w%2 == 0 && n%3 == 1 && killMidWrite(p.cmd.Process, path, answered) }()
				reply, err := p.exchange(mcpRequest(1, decideTool, decision(item, "accept")))
				close(answered)
				acknowledged.Store(item, bytes.Contains(reply, []byte("Decision recorded")))
				if <-killed {
					p.kill()
					p = nil
				} else if !bytes.Contains(reply, []byte("Decision recorded")) {
					t.Errorf("%s: %.300s %v", item, reply, err)
				}
			}
		})
	}
	wg.Wait()
	startMCP(t, binary(t), "mcp", "--session", path).expect(t, decideTool, decision("q600", "hold"), "Decision recorded")

	s, unanswered := sessiontest.Read(t, path), 0
	for i, item := range s.Items[:writers*each] {
		if ok, _ := acknowledged.Load(item.Name); ok != true {
			unanswered++
		} else if s.States[i].Decision != session.Accept {
			t.Errorf("the acknowledged decision on %s is lost", item.Name)
		}
	}
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
	t.Logf("%d writers died in mid-write", unanswered)
}

func killMidWrite(p *os.Process, path string, answered <-chan struct{}) bool {
	for {
		if temps, _ := filepath.Glob(fmt.Sprintf("%s.%d.*.tmp", path, p.Pid)); len(temps) > 0 {
			return p.Kill() == nil
		}
		select {
		case <-answered:
			return false
		case <-time.After(100 * time.Microsecond):
		}
	}
}

func TestAnOutsideAgentPatchesTheOpenDraft(t *testing.T) {
	const program = "<survey>\n<text label=\"Q1\"><title>Your town</title></text>\n</survey>\n"
	path := filepath.Join(t.TempDir(), "survey.xml")
	overwrite(t, path, []byte(program))
	term := termtest.Start(t, termtest.Options{}, binary(t), path)
	term.WaitFor("Your town")

	p := startMCP(t, binary(t), "mcp", path)
	p.expect(t, "apply_document_patch", `{"edits":[{"old_text":"Your town","new_text":"Your city"}]}`, "")
	term.WaitFor("1 unreviewed", "Your city")
	p.expect(t, "save_survey_content", "{}", "refused: not saved", "--allow-save")
	if string(testenv.Read(t, path)) != program {
		t.Error("the program was written")
	}
	p.kill()

	p = startMCP(t, binary(t), "mcp", path, "--allow-save")
	p.expect(t, "read_document", `{"label":"Q1"}`, "Your city")
	p.expect(t, "save_survey_content", "{}", "revision")
	term.WaitFor("rev 2", "1 unreviewed")
}

func TestAnOutsideAgentGetsTheProgramWholeButForItsSecrets(t *testing.T) {
	d := newDesk(t, "<survey>\n<text label=\"Q1\" cond=\"Q9.any\"><title>Town\u200f? <a href=\"https://panel.example/out?secret=k9Xq42zz\">Leave</a></title></text>\n</survey>\n")
	p := startMCP(t, binary(t), "mcp", d.dir)
	p.expect(t, "read_document", "{}", "Town\u200f?", "secret=__MASKED__")
	var audit struct{ Issues []struct{ ID string } }
	if err := json.Unmarshal([]byte(p.call(t, "audit_against_questionnaire", "{}")), &audit); err != nil || len(audit.Issues) == 0 {
		t.Fatalf("got %+v, %v", audit, err)
	}
	item := audit.Issues[0].ID
	for _, call := range [][2]string{{queueTool, "{}"}, {itemTool, fmt.Sprintf(`{"itemName":%q}`, item)}, {decideTool, decision(item, "hold")}} {
		if reply, err := p.exchange(mcpRequest(1, call[0], call[1])); bytes.Contains(reply, []byte("k9Xq42zz")) || !bytes.Contains(reply, []byte("__MASKED__")) {
			t.Errorf("%s gave %s, %v", call[0], reply, err)
		}
	}
}
