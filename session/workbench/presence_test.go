package workbench

import (
	"testing"

	"canvass/diffview"
	"canvass/survey/finding"
)

func TestAnInsertionThatBeginsLikeWhatFollowsIsSeenAsMade(t *testing.T) {
	const head, tail = "</q1>", "\n<suspend/>\n\n<q3/>\n"
	e := finding.Edit{Start: len(head), New: "\n<suspend/>\n\n<q2/>"}
	since := diffview.Compare(diffview.NewText(head+tail), diffview.NewText(head+e.New+tail))
	if got := presenceOf(since, finding.Finding{Patch: []finding.Edit{e}}); got != patched {
		t.Errorf("got %v, want patched", got)
	}
}
