package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"canvass/agent/local"
	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/tui/termtest"
)

// holdings is all that a user has in a survey's folder, but for copies set aside.
type holdings struct {
	program, base, buffer string
	history               string // every revision's text, oldest first
	questionnaire         string
	decisions             string
}

// inspect opens a folder as the next run would, without writing, and fails if anything is unreadable.
func inspect(t *testing.T, dir string) (h holdings, asides int) {
	t.Helper()
	ctx := t.Context()
	must := func(err error) {
		t.Helper()
		if err != nil && !api.HasCode(err, api.NotFound) {
			t.Fatal(err)
		}
	}
	b, err := local.Open(filepath.Join(dir, programName), local.Options{ReadOnly: true})
	must(err)
	defer b.Close()
	w, err := workbench.Open(ctx, workbench.Options{Backend: b, Drafts: b.Store().Drafts(), ReadOnly: true})
	must(err)
	defer func() { must(w.Close()) }()
	now := w.Document().Snapshot()
	h.program, h.base, h.buffer = w.State().Tip.Text, now.Old.String(), now.New.String()
	for n := 1; n <= w.State().Tip.Number; n++ {
		revision, err := b.Revision(ctx, n)
		must(err)
		h.history += revision.Text
	}
	data, err := b.QuestionnaireContent(ctx, 1)
	must(err)
	h.questionnaire = string(data)
	audits, err := b.Audits(ctx)
	must(err)
	for _, a := range audits {
		findings, err := b.Findings(ctx, a.ID)
		must(err)
		for _, f := range findings {
			if f.Status != api.Open {
				h.decisions += f.ID + string(f.Status)
			}
		}
	}
	_, err = b.Files(ctx)
	must(err)
	return h, len(w.State().Asides)
}

// write is a command that changes a survey, with the commands that come before it.
type write struct {
	before [][]string
	args   []string
}

func writes() map[string]write {
	load := []string{"draft", "load", ".", "edited.xml"}
	return map[string]write{
		"fix":     {nil, []string{"draft", "fix", ".", "-q", "brief.txt"}},
		"load":    {[][]string{load}, []string{"draft", "load", ".", "brief.txt"}},
		"restore": {[][]string{load, {"draft", "discard", "."}}, []string{"draft", "restore", "."}},
		"save":    {[][]string{load}, []string{"draft", "save", "."}},
	}
}

// trial holds a write's starting folder, and what it has before and after the write.
type trial struct {
	write
	t        *testing.T
	start    string
	old, new holdings
}

func newTrial(t *testing.T, w write) *trial {
	t.Helper()
	d := newDesk(t, townSurvey)
	d.write("edited.xml", strings.Replace(townSurvey, "town?", "city?", 1))
	d.write("brief.txt", "Q1. Which old town?\n[OPEN TEXT]\n\nQ2. Why there?\n[OPEN TEXT]\n")
	for _, args := range w.before {
		d.run(args...)
	}
	tr := &trial{write: w, t: t, start: d.dir}
	tr.old, _ = inspect(t, d.dir)
	done := tr.copyTo(t.TempDir())
	done.run(w.args...)
	if tr.new, _ = inspect(t, done.dir); tr.new == tr.old {
		t.Fatal("the command changes nothing")
	}
	return tr
}

func (tr *trial) copyTo(dir string) desk {
	d := emptyDesk(tr.t)
	if d.dir = dir; os.CopyFS(dir, os.DirFS(tr.start)) != nil {
		tr.t.Fatal("cannot copy the survey")
	}
	return d
}

// judge requires each thing to be old or new, and the write to work when it is tried again.
func (tr *trial) judge(d desk, when string) {
	tr.t.Helper()
	got, asides := inspect(tr.t, d.dir)
	parts := func(h holdings) []string {
		return []string{h.program + h.history + h.base + "|" + h.buffer, h.questionnaire, h.decisions}
	}
	for i, part := range parts(got) {
		if part != parts(tr.old)[i] && part != parts(tr.new)[i] {
			tr.t.Fatalf("%s: neither old nor new:\n%+v", when, got)
		}
	}
	if got.buffer != tr.old.buffer && tr.old.buffer != tr.old.program && asides == 0 {
		tr.t.Fatalf("%s: the old buffer is lost", when)
	}
	if got.buffer != tr.old.buffer {
		return
	}
	// A lock that its maker died before filling holds for a second; let that pass.
	_ = filepath.WalkDir(d.dir, func(path string, _ fs.DirEntry, _ error) error {
		if filepath.Ext(path) == ".lock" {
			_ = os.Chtimes(path, time.Time{}, time.Now().Add(-2*time.Second))
		}
		return nil
	})
	said := d.run(tr.args...)
	if got, _ = inspect(tr.t, d.dir); got != tr.new {
		tr.t.Fatalf("%s: a second try said %q and left\n%+v", when, said, got)
	}
	if litter, _ := filepath.Glob(filepath.Join(d.dir, programName+".*.tmp")); len(litter) > 0 {
		tr.t.Errorf("%s: left %v", when, litter)
	}
}

func TestKilledAtEachStepOfEachWrite(t *testing.T) {
	for name, w := range writes() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tr := newTrial(t, w)
			for step, killed := 1, true; killed; step++ {
				d := tr.copyTo(t.TempDir())
				killed = runKilledAt(d, step, w.args)
				tr.judge(d, fmt.Sprintf("killed at step %d", step))
				if !killed {
					t.Logf("%d steps", step-1)
				}
			}
		})
	}
}

// runKilledAt traces a command, and kills it as it is about to make its nth
// change to the disk. It returns false if the command ended before that.
func runKilledAt(d desk, n int, args []string) bool {
	runtime.LockOSThread() // a tracee belongs to a thread
	defer runtime.UnlockOSThread()
	cmd := exec.Command(binary(d.tb), args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = d.dir, d.env, &syscall.SysProcAttr{Ptrace: true, Setpgid: true}
	if err := cmd.Start(); err != nil {
		d.tb.Skipf("this system cannot trace a process: %v", err)
	}
	defer cmd.Process.Release() //nolint:errcheck // it is waited for below
	pid := cmd.Process.Pid
	for first := true; ; first = false {
		var status unix.WaitStatus
		thread, err := unix.Wait4(-pid, &status, unix.WALL, nil)
		switch {
		case errors.Is(err, unix.EINTR):
			continue
		case err != nil:
			return n <= 0
		case !status.Stopped():
			continue
		case first:
			_ = unix.PtraceSetOptions(thread, unix.PTRACE_O_TRACECLONE|unix.PTRACE_O_TRACESYSGOOD|unix.PTRACE_O_EXITKILL)
		}
		signal := status.StopSignal()
		if signal == unix.SIGTRAP|0x80 && changesDisk(thread) {
			if n--; n == 0 {
				_ = unix.Kill(pid, unix.SIGKILL)
			}
		}
		if signal&^0x80 == unix.SIGTRAP || signal == unix.SIGSTOP {
			signal = 0
		}
		_ = unix.PtraceSyscall(thread, int(signal))
	}
}

// changesDisk reports whether a stopped thread is entering a call that others can see the effect of.
func changesDisk(thread int) bool {
	var call struct {
		op   uint8
		_    [23]byte
		nr   uint64
		args [6]uint64
	}
	_, _, errno := unix.Syscall6(unix.SYS_PTRACE, unix.PTRACE_GET_SYSCALL_INFO, uintptr(thread), unsafe.Sizeof(call), uintptr(unsafe.Pointer(&call)), 0, 0)
	if errno != 0 || call.op != unix.PTRACE_SYSCALL_INFO_ENTRY {
		return false
	}
	if call.nr == unix.SYS_WRITE {
		file, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%d", thread, call.args[0]))
		return filepath.IsAbs(file) && file != os.DevNull
	}
	return slices.Contains([]uint64{unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2, unix.SYS_LINKAT, unix.SYS_UNLINKAT}, call.nr)
}

// ownDisk returns a small file system that the test can fill. To mount one, the
// test is run again in a namespace of its own; in the first run it returns "".
func ownDisk(t *testing.T) string {
	t.Helper()
	const inside = "CANVASS_TEST_IN_NAMESPACE"
	if os.Getenv(inside) != "" {
		dir := t.TempDir()
		if err := unix.Mount("none", dir, "tmpfs", 0, "size=512k"); err != nil {
			t.Skipf("this system cannot mount a disk for a test: %v", err)
		}
		t.Cleanup(func() { _ = unix.Unmount(dir, 0) })
		return dir
	}
	self, _ := os.Executable()
	cmd := exec.CommandContext(t.Context(), self, "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), inside+"=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWUSER, Unshareflags: syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}, GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	switch out, err := cmd.CombinedOutput(); {
	case cmd.ProcessState == nil || bytes.Contains(out, []byte("--- SKIP")):
		t.Skipf("this system gives a test no disk of its own: %v %s", err, out)
	case err != nil:
		t.Errorf("%v\n%s", err, out)
	}
	return ""
}

func TestDiskFillsAtEachStepOfEachWrite(t *testing.T) {
	disk := ownDisk(t)
	if disk == "" {
		return
	}
	dir, ballast := filepath.Join(disk, "survey"), filepath.Join(disk, "ballast")
	for name, w := range writes() {
		tr := newTrial(t, w)
		for pages, done := 0, false; !done; pages++ {
			d := tr.copyTo(dir)
			_ = os.WriteFile(ballast, make([]byte, 1<<20), 0o644) // as much as fits
			full, _ := os.Stat(ballast)
			if err := os.Truncate(ballast, full.Size()-int64(pages*os.Getpagesize())); err != nil {
				t.Fatal(err)
			}
			said := d.run(w.args...)
			got, _ := inspect(t, dir)
			if done = got == tr.new; !done && !strings.Contains(said, "the disk is full") {
				t.Errorf("%s with %d pages free said %q", name, pages, said)
			}
			_ = os.Remove(ballast)
			tr.judge(d, fmt.Sprintf("%s with %d pages free", name, pages))
			_ = os.RemoveAll(dir)
		}
	}
}

func TestReadOnlyDisk(t *testing.T) {
	disk := ownDisk(t)
	if disk == "" {
		return
	}
	tr := newTrial(t, writes()["save"])
	d := tr.copyTo(disk)
	remount := func(flags uintptr) {
		if err := unix.Mount("", disk, "", unix.MS_REMOUNT|flags, ""); err != nil {
			t.Fatal(err)
		}
	}
	remount(unix.MS_RDONLY)
	d.says("1 finding", "audit", ".", "-q", filepath.Join(tr.start, "brief.txt"))
	d.says(" passed", "test", ".", "-q", "brief.txt")
	d.says("Which city?", "draft", "diff", ".")
	d.says("read-only", "draft", "save", ".")

	term := d.open(termtest.Options{}, ".", "-q", "brief.txt")
	term.WaitFor("questions paired")
	term.Press("5")
	typeAt(term, "there?", "not ")
	term.WaitFor("Take care", "draft not written")
	remount(0)
	saveByKeys(term)
	wantText(t, d.read(programName), strings.Replace(tr.new.program, "there?", "not there?", 1))
}
