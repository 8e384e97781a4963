package workbench_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"canvass/agent/local"
	"canvass/diffview"
	"canvass/session/api"
	"canvass/session/workbench"
)

// failer is whatb testing.TB and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func check(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func writeProgram(tb testing.TB, text string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "survey.xml")
	check(tb, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func onDisk(t failer, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

// process is a workbench with a backend of its own, as each canvass has.
type process struct {
	*workbench.Workbench
	backend *local.Backend
}

func launch(t failer, path string, adjust ...func(*workbench.Options)) process {
	t.Helper()
	b, err := local.Open(path, local.Options{})
	check(t, err)
	opts := workbench.Options{Backend: b, Drafts: b.Store().Drafts(), Name: "survey.xml", Actor: "tester"}
	for _, f := range adjust {
		f(&opts)
	}
	w, err := workbench.Open(context.Background(), opts)
	check(t, err)
	return process{w, b}
}

// opened is launch for a process that lives until the test ends.
func opened(tb testing.TB, path string, adjust ...func(*workbench.Options)) process {
	tb.Helper()
	p := launch(tb, path, adjust...)
	tb.Cleanup(func() { _ = p.quit() })
	return p
}

func (p process) quit() error {
	defer p.backend.Close()
	return p.Close()
}

func (p process) buffer() string { return p.Document().Snapshot().New.String() }
func (p process) base() string   { return p.Document().Snapshot().Old.String() }

func (p process) edit(t failer, old, replacement string) {
	t.Helper()
	at := strings.Index(p.buffer(), old)
	if at < 0 {
		t.Fatalf("the buffer has no %q:\n%s", old, p.buffer())
	}
	check(t, p.Document().Apply(diffview.Edit{Start: at, Old: old, New: replacement}))
}

func (p process) save(opts workbench.SaveOptions) (api.Saved, error) {
	return p.Save(context.Background(), p.PlanSave(), opts)
}

func (p process) expect(t failer, base, buffer string) {
	t.Helper()
	if p.base() != base || p.buffer() != buffer {
		t.Fatalf("base %q and buffer %q, want %q and %q", p.base(), p.buffer(), base, buffer)
	}
}

func until(t failer, what string, ok func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !ok(); <-time.After(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
