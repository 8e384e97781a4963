package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"canvass/agent/model"
	"canvass/survey/textfile"
)

// app is what every command is given: its streams and its surroundings.
type app struct {
	stdin, stdout, stderr *os.File
	getenv                func(string) string
	settings              func() (settings, error)    // reads the file on first use
	model                 func() (model.Model, error) // sends nothing until it is used
	// screenProgress is set while the workbench has the terminal, and takes what would go to stderr.
	screenProgress chan string
	onScreen       atomic.Bool           // the workbench has drawn its first frame
	outputErr      atomic.Pointer[error] // why a result could not be written, as to a full disk
}

func newApp(stdin, stdout, stderr *os.File, getenv func(string) string) *app {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, getenv: getenv}
	a.settings = sync.OnceValues(readSettings)
	a.model = sync.OnceValues(a.chooseModel)
	return a
}

// isTerminal reports whether a stream takes prompts and escape sequences.
func (a *app) isTerminal(f *os.File) bool {
	return term.IsTerminal(f.Fd()) && a.getenv("TERM") != "dumb"
}

// printf writes a result. Text from files and models cannot drive the terminal.
func (a *app) printf(format string, args ...any) {
	if _, err := a.stdout.WriteString(textfile.Printable(fmt.Sprintf(format, args...))); err != nil {
		a.outputErr.Store(&err)
	}
}

// notef writes progress or a remark, apart from the results.
func (a *app) notef(format string, args ...any) {
	fmt.Fprint(a.stderr, textfile.Printable(fmt.Sprintf(format, args...)))
}

// printJSON writes a result for --json. Characters that could drive a terminal
// are escaped, also those that JSON would allow.
func (a *app) printJSON(v any) error {
	var encoded, out strings.Builder
	e := json.NewEncoder(&encoded)
	e.SetEscapeHTML(false)
	e.SetIndent("", "  ")
	if err := e.Encode(v); err != nil {
		return err
	}
	for _, r := range encoded.String() {
		if textfile.Symbol(r) == r {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	_, err := a.stdout.WriteString(out.String())
	return err
}

func jsonFlag(cmd *cobra.Command, on *bool) {
	cmd.Flags().BoolVar(on, "json", false, "print the result as JSON")
}

// cacheDir returns a folder for what can be made again, or "" if there is none.
func cacheDir(name string) string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "canvass", name)
}

// count writes "1 question" or "2 questions".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
