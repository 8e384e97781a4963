package main

import (
	"bytes"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"canvass/agent/model/modeltest"
	"canvass/session/api"
	"canvass/session/upstream/upstreamtest"
	"canvass/tui/termtest"
)

func teaTab(t *testing.T, script ...modeltest.Reply) (chatSetting, *termtest.Terminal) {
	t.Helper()
	t.Parallel()
	s := teaSetting(t, "responses", script...)
	u := &chatTabUser{desk: s.desk}
	s.chatter = u
	return s, u.screen()
}

func TestChatTabShowsAnAnswerAndJumpsToItsHunk(t *testing.T) {
	read := modeltest.Call(api.ReadDocumentTool, `{"label":"Q2"}`)
	read.Reasoning = "**Checking the list**\n\nThe third option may be misspelt."
	answer := "Option 3 of **Q2** now reads `Peppermint`.\x1b]0;owned\a\n\n- The <row> keeps its label, so no stored answer changes its meaning.\n- Nothing else refers to it.\n\n" +
		"| Code | Was | Now |\n|---|---|---|\n| 3 | Mint | Peppermint |\n\n```xml\n<row label=\"r3\">Peppermint</row>\n```"
	s, term := teaTab(t, modeltest.Call(api.SearchDocumentTool, `{"query":"mint"}`), read, patchReply("Mint<", "Peppermint<"), modeltest.Say(answer))
	term.Resize(160, 48)
	term.WaitFor("Ask for a change")
	term.Shot("chat-empty")
	term.Type("Fix the third option")
	term.Press("ctrl+j")
	s.say("as the client has it")
	s.ends(true, "Option 3 of Q2 now reads Peppermint.", "• The <row> keeps", "▸ Thought  Checking the list", "1 match", "k tokens", "1 unreviewed")
	term.Shot("chat-answer")
	if s.model.Last().User() != "Fix the third option\nas the client has it" || bytes.Contains(term.Output(), []byte("]0;owned\a")) {
		t.Errorf("sent %q; or the model drove the terminal", s.model.Last().User())
	}

	term.Click("Thought")
	term.WaitFor("may be misspelt")
	term.Press("down", "down", "space")
	term.WaitFor("− Mint<", "enter show hunk")
	term.Shot("chat-unfolded")
	term.Resize(80, 24)
	term.WaitUntil("one pane", func(screen string) bool { return !strings.Contains(screen, "││") })
	term.Shot("chat-narrow")
	term.Press("enter")
	term.WaitFor("hunk 1 of 1")
	term.Press("u")
	term.WaitFor("0 unreviewed")
}

func TestChatTabLetsTheUserEditDuringATurn(t *testing.T) {
	release := make(chan struct{})
	stale := patchReply(`<row label="r1">Green</row>`, `<row label="r1">Sencha</row>`)
	stale.Text, stale.Hold = "Renaming it.", release
	s, term := teaTab(t, stale, modeltest.Say("You changed it first."), modeltest.Say("And that."))
	s.say("Rename green")
	term.WaitFor("Renaming it.")
	s.say("One more thing")
	term.WaitFor("waiting")
	term.Shot("chat-working")
	term.Press("tab")
	typeAt(term, "Green", "Sea")
	term.WaitFor("1 unreviewed", "SeaGreen")
	close(release)
	term.WaitFor("old_text is not in the document", "And that.")
	wantParts(t, s.model.Requests()[1].Result(), "13\t"+`  <row label="r1">SeaGreen</row>`)
}

func TestChatTabAsksBeforeTheAgentSaves(t *testing.T) {
	save := modeltest.Call(api.SaveContentTool, "{}")
	s, term := teaTab(t, patchReply("Green", "Sencha"), save, modeltest.Say("Left unsaved."), save, modeltest.Say("It is saved."))
	s.say("Rename and save")
	term.WaitFor("Let the agent save")
	term.Shot("chat-save")
	term.Press("n")
	s.ends(true, "Left unsaved.", "declined")
	s.wantDraft("Sencha")
	s.say("Save after all")
	term.WaitFor("Let the agent save")
	term.Press("enter")
	s.ends(true, "It is saved.", "1 unreviewed")
	wantParts(t, s.read("survey.xml"), "Sencha")
}

func TestChatTabKeepsConversationsAndWhatIsUnsent(t *testing.T) {
	s, term := teaTab(t, modeltest.Say("First answer."), modeltest.Say("Second answer."), modeltest.Say("Third answer."))
	s.say("About ages")
	s.ends(true, "First answer.")
	term.Press("ctrl+n")
	s.say("About teas")
	s.ends(true, "Second answer.")
	if users := s.model.Last().Users; len(users) != 1 {
		t.Errorf("a new conversation sent %q", users)
	}
	s.write("shot.png", onePixelPNG)
	s.write("brands.csv", "007,Acme\n")
	term.Paste(filepath.Join(s.dir, "shot.png") + " " + filepath.Join(s.dir, "brands.csv"))
	term.WaitFor("+ shot.png", "+ brands.csv")
	term.Type("half a thought")
	term.Press("up")
	term.WaitGone("half a thought")
	term.Press("down")
	term.WaitUntil("the unsent text on disk", func(screen string) bool {
		kept, _ := filepath.Glob(filepath.Join(s.dir, ".canvass", "programs", "survey.xml", "drafts", "unsent.txt"))
		return len(kept) == 1 && strings.Contains(screen, "half a thought") && s.read(kept[0][len(s.dir):]) == "half a thought"
	})
	s.kill()

	term = (&chatTabUser{desk: s.desk}).screen()
	term.WaitFor("Second answer.", "half a thought", "+ shot.png", "+ brands.csv")
	term.Press("enter")
	(&chatTabUser{desk: s.desk, term: term}).ends(true, "Third answer.")
	wantParts(t, s.model.Last().Body, "data:image/png;base64,", "brands.csv", "half a thought")
	term.Press("ctrl+o")
	term.WaitFor("About ages")
	term.Type("ages")
	term.Press("enter")
	term.WaitFor("First answer.")
}

func TestChatTabSendsALongPasteWhole(t *testing.T) {
	s, term := teaTab(t, modeltest.Reply{Status: http.StatusUnauthorized})
	paste := strings.Repeat("Q1. A pasted line of a questionnaire\r", 1000) + "the end"
	term.Paste(paste)
	term.WaitFor("the end")
	if n := len(s.model.Requests()); n > 0 {
		t.Fatal("the paste sent a message")
	}
	term.Press("enter")
	s.ends(false, "refused the API key")
	term.Resize(80, 24)
	term.Type("and then a second message, which is long enough to be wrapped onto another row")
	term.WaitUntil("one pane", func(screen string) bool {
		return !strings.Contains(screen, "││") && strings.Contains(screen, "another row")
	})
	term.Shot("chat-failed")
	term.Paste(strings.Repeat("x\r", 5000))
	term.WaitFor("Not pasted")
	if got := s.model.Last().User(); got != strings.ReplaceAll(paste, "\r", "\n") {
		t.Errorf("%d bytes of %d arrived", len(got), len(paste))
	}
}

func TestChatTabAttaches(t *testing.T) {
	s, term := teaTab(t, modeltest.Say("Got them."))
	s.write("my shot.png", onePixelPNG)
	s.write("brands.csv", "007,Acme\n")
	term.Paste("'" + filepath.Join(s.dir, "my shot.png") + "' " + filepath.Join(s.dir, "brands.csv"))
	term.WaitFor("+ my shot.png", "+ brands.csv")
	s.write("notes.txt", "typed out")
	s.write("picked.txt", "picked")
	term.Press("ctrl+t")
	term.WaitFor("survey file")
	term.Type("picked")
	term.Press("enter")
	term.WaitFor("+ picked.txt")
	term.Type("Compare with @quest")
	term.WaitFor("tab attach")
	term.Shot("chat-attachments")
	term.Press("tab")
	s.say("and @notes.txt")
	s.ends(true, "Got them.")
	wantParts(t, s.model.Last().User(), `"my shot.png"`, `file "brands.csv"`, `file "questionnaire.md"`, `file "picked.txt"`, `file "notes.txt"`,
		"\nCompare with @questionnaire.md and @notes.txt")
}

func TestFixWithAIWaitsForTheTurnAndDismissDoesNot(t *testing.T) {
	release := make(chan struct{})
	t.Parallel()
	s := teaSetting(t, "chat", modeltest.Reply{Text: "Busy.", Hold: release}, modeltest.Say("On to the finding."))
	s.write("survey.xml", strings.Replace(chatProgram, `<radio label="Q2">`, `<radio label="Q2" cond="Q1.val ==">`, 1))
	u := &chatTabUser{desk: s.desk}
	u.say("Think")
	u.term.WaitFor("Busy.")
	u.term.Press("esc", "2")
	u.term.WaitFor("Audit 2")
	u.term.Press("g", "down", "d")
	u.term.WaitFor("Audit 1")
	u.term.Press("g", "f")
	u.term.WaitFor("waiting")
	if n := len(s.model.Requests()); n != 1 {
		t.Fatalf("%d requests while the turn ran", n)
	}
	close(release)
	u.ends(true, "On to the finding.")
	wantParts(t, s.model.Last().User(), "Q2")
}

func TestANoticeLeavesTheComposerInView(t *testing.T) {
	_, term := teaTab(t)
	term.Resize(80, 24)
	term.WaitUntil("one pane", func(screen string) bool { return !strings.Contains(screen, "││") })
	term.Type("half a thought")
	term.Paste(strings.Repeat("x\r", 5000))
	term.WaitFor("Not pasted", "half a thought")
}

func TestFixWithAIHandsThePlatformsErrorsToTheAgent(t *testing.T) {
	t.Parallel()
	s, platform := teaSetting(t, "chat", patchReply("Mint<", "Peppermint<"), modeltest.Say("Lengthened.")), upstreamtest.NewDecipher(t, chatProgram)
	s.env = append(s.env, "DECIPHER_HOST="+platform.URL, "DECIPHER_API_KEY="+upstreamtest.Key)
	s.says("is linked to", "link", ".", upstreamtest.Project)
	s.write("edited.xml", strings.Replace(chatProgram, "Green", "Sencha", 1))
	s.says("Loaded", "draft", "load", ".", "edited.xml")
	platform.Refuse(http.StatusBadRequest, `[{"type":"survey","error":"Too short.","label":"Q2","line":14}]`)
	term := s.open(termtest.Options{Width: 200}, ".")
	term.WaitFor("1 unreviewed")
	term.Press("ctrl+s", "enter")
	term.WaitFor("Fix with AI")
	term.Press("f")
	term.WaitFor("Lengthened.", "2 unreviewed")
	wantParts(t, s.model.Last().User(), "line 15: Q2: Too short.")
	s.wantDraft("Sencha", "Peppermint")
}

func TestAttachingAProgram(t *testing.T) {
	s := teaSetting(t, "chat", modeltest.Say("Seen."))
	lastWave := filepath.Join(t.TempDir(), "survey.xml")
	overwrite(t, lastWave, []byte(townSurvey))
	wantParts(t, s.run("chat", ".", "Compare", "--attach", "survey.xml", "--attach", lastWave), "Seen.")
	if told := s.model.Last().User(); strings.Count(told, "Attached") != 1 || s.read("survey (2).xml") != townSurvey {
		t.Errorf("the model was told %q", told)
	}
	s.wantDraft()
}
