package workbench

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/survey/finding"
)

const (
	// trackInterval paces the work of following the findings through edits.
	trackInterval = 30 * time.Millisecond
	// quietTime is how long the buffer must rest before it is audited again.
	quietTime = 600 * time.Millisecond
)

// presence is what can be told about a fault in the buffer.
type presence int

const (
	unsure  presence = iota // its text was edited, but not as its patch would
	present                 // its text is as it was audited
	patched                 // its patch is in the buffer
)

// mark is where a finding is in the buffer, and whether its fault still is.
type mark struct {
	line    int
	present bool
}

func (m mark) standing(f api.Finding) Standing {
	switch {
	case f.Status != api.Resolved || !m.present:
		return AsDecided
	case f.Outside && len(f.Patch) > 0:
		return NotApplied
	}
	return StillInBuffer
}

// Place is a range of the buffer.
type Place struct {
	Line, EndLine int // 1-based and inclusive
	Column        int // the 0-based byte in Line
}

// Locate returns where a finding of the checklist is in the buffer now. It
// returns false for one that has no line.
func (w *Workbench) Locate(id string) (Place, bool) {
	a := w.State().Audit
	f, ok := a.Finding(id)
	if !ok || f.StartLine == 0 {
		return Place{}, false
	}
	return locate(diffview.Compare(a.Text, w.doc.Snapshot().New), f.Finding.Finding), true
}

// Finding returns the finding with that id. The Audit may be nil.
func (a *Audit) Finding(id string) (Finding, bool) {
	if a != nil {
		if i := slices.IndexFunc(a.Findings, func(f Finding) bool { return f.ID == id }); i >= 0 {
			return a.Findings[i], true
		}
	}
	return Finding{}, false
}

// locate maps a finding through since, the diff from the audited text to the buffer.
func locate(since diffview.Diff, f finding.Finding) Place {
	last := func(t diffview.Text) int { return max(t.Lines()-1, 0) }
	move := func(line int) int {
		mapped, _ := since.MapLine(min(max(line-1, 0), last(since.Old)))
		return min(mapped, last(since.New)) + 1
	}
	p := Place{Line: move(f.StartLine)}
	if f.StartColumn > 0 && f.StartLine <= since.Old.Lines() {
		offset := since.MapOffset(min(since.Old.LineStart(f.StartLine-1)+f.StartColumn, since.Old.Len()))
		if since.New.LineAt(offset) == p.Line-1 {
			p.Column = offset - since.New.LineStart(p.Line-1)
		}
	}
	p.EndLine = max(move(max(f.EndLine, f.StartLine)), p.Line)
	return p
}

// presenceOf judges a fault by its patch alone, without reading the program.
func presenceOf(since diffview.Diff, f finding.Finding) presence {
	if len(since.Hunks) == 0 {
		return present
	}
	var made, untouched int
	for _, e := range f.Patch {
		if e.Start < 0 || e.Start+len(e.Old) > since.Old.Len() {
			return unsure
		}
		before, after := around(since, e)
		switch {
		case before == after:
			untouched++
		case e.New != "" && strings.Count(after, e.New) > strings.Count(before, e.New),
			e.New == "" && strings.Count(after, e.Old) < strings.Count(before, e.Old):
			made++
		}
	}
	switch n := len(f.Patch); {
	case n > 0 && made == n:
		return patched
	case n > 0 && untouched == n:
		return present
	}
	return unsure
}

// around returns the lines of an edit, with the hunks that touch them, as they
// were and as they are.
func around(since diffview.Diff, e finding.Edit) (before, after string) {
	// Lines that were added or removed show below any that they begin like.
	reach := e.Start + len(e.Old)
	reach += diffview.NewText(e.Old + e.New).SameUpTo(diffview.NewText(since.Old.Slice(reach, reach+len(e.Old)+len(e.New))))
	first, end := since.Old.LineAt(e.Start), min(since.Old.LineAt(reach)+1, since.Old.Lines())
	i, _ := slices.BinarySearchFunc(since.Hunks, first, func(h diffview.Hunk, line int) int { return h.OldEnd - line })
	j := i
	for j < len(since.Hunks) && since.Hunks[j].OldStart <= end {
		j++
	}
	if i == j {
		return "", ""
	}
	head, tail := since.Hunks[i], since.Hunks[j-1]
	lead, trail := max(head.OldStart-first, 0), max(end-tail.OldEnd, 0)
	return since.Old.Span(head.OldStart-lead, tail.OldEnd+trail), since.New.Span(head.NewStart-lead, tail.NewEnd+trail)
}

// tracker follows one checklist through the buffer's edits.
type tracker struct {
	of    *checklist
	since diffview.Diff
	// found says of each resolved finding whether the last audit of the buffer
	// had it. That outranks a guess from the patch until the next such audit.
	found   map[string]bool
	checked diffview.Text
}

// track keeps the findings' marks up to date. When a patch cannot tell whether
// a resolved fault is gone, it audits the buffer once typing pauses.
func (w *Workbench) track(ctx context.Context) {
	var t tracker
	for ctx.Err() == nil {
		var quiet <-chan time.Time
		doubtful := w.mark(&t)
		if len(doubtful) > 0 {
			quiet = time.After(quietTime)
		}
		select {
		case <-w.tracking:
			pause(ctx, trackInterval)
		case <-quiet:
			w.recheck(ctx, &t, doubtful)
		case <-ctx.Done():
		}
	}
}

// mark publishes the marks, and returns the findings that an audit of the buffer should settle.
func (w *Workbench) mark(t *tracker) (doubtful []Finding) {
	w.mu.Lock()
	c := w.audit
	if c == nil {
		w.mu.Unlock()
		return nil
	}
	findings, old := c.view(w.state, w.decisions.queue).Findings, c.marks
	w.mu.Unlock()
	if t.of != c {
		*t = tracker{of: c, since: diffview.Compare(c.text, c.text), found: map[string]bool{}}
	}
	t.since = t.since.Follow(w.doc.Snapshot().New)
	settled := t.checked.Equal(t.since.New)

	marks := make(map[string]mark, len(findings))
	for _, f := range findings {
		var m mark
		if f.StartLine > 0 {
			m.line = locate(t.since, f.Finding.Finding).Line
		}
		if f.Status == api.Resolved {
			guess := presenceOf(t.since, f.Finding.Finding)
			if guess == patched || len(t.since.Hunks) == 0 || f.FromModel || f.Key == "" {
				delete(t.found, f.ID)
			} else if _, known := t.found[f.ID]; !known || !settled {
				doubtful = append(doubtful, f)
			}
			found, known := t.found[f.ID]
			m.present = found || !known && guess == present
		}
		marks[f.ID] = m
	}
	if !maps.Equal(marks, old) {
		w.update(func() { c.marks, c.shown = marks, nil })
	}
	return doubtful
}

func (w *Workbench) recheck(ctx context.Context, t *tracker, doubtful []Finding) {
	t.checked = t.since.New
	now, err := w.Check(ctx, t.checked.String())
	keys := map[string]bool{}
	for _, f := range now {
		keys[f.Key] = true
	}
	for _, f := range doubtful {
		if t.found[f.ID] = keys[f.Key]; err != nil {
			t.found[f.ID] = presenceOf(t.since, f.Finding.Finding) == present
		}
	}
}
