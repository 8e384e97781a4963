package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"canvass/session/upstream/upstreamtest"
	"canvass/survey/testenv"
	"canvass/tui/termtest"
)

func TestPullEditAndLinkedSave(t *testing.T) {
	const program = "<survey>\n<text label=\"Q1\">\n<title>Town</title>\n</text>\n</survey>\n"
	d, dir := upstreamtest.NewDecipher(t, program), t.TempDir()
	path := filepath.Join(dir, "survey.xml")
	env := []string{"HOME=" + t.TempDir(), "DECIPHER_HOST=" + d.URL, "DECIPHER_API_KEY=" + upstreamtest.Key}
	says := func(want string, args ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), binary(t), args...)
		cmd.Env = env
		if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), want) {
			t.Fatalf("%v gave %q, want %q", args, out, want)
		}
	}
	says("Pulled "+upstreamtest.Project+" as revision 1.", "pull", dir, upstreamtest.Project)
	says("is linked to", "link", dir)
	edited, other := strings.Replace(program, "Town", "City", 1), filepath.Join(t.TempDir(), "edited.xml")
	overwrite(t, other, []byte(edited))
	says("", "draft", "load", dir, other)
	d.Refuse(400, `[{"type":"survey","error":"The title is too short.","label":"Q1","line":2}]`)
	says("- line 3: Q1: The title is too short.", "draft", "save", dir)

	term := termtest.Start(t, termtest.Options{Env: env}, binary(t), dir)
	term.WaitFor("1 unreviewed")
	term.Press("4")
	term.WaitFor("upstream ready")
	term.Press("ctrl+s", "enter")
	term.WaitFor("line 3: Q1: The title is too short.", "Fix with AI")
	term.Press("enter")
	term.WaitGone("The platform refused")
	term.WaitFor("The title is too short.", "1 unreviewed")
	term.Shot("push-refused")
	if string(testenv.Read(t, path)) != program {
		t.Error("a refused program was written")
	}
	d.Refuse(0, "")
	term.Press("ctrl+s", "enter")
	term.WaitFor("The platform has it too.")
	if d.File("survey.xml") != edited || string(testenv.Read(t, path)) != edited {
		t.Errorf("the platform has %q", d.File("survey.xml"))
	}

	d.SetFile("survey.xml", program)
	term.Press(":")
	term.Type("pull the program")
	term.Press("enter", "enter")
	term.WaitFor("rev 3", "Town")

	overwrite(t, filepath.Join(dir, "quota.xls"), []byte("cells"))
	term.Press("6")
	term.WaitFor("quota.xls", "[our store]")
	term.Press("m", "enter")
	term.WaitFor("[platform]")
	if d.File("quota.xls") != "cells" {
		t.Error("the file did not reach the platform")
	}
	says("is not linked", "link", dir, "--remove")
}

func TestConfirmItPreviewIsPolledAndRefreshedAfterASave(t *testing.T) {
	c, home := upstreamtest.NewConfirmIt(t, `<Project ID="p1"><Questionnaire><Routing><Nodes/></Routing></Questionnaire></Project>`), t.TempDir()
	config := filepath.Join(home, ".config")
	if runtime.GOOS == "darwin" {
		config = filepath.Join(home, "Library", "Application Support")
	}
	if err := os.MkdirAll(filepath.Join(config, "canvass"), 0o700); err != nil {
		t.Fatal(err)
	}
	overwrite(t, filepath.Join(config, "canvass", "settings.toml"),
		fmt.Appendf(nil, "[integrations.forsta]\nplatform = 'confirmit'\nhost = %q\nusername = 'me'\npassword = %q\n", c.URL, upstreamtest.Password))
	o := termtest.Options{Dir: t.TempDir(), Env: []string{"HOME=" + home}}
	termtest.Start(t, o, binary(t), "pull", "p1.xml", "p1", "--integration", "forsta").WaitFor("Pulled p1")

	term := termtest.Start(t, o, binary(t), "p1.xml")
	term.WaitFor("<Project")
	for launch := 1; launch <= 2; launch++ {
		term.Press("4")
		term.WaitFor("upstream preparing")
		c.Finish("Complete")
		term.WaitFor("upstream ready")
		term.Press("u")
		term.WaitFor(fmt.Sprintf("/test/%d", launch), "100 interviews")
		term.Shot("upstream-preview")
		term.Press("esc", "5", "i", "space", "ctrl+s", "enter")
		term.WaitFor("ConfirmIt was not updated")
		term.Press("esc")
	}
}

func TestALinkHoldsThroughASymbolicLink(t *testing.T) {
	d, platform := newDesk(t, townSurvey), upstreamtest.NewDecipher(t, townSurvey)
	d.env = append(d.env, "DECIPHER_HOST="+platform.URL, "DECIPHER_API_KEY="+upstreamtest.Key)
	shortcut := filepath.Join(t.TempDir(), "current")
	if err := os.Symlink(d.dir, shortcut); err != nil {
		t.Skip(err)
	}
	d.says("is linked to", "link", ".", upstreamtest.Project)
	want := d.drafts(shortcut, "town?", "city?")
	d.says("The platform has it too", "draft", "save", shortcut)
	wantText(t, platform.File(programName), want)
}

func TestPullOnARemoteSurveySetsTheDraftAside(t *testing.T) {
	theirs := strings.Replace(townSurvey, "town?", "village?", 1)
	platform := upstreamtest.NewDecipher(t, theirs)
	s, user := serveWithKey(newDesk(t, townSurvey), "DECIPHER_HOST="+platform.URL, "DECIPHER_API_KEY="+upstreamtest.Key), reviewer(t)
	user.drafts(s.url, "town?", "city?")
	user.says("not linked", "pull", s.url)
	user.says("as revision 2.", "pull", s.url, upstreamtest.Project)
	wantText(t, s.read(programName), theirs)
	user.says("1 conflict", "draft", "restore", s.url)
	user.says("city?", "draft", "diff", s.url)
}
