package workbench

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/survey/program"
	"canvass/survey/secret"
)

const (
	// faultPatience bounds the audits that look for what a patch broke.
	faultPatience = 30 * time.Second
	maxNewFaults  = 10
	// minAnchor is the shortest text that is taken to show where an edit was meant.
	minAnchor = 8
)

func (w *Workbench) patchDocument(ctx context.Context, _ Caller, in api.PatchDocumentInput) (any, error) {
	for {
		before := w.doc.Snapshot()
		edits, err := planPatch(before.New, in.Edits)
		if err != nil {
			return nil, fmt.Errorf("nothing was changed: %w", err)
		}
		after := applied(before.New, edits)
		if len(after) > api.MaxContentSize {
			return nil, fmt.Errorf("nothing was changed: the program would be over the limit of %d MB", api.MaxContentSize>>20)
		}
		if w.doc.Swap(before, before.Old.String(), after) != nil {
			continue // the user typed just now
		}
		// The model is told of a patch only once a crash cannot lose it. A draft
		// that cannot be written is in State for the user to see.
		_ = w.Flush(context.WithoutCancel(ctx))
		return w.describePatch(ctx, before.New, after, edits), nil
	}
}

func toLF(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

// planPatch finds each edit's place, whatever the line endings on either side,
// and narrows it to the bytes that change. The edits it returns are in order.
func planPatch(text diffview.Text, wanted []api.TextEdit) ([]diffview.Edit, error) {
	if len(wanted) == 0 {
		return nil, errors.New("there are no edits")
	}
	flat := toLF(text.String())
	lines := diffview.NewText(flat)
	unflatten := func(offset int) int {
		line := lines.LineAt(offset)
		return text.LineStart(line) + offset - lines.LineStart(line)
	}
	var edits []diffview.Edit
	for i, e := range wanted {
		old, next := toLF(e.OldText), toLF(e.NewText)
		start, err := findOnce(lines, flat, old)
		if err = cmp.Or(secret.Check(old, next), err); err != nil {
			return nil, fmt.Errorf("edit %d: %w", i+1, err)
		}
		if old == next {
			continue
		}
		changes := diffview.Words(old, next)
		first, last := changes[0], changes[len(changes)-1]
		from, to := unflatten(start+first.Old.Start), unflatten(start+last.Old.End)
		next = strings.ReplaceAll(next[first.New.Start:last.New.End], "\n", text.Newline(text.LineAt(from)))
		edits = append(edits, diffview.Edit{Start: from, Old: text.Slice(from, to), New: next})
	}
	if edits == nil {
		return nil, errors.New("each new_text is the same as its old_text")
	}
	slices.SortStableFunc(edits, func(a, b diffview.Edit) int { return a.Start - b.Start })
	for i, e := range edits[1:] {
		if previous := edits[i]; e.Start < previous.Start+len(previous.Old) || e.Start == previous.Start {
			return nil, fmt.Errorf("two edits overlap at line %d; join them into one", text.LineAt(e.Start)+1)
		}
	}
	return edits, nil
}

// findOnce returns the one offset of old in flat, which lines indexes. Its
// error gives a model what it needs to try again.
func findOnce(lines diffview.Text, flat, old string) (int, error) {
	start := strings.Index(flat, old)
	switch {
	case flat == old:
		return 0, nil
	case old == "":
		return 0, errors.New("old_text is empty; to insert, give the text next to the place and repeat it in new_text")
	case start < 0:
		return 0, notFound(lines, flat, old)
	}
	const maxNamed = 5
	found := []int{lines.LineAt(start) + 1}
	for at := start; len(found) < maxNamed; {
		next := strings.Index(flat[at+1:], old)
		if next < 0 {
			break
		}
		at += 1 + next
		found = append(found, lines.LineAt(at)+1)
	}
	if len(found) > 1 {
		return 0, fmt.Errorf("old_text occurs more than once, first at lines %v; add text around it until it is unique", found)
	}
	return start, nil
}

// notFound shows how the place reads now, found by the longest start, end or
// line of old that is still there just once.
func notFound(lines diffview.Text, flat, old string) error {
	const cause = "old_text is not in the document; the user may have edited it"
	head := sort.Search(len(old), func(n int) bool { return !strings.Contains(flat, old[:n+1]) })
	tail := sort.Search(len(old), func(n int) bool { return !strings.Contains(flat, old[len(old)-n-1:]) })
	anchors := append([]string{old[:head], old[len(old)-tail:]}, strings.Split(old, "\n")...)
	slices.SortStableFunc(anchors, func(a, b string) int { return len(b) - len(a) })
	for _, anchor := range anchors[:min(len(anchors), 20)] {
		if anchor = strings.TrimSpace(anchor); len(anchor) < minAnchor || strings.Count(flat, anchor) != 1 {
			continue
		}
		at := strings.Index(flat, anchor)
		lead, _, _ := strings.Cut(old, anchor)
		first := max(lines.LineAt(at)+1-strings.Count(lead, "\n"), 1)
		last, column := min(first+strings.Count(old, "\n")+1, lines.Lines()), 0
		if len(lines.Line(first-1)) > browseBytes {
			column = max(at-lines.LineStart(first-1)-len(old), 0)
		}
		return fmt.Errorf("%s\nKeep their changes, and try again from how the closest place reads now.\n%s",
			cause, excerpt(lines, first, last, column, browseBytes))
	}
	return errors.New(cause + "\nRead that part again, and copy it exactly, without the line numbers")
}

func applied(text diffview.Text, edits []diffview.Edit) string {
	var out strings.Builder
	done := 0
	for _, e := range edits {
		out.WriteString(text.Slice(done, e.Start))
		out.WriteString(e.New)
		done = e.Start + len(e.Old)
	}
	return out.String() + text.Slice(done, text.Len())
}

func (w *Workbench) describePatch(ctx context.Context, before diffview.Text, after string, edits []diffview.Edit) api.PatchDocumentOutput {
	diff := diffview.Compare(before, diffview.NewText(after))
	out := api.PatchDocumentOutput{Applied: len(edits)}
	out.Added, out.Removed = diff.Stat()
	for _, h := range diff.Hunks {
		out.Lines = append(out.Lines, h.NewStart+1)
	}
	out.Label = labelAt(after, edits[0].Start)
	faults, err := w.newFaults(ctx, before.String(), after)
	if err != nil {
		out.Note = "The patch is applied, but was not checked for new faults: " + err.Error()
	} else if len(faults) > maxNewFaults {
		out.Note = fmt.Sprintf("These are the first of %d new faults.", len(faults))
	}
	out.NewFaults = faults[:min(len(faults), maxNewFaults)]
	return out
}

// labelAt returns the label of the innermost step of a program that holds an offset.
func labelAt(text string, offset int) (label string) {
	s, err := program.Read(text)
	if err != nil {
		return ""
	}
	for n := range s.All() {
		if e := n.Head().Origin.Element; e.Get("label") != "" && e.Range.Start <= offset && offset < e.Range.End {
			label = e.Get("label")
		}
	}
	return label
}

// newFaults returns the findings of after that before does not have.
func (w *Workbench) newFaults(ctx context.Context, before, after string) ([]api.Issue, error) {
	ctx, cancel := context.WithTimeout(ctx, faultPatience)
	defer cancel()
	now, err := w.Check(ctx, after)
	if err != nil || len(now) == 0 {
		return nil, err
	}
	earlier, err := w.Check(ctx, before)
	if err != nil {
		return nil, err
	}
	key := func(f api.Finding) string { return cmp.Or(f.Key, string(f.Code)+" "+f.Label) }
	had := map[string]int{}
	for _, f := range earlier {
		had[key(f)]++
	}
	var faults []api.Issue
	for _, f := range now {
		if had[key(f)]--; had[key(f)] < 0 {
			f.ID, f.Status = "", api.Open // it is on no checklist
			faults = append(faults, issueOf(f))
		}
	}
	// Broken XML makes other findings, so it is the one to mend first.
	slices.SortStableFunc(faults, func(a, b api.Issue) int {
		return strings.Count(b.Code, "syntax") - strings.Count(a.Code, "syntax")
	})
	return faults, nil
}

// LocatePatch returns the 1-based line at which the first change of a finished
// patch call is in the buffer now, which later edits may have moved.
func (w *Workbench) LocatePatch(call uimessage.Part) (line int, ok bool) {
	var in api.PatchDocumentInput
	var out api.PatchDocumentOutput
	if call.Tool() != api.PatchDocumentTool || json.Unmarshal(call.Input, &in) != nil || json.Unmarshal(call.Output, &out) != nil || len(out.Lines) == 0 {
		return 0, false
	}
	now := w.doc.Snapshot()
	best, bestScore := min(out.Lines[0], max(now.New.Lines(), 1)), 0
	for _, h := range now.Hunks {
		added, removed := now.New.Span(h.NewStart, h.NewEnd), now.Old.Span(h.OldStart, h.OldEnd)
		for _, e := range in.Edits {
			for _, c := range diffview.Words(e.OldText, e.NewText) {
				wrote, took := strings.TrimSpace(e.NewText[c.New.Start:c.New.End]), strings.TrimSpace(e.OldText[c.Old.Start:c.Old.End])
				// Of the hunks that hold the change, the nearest to where it was made wins.
				distance := max(h.NewStart+1-out.Lines[0], out.Lines[0]-h.NewStart-1)
				holds := strings.Contains(toLF(added), wrote) && (wrote != "" || strings.Contains(toLF(removed), took))
				if score := api.MaxContentSize - distance; holds && score > bestScore {
					best, bestScore = h.NewStart+1, score
				}
			}
		}
	}
	return best, true
}
