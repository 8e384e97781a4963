//go:build unix

package main

import (
	"bytes"
	"encoding/base64"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"canvass/tui/termtest"
)

const smallProgram = `<survey>
<radio label="Q1">
  <title>Tea or coffee?</title>
  <row label="r1">Tea</row>
  <row label="r2">Coffee</row>
</radio>
<suspend/>
<text label="Q2" cond="Q1.r2">
  <title>Why coffee?</title>
</text>
</survey>
`

// typeAt types text in front of the first match of a search.
func typeAt(term *termtest.Terminal, search, text string) {
	term.Type("/" + search + "\ri" + text)
	term.Press("esc")
}

func TestAnEditChangesOnlyItsBytes(t *testing.T) {
	program := "\xef\xbb\xbf" + strings.ReplaceAll(smallProgram, "\n", "\r\n")
	d := newDesk(t, program)
	term := d.open(termtest.Options{})
	typeAt(term, "Why", "So, é茶\r")
	term.WaitFor("1 unreviewed +2 −1", "hunk 1 of 1 · Q2")
	term.Press("i")
	term.Paste("q\r1")
	term.Press("esc", "u")
	saveByKeys(term)
	wantText(t, d.read(programName), strings.Replace(program, "Why", "So, é茶\r\n  Why", 1))
}

func TestTheDraftSurvivesAHangUp(t *testing.T) {
	d := newDesk(t, smallProgram)
	term := d.open(termtest.Options{})
	typeAt(term, "Why", "And ")
	term.WaitFor("And Why")
	if err := term.Process().Signal(syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	term.Wait()
	d.open(termtest.Options{}).WaitFor("And Why", "1 unreviewed")
	wantText(t, d.read(programName), smallProgram)
}

func TestAMovedTipSetsTheDraftAside(t *testing.T) {
	d := newDesk(t, smallProgram)
	term := d.open(termtest.Options{})
	typeAt(term, "Why", "And ")
	term.WaitFor("1 unreviewed")
	pulled := strings.Replace(smallProgram, "Tea or", "Juice or", 1)
	d.write(programName, pulled)
	term.WaitFor("Juice or", "draft set aside", "O restore draft")
	term.Shot("set-aside")
	term.Press("O")
	term.WaitFor("And Why", "1 unreviewed")
	saveByKeys(term)
	wantText(t, d.read(programName), strings.Replace(pulled, "Why", "And Why", 1))
}

func TestAnEarlierRevisionIsViewedAndLoaded(t *testing.T) {
	d := newDesk(t, smallProgram)
	term := d.open(termtest.Options{})
	typeAt(term, "Why", "And ")
	term.Type("\x13mSofter wording\r\r")
	term.WaitFor("Saved as revision 2")
	term.Type(":revisions\r")
	term.WaitFor("Revision 2 (tip)", "Softer wording")
	term.Press("down", "enter")
	term.WaitFor("Revision 1, against the buffer", "<title>Why coffee")
	term.Press("enter")
	term.WaitFor("Revision 1 is in the buffer", "1 unreviewed")
	saveByKeys(term)
	wantText(t, d.read(programName), smallProgram)
}

func TestAFailedSaveLosesNothing(t *testing.T) {
	d := newDesk(t, strings.Replace(smallProgram, "Tea or", "Th\xe9 or", 1))
	term := d.open(termtest.Options{})
	typeAt(term, "Why", "茶")
	term.Press("ctrl+s", "enter")
	term.WaitFor("cannot store", "1 unreviewed", "rev 1")
}

func TestTheUsersEditorOpensAtTheLine(t *testing.T) {
	d := newDesk(t, smallProgram)
	d.write("edit.sh", `echo "$1 $2" >>"$3"; test ! -e fail`)
	term := d.open(termtest.Options{Env: []string{"VISUAL=sh edit.sh --wait", "EDITOR=false"}})
	term.Type("L9\re")
	term.WaitFor("+ --wait +9", "1 unreviewed +1 −0")
	d.write("fail", "")
	term.Press("e")
	term.WaitFor("the buffer is as it was", "1 unreviewed +1 −0")
}

func TestEscAndTheNextKeyMayArriveTogether(t *testing.T) {
	d := newDesk(t, smallProgram)
	term := d.open(termtest.Options{})
	term.Type("ia\x1bGib\x1b\x13\r")
	term.WaitFor("Saved as revision 2")
	wantText(t, d.read(programName), "a"+smallProgram+"b")
}

func TestCopySendsPlainText(t *testing.T) {
	term := newDesk(t, smallProgram).open(termtest.Options{})
	term.Type(":4\rVjy")
	term.WaitOutput("\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte("  <row label=\"r1\">Tea</row>\n  <row label=\"r2\">Coffee</row>\n")))
}

func TestMouseResizeAndHelp(t *testing.T) {
	term := newDesk(t, smallProgram+strings.Repeat("<!-- padding -->\n", 100)).open(termtest.Options{})
	term.Click("Why coffee")
	term.WaitFor("9:10")
	term.Resize(80, 24)
	term.WaitUntil("one pane", func(screen string) bool {
		return !strings.Contains(screen, "╮╭") && strings.Contains(screen, "9:10 │")
	})
	term.WheelDown("Why coffee")
	term.WaitGone("<survey>")
	term.Click("6 Files")
	term.WaitFor("No files yet")
	term.Press("?")
	term.WaitFor("Keys", "Set the questionnaire")
	term.Press("esc", "ctrl+c")
	term.Wait()
	term.WaitOutput("\x1b[?1049l")
}

func TestSuspendAndResume(t *testing.T) {
	d := newDesk(t, smallProgram)
	term := termtest.Start(t, termtest.Options{Dir: d.dir, Env: append(d.env, "PS1=ready>")}, "sh", "-i")
	term.Type(binary(t) + "\r")
	term.WaitFor("Why coffee")
	term.Press("ctrl+z")
	term.WaitFor("Stopped")
	term.Resize(90, 30)
	term.Type("fg\r")
	term.WaitUntil("one pane", func(screen string) bool {
		return strings.Contains(screen, "1:1 │") && !strings.Contains(screen, "╮╭")
	})
	term.Press("q")
	term.WaitGone("Why coffee")
}

func TestForeignTextNeverDrivesTheTerminal(t *testing.T) {
	const escapes = "\x1b]0;taken\x07\x1b[31;42;5m\u009b2J\u202e"
	d := newDesk(t, strings.NewReplacer("Tea or", escapes+"e\u0301 茶\u200b", "<survey>", `<survey alt="`+escapes+`">`).Replace(smallProgram))
	d.write("notes"+escapes+".csv", "a,"+escapes)
	term := d.open(termtest.Options{})
	term.WaitFor("␛]0;taken␇", "茶◌ coffee?</title>")
	term.Press("o")
	term.WaitFor("single · ␛]0;")
	term.Press("esc", "4")
	term.WaitFor("Q1  ␛]0;")
	term.Type("6anotes")
	term.WaitFor("notes␛]0;")
	for _, sequence := range []string{"]0;taken\x07", "42;5m\u009b", "\u009b", "\u202e"} {
		if bytes.Contains(term.Output(), []byte(sequence)) {
			t.Errorf("%q reached the terminal", sequence)
		}
	}
}

func TestColoursSuitTheTerminal(t *testing.T) {
	for name, c := range map[string]struct {
		options    termtest.Options
		args       []string
		has, lacks string
	}{
		"dark":     {has: `38;5;75[;m]`, lacks: `[34]8;2;`},
		"light":    {options: termtest.Options{Light: true}, has: `48;5;194[;m]`, lacks: `[34]8;2;`},
		"override": {args: []string{"--theme", "light"}, has: `48;5;194[;m]`, lacks: `38;5;75[;m]`},
		"sixteen":  {options: termtest.Options{Env: []string{"TERM=xterm"}}, has: `[\[;]32[;m]`, lacks: `[34]8;[25];`},
		"no-color": {options: termtest.Options{Env: []string{"NO_COLOR=yes"}}, has: `\x1b\[1;4m`, lacks: `\x1b\[([0-9]+;)*[349][0-8][0-9;]*m`},
		"ascii":    {args: []string{"--ascii", "--no-mouse"}, has: `\+-`, lacks: `[^\x00-\x7f]|\?1002h`},
	} {
		t.Run(name, func(t *testing.T) {
			term := newDesk(t, smallProgram).open(c.options, c.args...)
			typeAt(term, "Why", "And ")
			term.WaitFor("And Why")
			term.WaitUntil(c.has, func(string) bool { return regexp.MustCompile(c.has).Match(term.Output()) })
			if found := regexp.MustCompile(c.lacks).Find(term.Output()); found != nil {
				t.Errorf("the output has %q", found)
			}
		})
	}
}

func TestTheWorkbenchNeedsATerminal(t *testing.T) {
	d := newDesk(t, smallProgram)
	if out := d.run(programName); !strings.Contains(out, "needs a terminal") || strings.Contains(out, "\x1b") {
		t.Errorf("got %q", out)
	}
	if _, err := os.Stat(filepath.Join(d.dir, ".canvass")); err == nil {
		t.Error("it wrote beside the survey")
	}
}

func TestAReplayedDraftMarksItsConflicts(t *testing.T) {
	d := newDesk(t, smallProgram)
	term := d.open(termtest.Options{})
	typeAt(term, "Why", "So")
	term.WaitFor("1 unreviewed")
	d.write(programName, strings.Replace(smallProgram, "Why", "When", 1))
	term.WaitFor("draft set aside")
	term.Press("O")
	term.WaitFor("back with 1 conflict", "+ <<<<<<< draft", "SoWhy coffee", "When coffee")
	term.Press("ctrl+s")
	term.WaitFor("still has marks around 1 conflict")
}

func TestADraftThatCannotBeWrittenIsReported(t *testing.T) {
	d := newDesk(t, smallProgram)
	term := d.open(termtest.Options{})
	drafts := filepath.Join(d.dir, ".canvass", "programs", programName, "drafts")
	if err := os.MkdirAll(filepath.Join(drafts, "current.draft", "in the way"), 0o700); err != nil {
		t.Fatal(err)
	}
	typeAt(term, "Why", "And ")
	term.WaitFor("draft not written", "And Why")
	term.Press("q")
	term.WaitFor("The draft could not be written", "quit anyway")
}

func TestAProgramPastTheLimitLeavesTheTerminalAsItWas(t *testing.T) {
	d := newDesk(t, "")
	if err := os.Truncate(filepath.Join(d.dir, programName), 33<<20); err != nil {
		t.Fatal(err)
	}
	term := termtest.Start(t, termtest.Options{Dir: d.dir, Env: d.env}, binary(t))
	if status := term.Wait(); status != exitFailed || !strings.Contains(term.Screen(), "32 MB") {
		t.Errorf("exit status %d with\n%s", status, term.Screen())
	}
}
