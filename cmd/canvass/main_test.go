package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"canvass/agent/local"
	"canvass/survey/testenv"
)

const programName = local.ProgramName

// TestMain puts this binary on PATH as canvass, where it runs main alone.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"canvass": main})
}

// binary returns the path of canvass, for a test that starts it itself.
func binary(tb testing.TB) string {
	tb.Helper()
	path, err := exec.LookPath("canvass")
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// TestScripts runs testdata/script. $STUDIES is the folder of labelled studies.
func TestScripts(t *testing.T) {
	studies := testenv.Studies(t)
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("STUDIES", studies)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}

// status runs a command and checks how it exits: "status 1 canvass audit x".
func status(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}

func TestVersion(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), binary(t), "--version").Output()
	if want := fmt.Sprintf("canvass version %s\n", currentVersion()); err != nil || string(out) != want {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}
