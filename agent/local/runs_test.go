package local

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"canvass/session/api"
)

func openAt(t *testing.T, path string) *Backend {
	t.Helper()
	b, err := Open(path, Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

// startWaiting starts a run that sends one chunk and then waits to be stopped.
func startWaiting(t *testing.T, b *Backend) string {
	t.Helper()
	sent := make(chan struct{})
	run, err := b.startRun(job{kind: api.TestRun, id: newID(), work: func(ctx context.Context, emit emitFunc) (any, error) {
		emit("step", struct{}{})
		close(sent)
		<-ctx.Done()
		return "so far", ctx.Err()
	}})
	if err != nil {
		t.Fatal(err)
	}
	<-sent
	return run.WorkflowID
}

func TestAbandonedRunIsCancelledAndKeepsItsResult(t *testing.T) {
	b := openAt(t, filepath.Join(t.TempDir(), "survey.xml"))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	run, _ := api.Await(ctx, b, api.TestRun, startWaiting(t, b), func(api.Chunk) error { stop(); return nil })
	if stored, err := b.Run(t.Context(), api.TestRun, run.WorkflowID); err != nil || stored.Status != api.Cancelled || string(run.Result) != `"so far"` {
		t.Errorf("got %+v and %+v, %v", run, stored, err)
	}
}

func TestRunCutByARestartFails(t *testing.T) {
	for _, graceful := range []bool{true, false} {
		path := filepath.Join(t.TempDir(), "survey.xml")
		before := openAt(t, path)
		id := startWaiting(t, before)
		if graceful {
			before.Close()
		}
		var end api.RunEnd
		err := openAt(t, path).StreamRun(t.Context(), api.TestRun, id, 1, func(c api.Chunk) error { return c.Decode(&end) })
		if err != nil || end.Status != api.Failed || !strings.Contains(end.Error.Message, "run it again") {
			t.Errorf("graceful %v: got %+v, %v", graceful, end, err)
		}
	}
}

func TestPanicFailsOnlyItsRun(t *testing.T) {
	b := openAt(t, filepath.Join(t.TempDir(), "survey.xml"))
	run, _ := b.startRun(job{kind: api.TestRun, id: newID(), work: func(context.Context, emitFunc) (any, error) { panic("oops") }})
	if run, err := api.Await(t.Context(), b, api.TestRun, run.WorkflowID, nil); run.Status != api.Failed || !strings.Contains(err.Error(), "oops") {
		t.Errorf("got %+v, %v", run, err)
	}
}
