package workbench_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"canvass/session/api"
	"canvass/session/store"
	"canvass/session/workbench"
)

const five = "one\ntwo\nthree\nfour\nfive\n"

func swap(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(five) }

func TestEditReachesDiskUnasked(t *testing.T) {
	p := opened(t, writeProgram(t, five))
	p.edit(t, "two", "2")
	until(t, "the draft is on disk", func() bool {
		draft, _ := p.backend.Store().Drafts().Load()
		return draft.Buffer == swap("two", "2") && draft.Base == five
	})
	_, err := p.save(workbench.SaveOptions{})
	check(t, err)
	if stamp, err := p.backend.Store().Drafts().Stamp(); stamp != "" || err != nil {
		t.Errorf("Save left a draft: %q, %v", stamp, err)
	}
}

func TestMovedTipIsReplayed(t *testing.T) {
	for name, c := range map[string]struct {
		theirs, want string
		conflicts    int
	}{
		"apart":      {swap("five", "5"), swap("two", "2", "five", "5"), 0},
		"same place": {swap("two", "zwei"), swap("two\n", "<<<<<<< draft\n2\n=======\nzwei\n>>>>>>> saved\n"), 1},
	} {
		t.Run(name, func(t *testing.T) {
			path := writeProgram(t, five)
			p := opened(t, path)
			p.Watch()
			p.edit(t, "two", "2")
			check(t, os.WriteFile(path, []byte(c.theirs), 0o644))
			until(t, "the change is noticed", func() bool { return p.State().Tip.Text == c.theirs })
			p.expect(t, c.theirs, c.theirs)

			conflicts, err := p.Restore(t.Context(), "")
			check(t, err)
			p.expect(t, c.theirs, c.want)
			if conflicts != c.conflicts || workbench.Conflicts(p.buffer()) != c.conflicts || len(p.State().Asides) != 0 {
				t.Errorf("%d conflicts and asides %v, want %d and none", conflicts, p.State().Asides, c.conflicts)
			}
		})
	}
}

func TestSaveNeverOverwritesAnUnseenChange(t *testing.T) {
	path := writeProgram(t, five)
	p := opened(t, path)
	p.edit(t, "two", "2")
	theirs := swap("five", "vijf")
	check(t, os.WriteFile(path, []byte(theirs), 0o644))
	if _, err := p.save(workbench.SaveOptions{}); !api.HasCode(err, api.RevisionConflict) || onDisk(t, path) != theirs {
		t.Fatalf("got %v and the file %q", err, onDisk(t, path))
	}
	_, err := p.Restore(t.Context(), "")
	check(t, err)
	p.expect(t, theirs, swap("two", "2", "five", "vijf"))
}

func TestDraftComesBackWithItsTip(t *testing.T) {
	path := writeProgram(t, five)
	p := opened(t, path)
	p.edit(t, "two", "2")
	for _, text := range []string{"another branch\n", five} {
		check(t, os.WriteFile(path, []byte(text), 0o644))
		check(t, p.Refresh(t.Context()))
	}
	p.expect(t, five, swap("two", "2"))
}

func TestSaveWritesWhatWasShown(t *testing.T) {
	path := writeProgram(t, five)
	p := opened(t, path)
	p.edit(t, "two", "2")
	plan := p.PlanSave()
	p.edit(t, "five", "5")
	_, err := p.Save(t.Context(), plan, workbench.SaveOptions{})
	check(t, err)
	p.expect(t, swap("two", "2"), swap("two", "2", "five", "5"))
	if got := onDisk(t, path); got != swap("two", "2") {
		t.Errorf("saved %q", got)
	}
}

func TestTwoProcessesLoseNoEdit(t *testing.T) {
	const each = 25
	var start strings.Builder
	for i := range 2 * each {
		fmt.Fprintf(&start, "<old %d>\n\n", i)
	}
	path := writeProgram(t, start.String())
	both := []process{opened(t, path), opened(t, path)}
	var wg sync.WaitGroup
	for n, p := range both {
		p.Watch()
		wg.Go(func() {
			for i := n; i < 2*each; i += 2 {
				for done := false; !done; {
					now := p.Document().Snapshot()
					text := strings.Replace(now.New.String(), fmt.Sprintf("<old %d>", i), fmt.Sprintf("<new %d>", i), 1)
					done = p.Document().Swap(now, now.Old.String(), text) == nil
				}
				if err := p.Flush(context.Background()); err != nil {
					t.Error(err)
				}
			}
		})
	}
	wg.Wait()
	want := strings.ReplaceAll(start.String(), "old", "new")
	until(t, "both have every edit", func() bool { return both[0].buffer() == want && both[1].buffer() == want })

	_, err := both[0].save(workbench.SaveOptions{})
	check(t, err)
	until(t, "the other sees the Save", func() bool { return both[1].base() == want && both[1].State().Tip.Number == 2 })
	if asides := both[1].State().Asides; len(asides) > 0 {
		t.Errorf("the other process set aside %v", asides)
	}
}

func TestDeletedStoreDoesNotTakeTheBuffer(t *testing.T) {
	path := writeProgram(t, five)
	p := opened(t, path)
	p.edit(t, "two", "2")
	check(t, p.Flush(t.Context()))
	p.backend.Store().Close()
	// In one step, since the workbench may be writing there.
	check(t, os.Rename(filepath.Join(filepath.Dir(path), store.DirName), filepath.Join(t.TempDir(), "gone")))
	check(t, p.quit())
	opened(t, path).expect(t, five, swap("two", "2"))
}

func TestDamagedDraftIsKept(t *testing.T) {
	path := writeProgram(t, five)
	p := launch(t, path)
	p.edit(t, "two", "2")
	check(t, p.quit())
	file := filepath.Join(p.backend.Store().Drafts().Dir(), "current.draft")
	check(t, os.Truncate(file, int64(len(onDisk(t, file))-3)))

	p = opened(t, path)
	p.expect(t, five, five)
	notice := strings.Join(p.Notices(), "")
	_, kept, _ := strings.Cut(strings.TrimSuffix(notice, "."), " is in ")
	if !strings.Contains(onDisk(t, kept), "one\n2\n") {
		t.Errorf("the notice %q does not lead to the text", notice)
	}
}

func TestUnwritableDraftIsRescued(t *testing.T) {
	path := writeProgram(t, five)
	rescue := store.DraftsIn(t.TempDir())
	withRescue := func(o *workbench.Options) { o.Rescue = rescue }
	p := launch(t, path, withRescue)
	p.backend.Store().Close()
	obstacle := p.backend.Store().Drafts().Dir()
	check(t, os.WriteFile(obstacle, nil, 0o644))
	p.edit(t, "two", "2")
	if err := p.quit(); err == nil || !strings.Contains(err.Error(), "A copy is set aside") || p.State().DraftError == nil {
		t.Fatalf("got %v", err)
	}
	check(t, os.Remove(obstacle))
	p = opened(t, path, withRescue)
	_, err := p.Restore(t.Context(), "")
	check(t, err)
	p.expect(t, five, swap("two", "2"))
}

func TestLoadDiscardAndRestore(t *testing.T) {
	p := opened(t, writeProgram(t, five))
	if _, err := p.Restore(t.Context(), ""); !errors.Is(err, workbench.ErrNothingAside) {
		t.Errorf("got %v", err)
	}
	check(t, p.Load(t.Context(), "first\n"))
	check(t, p.Load(t.Context(), "second\n"))
	check(t, p.Discard(t.Context()))
	p.expect(t, five, five)
	for _, want := range []string{"second\n", "first\n", "second\n"} {
		_, err := p.Restore(t.Context(), "")
		check(t, err)
		p.expect(t, five, want)
	}
	check(t, p.LoadRevision(t.Context(), 1))
	p.expect(t, five, five)
}
