//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"canvass/survey/testenv"
	"canvass/tui/termtest"
)

// desk is a folder with a survey in it, and a user who works on it.
type desk struct {
	tb  testing.TB
	dir string
	env []string
}

func emptyDesk(tb testing.TB) desk {
	tb.Helper()
	return desk{tb, tb.TempDir(), []string{"HOME=" + tb.TempDir()}}
}

func newDesk(tb testing.TB, program string) desk {
	tb.Helper()
	d := emptyDesk(tb)
	d.write(programName, program)
	return d
}

func demoDesk(tb testing.TB) desk {
	tb.Helper()
	d := emptyDesk(tb)
	if err := writeDemo(d.dir); err != nil {
		tb.Fatal(err)
	}
	return d
}

func (d desk) write(name, text string) {
	d.tb.Helper()
	if err := os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o644); err != nil {
		d.tb.Fatal(err)
	}
}

func (d desk) read(name string) string { return string(testenv.Read(d.tb, filepath.Join(d.dir, name))) }

// open starts the workbench, and waits for its first screen.
func (d desk) open(o termtest.Options, args ...string) *termtest.Terminal {
	d.tb.Helper()
	o.Dir, o.Env = d.dir, append(o.Env, d.env...)
	term := termtest.Start(d.tb, o, binary(d.tb), args...)
	term.WaitFor("unreviewed")
	return term
}

// run runs a command beside the workbench, and returns what it printed.
func (d desk) run(args ...string) string {
	cmd := exec.Command(binary(d.tb), args...)
	cmd.Dir, cmd.Env = d.dir, d.env
	out, _ := cmd.CombinedOutput() // callers judge by the output
	return string(out)
}

func saveByKeys(term *termtest.Terminal) {
	term.Press("ctrl+s")
	term.WaitFor("enter save")
	term.Press("enter")
	term.WaitFor("Saved as revision", "0 unreviewed")
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// fixedDemo is the demo's program with every fix but that of Q9's limit.
func fixedDemo(program string) string {
	return strings.NewReplacer(
		`18-75`, `18-74`,
		`<b>month</b>`, `<b>3 months</b>`,
		`  <row label="r5">Sightseeing`, `  <row label="r4">Exercise</row>`+"\n"+`  <row label="r5">Sightseeing`,
		`<radio label="Q4">`, `<radio label="Q4" rowCond="Q3[row]">`,
		`cond="Q3.r1"`, `cond="Q3.r2"`,
		`<radio label="Q6">`, `<radio label="Q6" shuffle="rows">`,
		`<row label="r99" randomize="0">`, `<row label="r99" exclusive="1" randomize="0">`,
		`<radio label="Q13">`, `<radio label="Q12">
  <title>Do you own a bicycle?</title>
  <row label="r1" value="1">Yes</row>
  <row label="r2" value="2">No</row>
</radio>
<suspend/>

<radio label="Q13">`,
		`value="5">Prefer`, `value="99">Prefer`,
	).Replace(program)
}

// playMainJob audits the demo study, fixes all, discards one hunk, is killed,
// comes back and saves. Survey is the argument that names the study.
func playMainJob(t *testing.T, d desk, o termtest.Options, survey string) {
	t.Helper()
	term := d.open(o, survey, "-q", demoQuestionnaire)
	term.WaitFor("questions paired", "Exercise", "F fix all")
	term.Shot("audit")
	term.Press("F")
	term.WaitGone(" 0 unreviewed")
	term.Press("5", "/")
	term.Type(`atmost="3"`)
	term.WaitFor("1 of 1", `atmost="4"`, "· Q9")
	term.Press("enter", "d")
	term.WaitFor("Discarded")
	term.WaitUntil("the draft to be on disk", func(string) bool {
		diff := d.run("draft", "diff", survey)
		return strings.Contains(diff, "Exercise") && !strings.Contains(diff, `atmost="3"`)
	})
	term.Kill()

	term = d.open(o, survey)
	term.WaitGone(" 0 unreviewed")
	term.WaitFor("questions paired")
	term.Press("ctrl+s")
	term.WaitFor("will be saved as a new revision")
	term.Shot("save")
	term.Press("enter")
	term.WaitFor("Saved as revision 2", "rev 2", " 0 unreviewed")
	term.Press("q")
	if status := term.Wait(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestMainJobByKeyboard(t *testing.T) {
	for name, o := range map[string]termtest.Options{"160x48": {}, "80x24": {Width: 80, Height: 24}} {
		t.Run(name, func(t *testing.T) {
			d := demoDesk(t)
			want := fixedDemo(d.read(programName))
			playMainJob(t, d, o, programName)
			wantText(t, d.read(programName), want)
		})
	}
}

// Each key here is one that the screen names at that moment.
func TestANewcomerGetsToASavedFixByTheHints(t *testing.T) {
	dir := t.TempDir()
	term := termtest.Start(t, termtest.Options{Width: 80, Height: 24, Dir: dir}, binary(t), "demo", "study")
	term.WaitFor("questions paired", "f fix")
	term.Press("f")
	term.WaitFor("1 unreviewed", "ctrl+s save")
	term.Press("ctrl+s")
	term.WaitFor("1 change", "enter save")
	term.Press("enter")
	term.WaitFor("Saved as revision 2")
	if original, _ := demoStudy.ReadFile("demo/" + programName); string(original) == string(testenv.Read(t, filepath.Join(dir, "study", programName))) {
		t.Error("the program is unchanged")
	}
}
