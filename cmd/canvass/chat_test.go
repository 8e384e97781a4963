package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"canvass/agent/model/modeltest"
	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/tui/termtest"
)

const chatProgram = `<survey alt="Tea">
<samplesources default="0">
  <samplesource list="0">
    <exit cond="qualified" url="https://panel.example/done?id=${id}&amp;secret=k9Xq42zz"/>
  </samplesource>
</samplesources>
<number label="Q1" optional="0">
  <title>How old are you?</title>
</number>
<suspend/>
<radio label="Q2">
  <title>Which tea do you like best?</title>
  <row label="r1">Green</row>
  <row label="r2">Black</row>
  <row label="r3">Mint</row>
</radio>
<suspend/>
</survey>
`

// chatQuestionnaire differs in one option, and has an instruction that no rule reads.
const chatQuestionnaire = `Q1. How old are you?
NUMERIC

Q2. Which tea do you like best?
SINGLE SELECT
[PN: GIVE THIS LIST A GOOD STIR FOR EVERYBODY]
1. Green
2. Black
3. Peppermint
`

func patchReply(old, next string) modeltest.Reply {
	return modeltest.Call(api.PatchDocumentTool, api.PatchDocumentInput{Edits: []api.TextEdit{{OldText: old, NewText: next}}})
}

// A chatSetting is a survey, a scripted model and a user who chats about it.
type chatSetting struct {
	desk
	model *modeltest.Server
	chatter
}

// A chatter is one way to chat: the command or the tab.
type chatter interface {
	say(message string)
	retry()
	// ends waits for the turn's end, at which want must be shown.
	ends(finished bool, want ...string)
	stop()
	kill()
}

func teaSetting(tb testing.TB, protocol string, script ...modeltest.Reply) chatSetting {
	tb.Helper()
	s := chatSetting{desk: newDesk(tb, chatProgram), model: modeltest.Start(tb, protocol, script...)}
	s.write("questionnaire.md", chatQuestionnaire)
	s.env = append(s.env, s.model.Env()...)
	return s
}

// eachChatter runs a test for the command and the tab, on both APIs.
func eachChatter(t *testing.T, test func(t *testing.T, s chatSetting)) {
	t.Helper()
	t.Parallel()
	for name, choose := range map[string]func(desk) chatter{
		"command": func(d desk) chatter { return &chatCommandUser{desk: d} },
		"tab":     func(d desk) chatter { return &chatTabUser{desk: d} },
	} {
		t.Run(name, func(t *testing.T) {
			modeltest.EachAPI(t, func(t *testing.T, protocol string) {
				t.Helper()
				s := teaSetting(t, protocol)
				s.chatter = choose(s.desk)
				test(t, s)
			})
		})
	}
}

type chatCommandUser struct {
	desk
	cmd *exec.Cmd
	out bytes.Buffer
}

func (u *chatCommandUser) start(args ...string) {
	u.out.Reset()
	u.cmd = exec.CommandContext(u.tb.Context(), binary(u.tb), append([]string{"chat", ".", "-q", "questionnaire.md"}, args...)...)
	u.cmd.Dir, u.cmd.Env, u.cmd.Stdout, u.cmd.Stderr = u.dir, u.env, &u.out, &u.out
	if err := u.cmd.Start(); err != nil {
		u.tb.Fatal(err)
	}
}

func (u *chatCommandUser) say(message string) { u.start(message) }
func (u *chatCommandUser) retry()             { u.start("--retry") }
func (u *chatCommandUser) stop()              { _ = u.cmd.Process.Signal(os.Interrupt) }
func (u *chatCommandUser) kill()              { _, _ = u.cmd.Process.Kill(), u.cmd.Wait() }

func (u *chatCommandUser) ends(finished bool, want ...string) {
	u.tb.Helper()
	_ = u.cmd.Wait() // the status is checked
	if got := u.cmd.ProcessState.ExitCode(); got != map[bool]int{true: exitClean, false: exitFailed}[finished] {
		u.tb.Fatalf("exit status %d:\n%s", got, &u.out)
	}
	wantParts(u.tb, u.out.String(), want...)
}

type chatTabUser struct {
	desk
	term *termtest.Terminal
}

func (u *chatTabUser) screen() *termtest.Terminal {
	if u.term == nil {
		u.term = u.open(termtest.Options{Width: 200}, ".", "-q", "questionnaire.md")
		u.term.WaitFor("Peppermint")
		u.term.Press("1", "i")
		u.term.WaitFor("gpt-5.6-luna")
	}
	return u.term
}

func (u *chatTabUser) say(message string) {
	u.screen().Type(message)
	u.term.Press("enter")
}

func (u *chatTabUser) retry() { u.screen().Press("ctrl+r") }
func (u *chatTabUser) stop()  { u.term.Press("ctrl+c") }

func (u *chatTabUser) kill() {
	u.term.Kill()
	u.term = nil
}

func (u *chatTabUser) ends(finished bool, want ...string) {
	u.tb.Helper()
	u.term.WaitFor(want...)
	u.term.WaitUntil("the end of the turn", func(screen string) bool {
		return !strings.Contains(screen, "Chat …") && strings.Contains(screen, "ctrl+r retry") != finished
	})
}

func wantParts(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			tb.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}

func (s chatSetting) awaitRequests(n int) {
	s.tb.Helper()
	for deadline := time.Now().Add(time.Minute); len(s.model.Requests()) < n; <-time.After(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.tb.Fatalf("the model got %d requests, not %d", len(s.model.Requests()), n)
		}
	}
}

func (s chatSetting) wantDraft(parts ...string) {
	s.tb.Helper()
	wantParts(s.tb, s.run("draft", "diff", "."), parts...)
	if s.read("survey.xml") != chatProgram {
		s.tb.Error("the program on disk was changed")
	}
}

func TestChatTurnsStack(t *testing.T) {
	eachChatter(t, func(t *testing.T, s chatSetting) {
		t.Helper()
		read := modeltest.Call(api.ReadDocumentTool, "{}")
		read.Reasoning = "I should read it first."
		s.model.Add(read, patchReply("Green", "Sencha"), modeltest.Say("Renamed the first."))
		s.say("Call green tea Sencha")
		s.ends(true, "Renamed the first.", "Patch Q2 line 13")

		s.model.Add(patchReply("How old", "How very old"), modeltest.Say("Reworded Q1."))
		s.say("Now Q1")
		s.ends(true, "Reworded Q1.")
		s.wantDraft(`+  <row label="r1">Sencha</row>`, "+  <title>How very old")
		last := s.model.Last()
		if len(last.Users) != 2 || len(last.Results) != 3 || strings.Contains(last.Body, "k9Xq42zz") {
			t.Errorf("the second turn sent %s", last.Body)
		}
		if strings.Contains(last.Body, `"input":`) {
			wantParts(t, last.Body, `"encrypted_content":"sealed-1"`)
		}
	})
}

func TestChatAuditsPatchesAndResolves(t *testing.T) {
	eachChatter(t, func(t *testing.T, s chatSetting) {
		t.Helper()
		s.model.Add(modeltest.Call(api.AuditTool, "{}"), modeltest.Say(`{"restatements":[]}`), modeltest.Say(`{"verdicts":[]}`),
			patchReply("Mint", "Peppermint"),
			modeltest.Reply{From: func(r modeltest.Request) modeltest.Reply {
				var audit api.AuditOutput
				if err := json.Unmarshal([]byte(r.Results[0]), &audit); err != nil || audit.Status != api.Completed || len(audit.Issues) != 1 {
					return modeltest.Say("The audit gave " + r.Results[0])
				}
				return modeltest.Call(api.UpdateFindingTool, api.UpdateFindingInput{FindingID: audit.Issues[0].ID, Status: api.Resolved})
			}},
			modeltest.Say("One fault, fixed."))
		s.say("Audit and fix")
		s.ends(true, "One fault, fixed.", "1 finding", "Finding Q2", "resolved")
		s.wantDraft("Peppermint")
	})
}

func TestChatStoppedOrKilledInsideATool(t *testing.T) {
	for _, how := range []string{"stop", "kill"} {
		t.Run(how, func(t *testing.T) {
			eachChatter(t, func(t *testing.T, s chatSetting) {
				t.Helper()
				// The audit tool asks the model too, which never answers.
				s.model.Add(patchReply("Green", "Sencha"), modeltest.Call(api.AuditTool, "{}"), modeltest.Reply{Hold: make(chan struct{})})
				s.say("Rename, then audit")
				if s.awaitRequests(3); how == "kill" {
					s.kill()
				} else {
					s.stop()
					s.ends(false, "topped", "cancelled")
				}
				s.model.Add(modeltest.Say("Still here."))
				s.say("Are you there?")
				s.ends(true, "Still here.")
				s.wantDraft("Sencha")
				wantParts(t, s.model.Last().Result(), `"status":"cancelled"`)
				wantParts(t, s.model.Last().Body, "Rename, then audit")
			})
		})
	}
}

func TestChatFailuresLoseNothing(t *testing.T) {
	busy, tooLong := modeltest.RateLimited(), modeltest.Overflow()
	cut := patchReply("Black", "Never")
	cut.Text, cut.Cut = "Half an ans", true
	for name, c := range map[string]struct {
		script []modeltest.Reply
		want   string
	}{
		"429":      {[]modeltest.Reply{busy, busy, busy}, "rate limit (429)"},
		"cut":      {[]modeltest.Reply{cut}, "lost before the answer ended"},
		"overflow": {[]modeltest.Reply{tooLong, tooLong}, "too long for the context"},
	} {
		t.Run(name, func(t *testing.T) {
			eachChatter(t, func(t *testing.T, s chatSetting) {
				t.Helper()
				s.model.Add(patchReply("Green", "Sencha"))
				s.model.Add(c.script...)
				s.say("Rename it")
				s.ends(false, c.want)
				s.model.Add(modeltest.Say("Recovered."))
				s.retry()
				s.ends(true, "Recovered.")
				s.wantDraft("Sencha", ` <row label="r2">Black`)
				if users := s.model.Last().Users; len(users) != 1 {
					t.Errorf("the retry sent %q", users)
				}
			})
		})
	}
}

func TestChatRecoversByItself(t *testing.T) {
	eachChatter(t, func(t *testing.T, s chatSetting) {
		t.Helper()
		s.model.Add(modeltest.RateLimited(), modeltest.Call(api.PatchDocumentTool, `{"edits":[{"old`), modeltest.Call(api.PatchDocumentTool, `{"edits":3}`),
			modeltest.Call("rm_rf", "{}"), modeltest.Overflow(), patchReply("Green", "Sencha"), modeltest.Say("Got there."))
		s.say("Rename it")
		s.ends(true, "Got there.", "not valid JSON", "edits must be of type array", `no tool "rm_rf"`)
		s.wantDraft("Sencha")
	})
}

func TestChatCommandSavesOnlyWhenAllowed(t *testing.T) {
	save := modeltest.Call(api.SaveContentTool, "{}")
	s := teaSetting(t, "chat", patchReply("Green", "Sencha"), save, modeltest.Say("Refused."), save, modeltest.Say("Saved."))
	u := &chatCommandUser{desk: s.desk}
	u.start("Rename and save")
	u.ends(true, "--allow-save")
	s.wantDraft("Sencha")

	out := s.run("chat", ".", "Save", "--allow-save", "--json")
	var answer uimessage.Message
	_, printed, _ := strings.Cut(out, "{") // after the progress
	if err := json.Unmarshal([]byte("{"+printed), &answer); err != nil || !api.IsUUID(answer.ID) || answer.Text() != "Saved." {
		t.Errorf("%v in %s", err, out)
	}
	wantParts(t, s.read("survey.xml"), "Sencha")
	wantParts(t, s.run("draft", "diff", "."), `+  <row label="r1">Sencha`) // still unreviewed
}

const onePixelPNG = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"

func TestChatAttachmentsTakeTheirFourPaths(t *testing.T) {
	s := teaSetting(t, "responses", modeltest.Say("Seen."), modeltest.Call(api.ListFilesTool, "{}"), modeltest.Say("Listed."))
	s.write("shot.png", onePixelPNG)
	s.write("spec.pdf", "%PDF-1.4 x")
	s.write("brands.csv", "007,Acme\n")
	wantParts(t, s.run("chat", ".", "Look", "--attach", "shot.png", "--attach", "spec.pdf", "--attach", "brands.csv"), "Seen.")
	wantParts(t, s.model.Last().Body, "data:image/png;base64,", "data:application/pdf;base64,")
	ids := regexp.MustCompile(`file "(\S+)", \S+ file_id (\S+)\]`).FindAllStringSubmatch(s.model.Last().User(), -1)
	if len(ids) != 2 || ids[0][1] != "spec.pdf" || ids[1][1] != "brands.csv" {
		t.Fatalf("the model was told %q", s.model.Last().User())
	}
	s.run("chat", ".", "What is in @brands.csv?")
	wantParts(t, s.model.Last().User(), ids[1][2])
	if files := s.model.Last().Result(); strings.Count(files, "file_id") != 2 {
		t.Errorf("the survey's files: %s", files)
	}
	wantParts(t, s.run("chat", ".", "Look", "--attach", "absent.png"), "absent.png cannot be attached")
}

func TestChatWithoutAModelSaysHowToSetOne(t *testing.T) {
	d := newDesk(t, chatProgram)
	for _, args := range [][]string{{"chat", ".", "Hello"}, {"audit", ".", "--ai"}} {
		if out := d.run(args...); strings.Count(out, "\n") != 3 || !strings.Contains(out, "OPENAI_BASE_URL") {
			t.Errorf("%v printed %q", args, out)
		}
	}
	term := d.open(termtest.Options{Width: 80, Height: 24})
	term.Press("1")
	term.WaitFor("No model is set", "OPENAI_API_KEY", "OPENAI_BASE_URL")
	term.Shot("chat-no-model")
	term.Press("5")
	term.WaitFor("How old are you?")
}
