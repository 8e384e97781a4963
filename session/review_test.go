package session_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"canvass/session"
	"canvass/session/atomicfile"
	"canvass/session/sessiontest"
)

func openReview(t *testing.T) *session.Review {
	t.Helper()
	r, err := session.OpenReview(sessiontest.Write(t, sessiontest.Queue(t, 3)), "me")
	must(t, err)
	t.Cleanup(func() { must(t, r.Close()) })
	return r
}

func await(t *testing.T, r *session.Review, ok func(session.View) bool) session.View {
	t.Helper()
	for deadline := time.After(time.Minute); !ok(r.View()); {
		select {
		case <-r.Changed():
		case <-deadline:
			t.Fatalf("still %+v", r.View())
		}
	}
	return r.View()
}

func TestCloseSavesWhatIsQueued(t *testing.T) {
	r := openReview(t)
	seen := r.View()
	for _, c := range []session.Change{accept("q1"), {Item: "q1", Decision: session.Undo}, {Item: "q1", Decision: session.Keep}} {
		must(t, r.Submit(seen, c))
	}
	must(t, r.Close())
	if h := sessiontest.Read(t, r.Path()).History("q1"); len(h) != 3 || h[2].What != "Keep current" || h[2].Actor != "me" {
		t.Errorf("got %v", h)
	}
}

func TestSavesBehindAStaleOneAreDropped(t *testing.T) {
	r := openReview(t)
	seen := r.View()
	lock, err := atomicfile.Acquire(t.Context(), r.Path())
	must(t, err)
	must(t, r.Submit(seen, accept("q1")))
	must(t, r.Submit(seen, accept("q2")))
	theirs, err := seen.With(session.Change{Item: "q3", Decision: session.Reject})
	must(t, err)
	must(t, lock.Write(atomicfile.Options{}, theirs.Bytes()))
	lock.Release()

	v := await(t, r, func(v session.View) bool { return v.Refusal != nil })
	if !strings.Contains(v.Refusal.Error(), "last 2 changes were not saved") || v.Revision != theirs.Revision || sessiontest.Read(t, r.Path()).Revision != theirs.Revision {
		t.Errorf("got %v, with %d events", v.Refusal, len(v.Events))
	}
	if err := r.Submit(seen, accept("q1")); !errors.Is(err, session.ErrStale) {
		t.Errorf("a change on the old view gave %v", err)
	}
	must(t, r.Submit(v, accept("q1")))
}

func TestAReviewOutlastsABrokenFile(t *testing.T) {
	r := openReview(t)
	good := r.View().Bytes()
	must(t, os.WriteFile(r.Path(), good[:100], 0o600))
	v := await(t, r, func(v session.View) bool { return v.Err != nil })
	if err := r.Submit(v, accept("q1")); err == nil || len(v.Items) != 3 {
		t.Errorf("got %v, with %d items", err, len(v.Items))
	}
	must(t, atomicfile.Write(r.Path(), good, atomicfile.Options{}))
	must(t, r.Submit(await(t, r, func(v session.View) bool { return v.Err == nil }), accept("q1")))
}
