// Package termtest runs a program in an emulated terminal, so that a test can
// press keys and read the screen as a user would.
package termtest

import (
	"cmp"
	"fmt"
	"image/color"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience is long, because a wait only runs out when a test is failing.
const patience = 60 * time.Second

// Options describes the terminal. The zero value is a dark one of 160 by 48.
type Options struct {
	Width, Height int
	Light         bool
	Dir           string
	// Env is added to a bare environment: PATH, TERM, LANG and a new HOME.
	Env []string
}

// Terminal is a running program and its screen. Its methods fail the test,
// with the screen in the message, rather than return errors.
type Terminal struct {
	tb      testing.TB
	cmd     *exec.Cmd
	pty     *os.File
	started time.Time
	exited  chan struct{} // closed when the program has ended and its output is read

	mu       sync.Mutex
	emulator *vt.Emulator
	output   []byte
	arrivals []arrival
	changed  chan struct{} // closed and replaced on each read
	light    bool
}

// Start runs a program on a new terminal, and kills it when the test ends.
func Start(tb testing.TB, o Options, program string, args ...string) *Terminal {
	tb.Helper()
	width, height := cmp.Or(o.Width, 160), cmp.Or(o.Height, 48)
	t := &Terminal{
		tb: tb, cmd: exec.Command(program, args...), light: o.Light,
		emulator: vt.NewEmulator(width, height), exited: make(chan struct{}), changed: make(chan struct{}),
	}
	if o.Light {
		t.emulator.SetDefaultBackgroundColor(color.White)
		t.emulator.SetBackgroundColor(color.White)
	}
	t.cmd.Dir = o.Dir
	t.cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "TERM=xterm-256color", "LANG=C.UTF-8", "HOME=" + tb.TempDir()}, o.Env...)
	t.started = time.Now()
	t.arrivals = []arrival{{at: t.started}}
	var err error
	if t.pty, err = pty.StartWithSize(t.cmd, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}); err != nil {
		tb.Fatalf("start %s: %v", program, err)
	}
	go t.answer()
	go t.read()
	tb.Cleanup(func() {
		t.Kill()
		_ = t.pty.Close()
		if replies, ok := t.emulator.InputPipe().(io.Closer); ok {
			_ = replies.Close()
		}
	})
	return t
}

// answer passes on the emulator's replies to the program's queries.
func (t *Terminal) answer() {
	_, _ = io.Copy(t.pty, t.emulator)
	_, _ = io.Copy(io.Discard, t.emulator)
}

func (t *Terminal) read() {
	defer close(t.exited)
	buf := make([]byte, 64<<10)
	for {
		n, err := t.pty.Read(buf)
		now := time.Now()
		t.mu.Lock()
		t.output = append(t.output, buf[:n]...)
		t.arrivals = append(t.arrivals, arrival{len(t.output), now})
		_, _ = t.emulator.Write(buf[:n])
		close(t.changed)
		t.changed = make(chan struct{})
		t.mu.Unlock()
		if err != nil {
			_ = t.cmd.Wait() // Wait reports the status
			return
		}
	}
}

// Screen returns the text on the screen, a line for each row.
func (t *Terminal) Screen() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.emulator.String()
}

// Output returns every byte that the program has written.
func (t *Terminal) Output() []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.output[:len(t.output):len(t.output)]
}

// WaitUntil waits for a condition. It is tried whenever the screen changes, and
// often enough besides for one that is about a file.
func (t *Terminal) WaitUntil(what string, ok func(screen string) bool) {
	t.tb.Helper()
	deadline := time.After(patience)
	for ended := false; ; {
		t.mu.Lock()
		changed := t.changed
		t.mu.Unlock()
		if ok(t.Screen()) {
			return
		}
		if ended {
			t.tb.Fatalf("the program ended before %s:\n%s", what, t.Screen())
		}
		select {
		case <-changed:
		case <-time.After(20 * time.Millisecond):
		case <-t.exited:
			ended = true
		case <-deadline:
			t.tb.Fatalf("gave up waiting for %s:\n%s", what, t.Screen())
		}
	}
}

// WaitFor waits until all the texts are on the screen at once.
func (t *Terminal) WaitFor(texts ...string) {
	t.tb.Helper()
	t.WaitUntil(fmt.Sprintf("%q", texts), func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

// WaitGone waits until text is not on the screen.
func (t *Terminal) WaitGone(text string) {
	t.tb.Helper()
	t.WaitUntil(fmt.Sprintf("%q to go", text), func(screen string) bool { return !strings.Contains(screen, text) })
}

// WaitOutput waits until the program has written a sequence of bytes.
func (t *Terminal) WaitOutput(sequence string) {
	t.tb.Helper()
	t.arrivalOf(sequence, 0)
}

// Resize changes the size of the window.
func (t *Terminal) Resize(width, height int) {
	t.tb.Helper()
	t.mu.Lock()
	t.emulator.Resize(width, height)
	t.mu.Unlock()
	if err := pty.Setsize(t.pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}); err != nil {
		t.tb.Fatal(err)
	}
}

// Process returns the running program, for signals.
func (t *Terminal) Process() *os.Process { return t.cmd.Process }

// Kill ends the program as kill -9 does, and waits until it is gone.
func (t *Terminal) Kill() {
	_ = t.cmd.Process.Kill() // it may have ended already
	select {
	case <-t.exited:
	case <-time.After(patience):
		t.tb.Error("a child of the program still holds the terminal")
	}
}

// Wait waits for the program to end, and returns its exit status.
func (t *Terminal) Wait() int {
	t.tb.Helper()
	select {
	case <-t.exited:
	case <-time.After(patience):
		t.tb.Fatalf("the program did not end:\n%s", t.Screen())
	}
	return t.cmd.ProcessState.ExitCode()
}
