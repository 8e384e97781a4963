package workbench_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"canvass/session/workbench"
)

// review is the table of actions, as three strings beside a real workbench.
type review struct {
	path              string
	p                 process
	tip, base, buffer string
	revision          int
	edits             int
}

func lines(s string) []string {
	return slices.Collect(strings.Lines(s))
}

// splice returns to with its lines from i up to j replaced by from's from k up to l.
func splice(to string, i, j int, from string, k, l int) string {
	return strings.Join(slices.Replace(lines(to), i, j, lines(from)[k:l]...), "")
}

func (r *review) edited(t *rapid.T, text string) string {
	all := lines(text)
	i := rapid.IntRange(0, len(all)).Draw(t, "line")
	j := min(i+rapid.IntRange(0, 2).Draw(t, "removed"), len(all))
	r.edits++
	return strings.Join(slices.Replace(all, i, j, fmt.Sprintf("edit %d\r\n", r.edits)), "")
}

func (r *review) hunk(t *rapid.T) int {
	n := len(r.p.Document().Snapshot().Hunks)
	if n == 0 {
		t.Skip("no hunk")
	}
	return rapid.IntRange(0, n-1).Draw(t, "hunk")
}

func (r *review) saved(t *rapid.T, opts workbench.SaveOptions) {
	_, err := r.p.save(opts)
	check(t, err)
	if r.tip != r.buffer {
		r.tip, r.revision = r.buffer, r.revision+1
	}
}

func (r *review) actions() map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"edit": func(t *rapid.T) {
			r.buffer = r.edited(t, r.buffer)
			r.p.Document().SetBuffer(r.buffer)
		},
		"accept hunk": func(t *rapid.T) {
			i, now := r.hunk(t), r.p.Document().Snapshot()
			check(t, r.p.Document().Accept(now, i))
			h := now.Hunks[i]
			r.base = splice(r.base, h.OldStart, h.OldEnd, r.buffer, h.NewStart, h.NewEnd)
		},
		"discard hunk": func(t *rapid.T) {
			i, now := r.hunk(t), r.p.Document().Snapshot()
			check(t, r.p.Document().Discard(now, i))
			h := now.Hunks[i]
			r.buffer = splice(r.buffer, h.NewStart, h.NewEnd, r.base, h.OldStart, h.OldEnd)
		},
		"accept all":  func(*rapid.T) { r.p.Document().AcceptAll(); r.base = r.buffer },
		"discard all": func(*rapid.T) { r.p.Document().DiscardAll(); r.buffer = r.base },
		"discard and undo": func(t *rapid.T) {
			r.hunk(t)
			r.p.Document().DiscardAll()
			r.p.Document().Undo()
		},
		"user's save":  func(t *rapid.T) { r.saved(t, workbench.SaveOptions{}); r.base = r.buffer },
		"agent's save": func(t *rapid.T) { r.saved(t, workbench.SaveOptions{ByAgent: true}) },
		"restart": func(t *rapid.T) {
			check(t, r.p.quit())
			r.p = launch(t, r.path)
		},
		"change on disk": func(t *rapid.T) {
			work := r.buffer != r.tip || r.base != r.tip
			before := len(r.p.State().Asides)
			r.tip = r.edited(t, r.tip)
			check(t, os.WriteFile(r.path, []byte(r.tip), 0o644))
			check(t, r.p.Refresh(context.Background()))
			if got := len(r.p.State().Asides) > before; got != work {
				t.Fatalf("a draft was set aside: %v, want %v", got, work)
			}
			r.base, r.buffer, r.revision = r.tip, r.tip, r.revision+1
		},
		"": func(t *rapid.T) {
			r.p.expect(t, r.base, r.buffer)
			if tip := r.p.State().Tip; tip.Text != r.tip || onDisk(t, r.path) != r.tip || tip.Number != r.revision {
				t.Fatalf("tip %d is %q and the file %q, want %d and %q", tip.Number, tip.Text, onDisk(t, r.path), r.revision, r.tip)
			}
		},
	}
}

func TestActionsFollowTheTable(outer *testing.T) {
	rapid.Check(outer, func(t *rapid.T) {
		const start = "one\r\ntwo\r\nthree\r\nfour\r\nfive\r\nsix\r\n"
		r := &review{path: writeProgram(outer, start), tip: start, base: start, buffer: start, revision: 1}
		r.p = launch(t, r.path)
		defer func() { check(t, r.p.quit()) }()
		t.Repeat(r.actions())
	})
}
