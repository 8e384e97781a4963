package workbench

import (
	"context"
	"maps"
	"slices"
	"strings"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
)

// maxFixRounds bounds FixAfresh, in which one fix can make way for another.
const maxFixRounds = 8

// Fixed is the result of Fix, by finding id.
type Fixed struct {
	// Applied are in the buffer, and resolved.
	Applied []string
	// Stale were edited since the audit, so their patch may be wrong now. FixAfresh can make them.
	Stale []string
}

// NeedsFix reports whether a finding has a patch that is wanted and not in the buffer.
func (f Finding) NeedsFix() bool {
	return len(f.Patch) > 0 && (f.Status == api.Open || f.Standing != AsDecided)
}

// FixAll is Fix for every finding that is open or approved and has a patch. A
// fix whose hunk the user discarded is not made again.
func (w *Workbench) FixAll() Fixed {
	var ids []string
	if a := w.State().Audit; a != nil {
		for _, f := range a.Findings {
			if f.NeedsFix() && f.Standing != StillInBuffer {
				ids = append(ids, f.ID)
			}
		}
	}
	return w.Fix(ids...)
}

// Fix applies findings' patches to the buffer, around whatever was edited since
// the audit, as one undo step, and marks them resolved. Findings without a
// patch are in neither list of the result.
func (w *Workbench) Fix(ids ...string) Fixed {
	a := w.State().Audit
	if a == nil {
		return Fixed{}
	}
	wanted := make(map[string]bool, len(ids))
	for _, id := range ids {
		wanted[id] = true
	}
	for {
		now := w.doc.Snapshot()
		buffer, fixed := fixIn(a, now.New, wanted)
		if w.doc.Swap(now, now.Old.String(), buffer) == nil {
			w.resolve(fixed.Applied)
			return fixed
		}
	}
}

// resolve marks findings whose patches are in the buffer.
func (w *Workbench) resolve(ids []string) {
	w.update(func() {
		if c := w.audit; c != nil {
			c.marks = withoutPresence(c.marks, ids)
		}
	})
	w.Decide(api.Resolved, ids...)
}

func withoutPresence(marks map[string]mark, ids []string) map[string]mark {
	marks = maps.Clone(marks)
	for _, id := range ids {
		if m, ok := marks[id]; ok {
			marks[id] = mark{line: m.line}
		}
	}
	return marks
}

// fixIn patches the audited text, where the patches' offsets hold, and replays
// the difference on the buffer. Earlier fixes count as common to both, so that
// two fixes to one element do not look like a conflict.
func fixIn(a *Audit, buffer diffview.Text, wanted map[string]bool) (string, Fixed) {
	var fixed Fixed
	var made, asked, todo []finding.Finding
	since := diffview.Compare(a.Text, buffer)
	for _, f := range a.Findings {
		switch {
		case len(f.Patch) == 0:
		case f.Status == api.Resolved && presenceOf(since, f.Finding.Finding) == patched:
			if made = append(made, f.Finding.Finding); wanted[f.ID] {
				fixed.Applied = append(fixed.Applied, f.ID)
			}
		case wanted[f.ID]:
			asked = append(asked, f.Finding.Finding)
		}
	}
	audited, text := a.Text.String(), buffer.String()
	common, _ := patch.Apply(audited, made)
	edited := editedByHand(since, diffview.NewText(common))
	for _, f := range asked {
		if !edited(f) {
			todo = append(todo, f)
		}
	}
	target, applied := patch.Apply(audited, slices.Concat(made, todo))
	fits := map[string]bool{}
	if merged, conflicts := merge(common, target, text); conflicts == 0 {
		text = merged
		for _, id := range applied {
			fits[id] = true
		}
	}
	for _, f := range asked {
		if fits[f.ID] {
			fixed.Applied = append(fixed.Applied, f.ID)
		} else {
			fixed.Stale = append(fixed.Stale, f.ID)
		}
	}
	return text, fixed
}

// editedByHand returns a test for findings whose element has changes beyond
// those that made fixedOnly, or whose label was written anew. Their patch may
// still fit, and yet add what the user has added already.
func editedByHand(since diffview.Diff, fixedOnly diffview.Text) func(finding.Finding) bool {
	fixes := diffview.Compare(since.Old, fixedOnly)
	var written strings.Builder
	for _, h := range diffview.Compare(fixedOnly, since.New).Hunks {
		written.WriteString(since.New.Span(h.NewStart, h.NewEnd))
	}
	return func(f finding.Finding) bool {
		places := slices.Clone(f.Patch)
		if first, end := f.StartLine-1, max(f.StartLine, f.EndLine); first >= 0 && end <= since.Old.Lines() {
			places = append(places, finding.Edit{Start: since.Old.LineStart(first), Old: strings.TrimSuffix(since.Old.Span(first, end), "\n")})
		}
		return f.Label != "" && strings.Contains(written.String(), `"`+f.Label+`"`) || slices.ContainsFunc(places, func(e finding.Edit) bool {
			if e.Start < 0 || e.Start+len(e.Old) > since.Old.Len() {
				return true
			}
			_, is := around(since, e)
			_, would := around(fixes, e)
			return is != would
		})
	}
}

// FixAfresh audits the buffer itself and applies the patches that this gives,
// round after round. With ids it fixes those findings of the checklist, and
// without, all that were not dismissed. It returns what it fixed and what is
// left in the buffer. Findings of the checklist that it removed are resolved.
func (w *Workbench) FixAfresh(ctx context.Context, ids ...string) (fixed, left []api.Finding, err error) {
	_ = w.SendDecisions(ctx) // so that dismissals count; a failure is the queue's to report
	a := w.State().Audit
	asked := map[string]bool{}
	for _, id := range ids {
		if f, ok := a.Finding(id); ok {
			asked[f.Key] = true
		}
	}
	tried := map[string]bool{}
	for round := 0; ; round++ {
		now := w.doc.Snapshot()
		text := now.New.String()
		if left, err = w.Check(ctx, text); err != nil {
			return fixed, nil, err
		}
		var todo []finding.Finding
		for _, f := range left {
			if len(f.Patch) > 0 && !tried[f.Key] && (asked[f.Key] || len(ids) == 0 && f.Status != api.Dismissed) {
				todo = append(todo, f.Finding)
			}
		}
		text, applied := patch.Apply(text, todo)
		if len(applied) == 0 || round == maxFixRounds {
			break
		}
		if w.doc.Swap(now, now.Old.String(), text) != nil {
			continue
		}
		for _, f := range left {
			if slices.Contains(applied, f.ID) {
				fixed, tried[f.Key], asked[f.Key] = append(fixed, f), true, true
			}
		}
	}
	w.resolveGone(asked, left)
	return fixed, left, nil
}

// resolveGone resolves the checklist's findings with those keys, unless they are left.
func (w *Workbench) resolveGone(keys map[string]bool, left []api.Finding) {
	for _, f := range left {
		delete(keys, f.Key)
	}
	var gone []string
	if a := w.State().Audit; a != nil {
		for _, f := range a.Findings {
			if keys[f.Key] {
				gone = append(gone, f.ID)
			}
		}
	}
	w.resolve(gone)
}
