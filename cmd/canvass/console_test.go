package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"canvass/session"
	"canvass/session/atomicfile"
	"canvass/session/sessiontest"
	"canvass/survey/testenv"
	"canvass/tui/termtest"
)

// openConsole runs canvass console and shows its page in Chromium. The function
// that it returns runs steps of testdata/page.cjs.
func openConsole(t *testing.T, path string) func(steps ...string) {
	t.Helper()
	node, chromium, modules := testenv.Program(t, "node"), testenv.Program(t, "chromium"), testenv.NodeModules(t)
	server := exec.CommandContext(t.Context(), binary(t), "console", "--session", path, "--port", "0")
	banner, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	line, _ := bufio.NewReader(banner).ReadString('\n')
	_, address, _ := strings.Cut(strings.TrimSpace(line), " at ")

	// The end of its input closes the browser, which killing it would leave behind.
	driver := exec.CommandContext(context.WithoutCancel(t.Context()), node, filepath.Join("testdata", "page.cjs"), chromium, address)
	driver.Env, driver.Stderr = append(os.Environ(), "NODE_PATH="+modules), os.Stderr
	in, _ := driver.StdinPipe()
	out, _ := driver.StdoutPipe()
	if err := driver.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = in.Close()
		_ = driver.Wait()
	})
	answers := bufio.NewScanner(out)
	return func(steps ...string) {
		t.Helper()
		for _, step := range steps {
			if fmt.Fprintln(in, step); !answers.Scan() || answers.Text() != "ok" {
				t.Fatalf("%s: %s", step, answers.Text())
			}
		}
	}
}

func TestTheBrowserAndTheTerminalShareAQueue(t *testing.T) {
	path := variedQueue(t)
	page := openConsole(t, path)
	term := termtest.Start(t, termtest.Options{}, binary(t), "--session", path)
	term.WaitFor("0 of 7")
	page(`see("0 of 7 decided")`, `page.locator("ins", {hasText: "light"}).first().waitFor()`, `shot("console")`,
		`type("x")`, `see("1 of 7 decided")`, `page.getByRole("button", {name: "Undo"}).click()`, `see("0 of 7 decided")`,
		`type("ajdjxnWrong line.\njcNo source.\nje")`, `page.locator("#text").fill("420")`, `shot("console-edit")`,
		`type("\nj")`, `see("Use this value")`, `type("2")`, `see("6 of 7 decided")`, `shot("console-conflict")`)
	term.WaitFor("6 of 7", "kept current", "could not confirm", "accepted, edited")
	outcomes(t, term, path, everyDecision)

	page(`type("]nhalf a")`, `see("<b>bold</b>")`, `page.locator("main b, main i, img").count().then(n => { if (n) throw Error("markup") })`)
	term.Press("u")
	page(`see("5 of 7 decided")`, `type(" note\n")`, `see("Note: half a note")`)
	term.Press("G")
	term.WaitFor("half a note", "<b>bold</b>")

	// A writer that holds the lock makes the page's view stale behind two saves.
	lock, err := atomicfile.Acquire(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	page(`type("xa")`, `see("Saving")`)
	theirs, _ := sessiontest.Read(t, path).With(session.Change{Item: "q1", Decision: session.Accept})
	overwrite(t, path, theirs.Bytes())
	lock.Release()
	page(`see("Your last 2 changes were not saved")`, `see("6 of 7 decided")`, `page.emulateMedia({colorScheme: "dark"})`, `shot("console-dark")`)
	outcomes(t, term, path, everyDecision+"half a note")

	overwrite(t, path, sessiontest.Input(t, "import-mismatch"))
	page(`see("diverges from its extraction import")`)
	overwrite(t, path, sessiontest.Input(t, "import-unverified"))
	page(`see("Unverified queue")`, `see("rewrote the history")`)
}
