package layout

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

// takesNoAnswer reports whether nothing in the draft asks, or gives a way to answer.
func (d *draft) takesNoAnswer() bool {
	return !d.blank && len(d.Rows.Cells) == 0 && len(d.Cols.Cells) == 0 && d.Hint.Plain == "" && d.Text.Plain != "" &&
		!strings.ContainsAny(d.Text.Plain, "?？")
}

// settleTextPages turns the numbered entries whose type is "text screen" or the
// like into text pages. One with no type, where nearly all have one, is in doubt.
func (b *builder) settleTextPages() {
	announces := func(in survey.Instruction) bool { return phrase.AnnouncesText(in.Text) }
	states := func(in survey.Instruction) bool {
		return !announces(in) && slices.Contains(phrase.Topics(in.Text), survey.AboutType)
	}
	pages := map[survey.Node]survey.Node{}
	var untyped []*draft
	for _, d := range b.drafts {
		switch {
		case !d.takesNoAnswer() || slices.ContainsFunc(d.Instructions, states):
		case slices.ContainsFunc(d.Instructions, announces):
			pages[d.Question] = &survey.Display{Header: survey.Header{Origin: d.Origin}, Text: d.Text}
			b.survey.Notes = append(b.survey.Notes, slices.DeleteFunc(d.Instructions, announces)...)
		case d.Doubt == "" && lastRune(d.Text.Plain) == '.' && !slices.ContainsFunc(d.Instructions, isAboutAnswer):
			untyped = append(untyped, d)
		}
	}
	replaceNodes(b.survey.Flow, pages)
	if len(untyped) == 0 {
		return
	}
	typed := 0
	for _, d := range b.drafts {
		typed += points(slices.ContainsFunc(d.Instructions, states), 1)
	}
	for _, d := range untyped {
		if typed*3 > len(b.drafts)*2 {
			d.Doubt = "it asks nothing and has no type, unlike the other questions, and may be only text"
		}
	}
}

// isAboutAnswer reports whether an instruction says more than who sees the entry.
func isAboutAnswer(in survey.Instruction) bool {
	return !phrase.Leads(in.Text) && len(phrase.Topics(in.Text)) > 0
}

func replaceNodes(nodes []survey.Node, with map[survey.Node]survey.Node) {
	for i, n := range nodes {
		if block, ok := n.(*survey.Block); ok {
			replaceNodes(block.Children, with)
		} else if other, ok := with[n]; ok {
			nodes[i] = other
		}
	}
}
