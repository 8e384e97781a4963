// Package guard tells what an edit would do to the answers that a fielded
// survey has already collected. Those are stored by label and code, so it
// compares two versions of a program by label.
package guard

import (
	"fmt"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/uses"
	"canvass/survey/wording"
)

// Effect is one thing that an edit does.
type Effect struct {
	Label string `json:"label"`
	What  string `json:"what"`
	Safer string `json:"safer,omitempty"`
	Line  int    `json:"line,omitempty"` // in the edited program; 0 for what is gone
}

func (e Effect) String() string {
	if e.Safer == "" {
		return e.Label + ": " + e.What
	}
	return e.Label + ": " + e.What + " " + e.Safer
}

// Verdict is all that an edit does. It is empty for a survey that is not fielded.
type Verdict struct {
	State survey.State `json:"state,omitempty"`
	// Harms lose collected answers or change their meaning, and must stop a Save.
	Harms []Effect `json:"harms,omitempty"`
	// Cautions make later answers differ from earlier ones, and are only pointed out.
	Cautions []Effect `json:"cautions,omitempty"`
}

// The safer ways.
const (
	hideIt    = `Keep it, and hide it with cond="0".`
	keepLabel = "Keep the old label."
	addNew    = `Add a new question, and hide this one with cond="0".`
	addRow    = `Add a row with an unused code, and hide this one with cond="0".`
	noteTime  = "Record the time, and flag the earlier cases."
)

// Check compares an edited program with the tip.
func Check(tip, edited *survey.Survey) Verdict {
	if !tip.State.Fielded() {
		return Verdict{}
	}
	c := checker{Verdict: Verdict{State: tip.State}, edited: edited}
	before, after := byLabel(tip.Questions()), byLabel(edited.Questions())
	renamed := map[*survey.Question]bool{}
	for _, old := range tip.Questions() {
		if before[old.Label] != old {
			continue
		}
		if q := after[old.Label]; q != nil {
			c.question(old, q)
		} else if q := twin(old.Text.Plain, edited.Questions(), before, func(q *survey.Question) string { return q.Text.Plain }); q != nil {
			renamed[q] = true
			c.harm(old.Label, q.Origin, keepLabel, "It is relabelled %s, which orphans its answers.", q.Label)
		} else {
			c.harm(old.Label, survey.Origin{}, hideIt, "It is removed, and its answers with it.")
		}
	}
	for _, q := range edited.Questions() {
		if before[q.Label] == nil && !renamed[q] {
			c.caution(q.Label, q.Origin, "Report it on the smaller base.", "It is new, so earlier respondents have no answer.")
		}
	}
	c.routing(tip)
	if !edited.State.Fielded() {
		c.caution("survey", survey.Origin{}, "", "Its state is no longer %s, so later edits will not be guarded.", tip.State)
	}
	return c.Verdict
}

type checker struct {
	Verdict
	edited *survey.Survey
	index  *uses.Index // of edited, once it is needed
}

func (c *checker) harm(label string, at survey.Origin, safer, format string, args ...any) {
	c.Harms = append(c.Harms, Effect{Label: label, What: fmt.Sprintf(format, args...), Safer: safer, Line: at.Line})
}

func (c *checker) caution(label string, at survey.Origin, safer, format string, args ...any) {
	c.Cautions = append(c.Cautions, Effect{Label: label, What: fmt.Sprintf(format, args...), Safer: safer, Line: at.Line})
}

func byLabel[T survey.Node](all []T) map[string]T {
	labels := make(map[string]T, len(all))
	for _, n := range slices.Backward(all) {
		labels[n.Head().Label] = n
	}
	return labels
}

// twin finds what has some text under a label that is new.
func twin[T survey.Node](text string, all []T, known map[string]T, textOf func(T) string) (found T) {
	for _, n := range all {
		if _, old := known[n.Head().Label]; !old && textOf(n) == text {
			return n
		}
	}
	return found
}

// storage is what decides the shape of a question's data.
type storage struct {
	kind      survey.Type
	perColumn bool
	lists     [3]bool
}

func storageOf(q *survey.Question) storage {
	s := storage{kind: q.Type, perColumn: q.PerColumn}
	if s.kind == survey.Ranking {
		s.kind = survey.Dropdown
	}
	for _, a := range survey.Axes() {
		s.lists[a] = len(q.List(a).Cells) > 0
	}
	return s
}

func (c *checker) question(old, q *survey.Question) {
	switch was, is := storageOf(old), storageOf(q); {
	case was.kind != is.kind:
		c.harm(q.Label, q.Origin, addNew, "Its type changes from %s to %s, so its answers no longer fit.", old.Type, q.Type)
		return
	case was != is:
		c.harm(q.Label, q.Origin, addNew, "Its rows and columns are grouped differently, so its answers no longer fit.")
		return
	}
	for _, a := range survey.Axes() {
		c.cells(q, a.String(), old.List(a).Cells, q.List(a).Cells)
	}
	c.cells(q, "box", old.NoAnswers, q.NoAnswers)
	if rewords(old.Text, q.Text) {
		c.caution(q.Label, q.Origin, noteTime, "It is reworded.")
	}
	if checksOf(old) != checksOf(q) {
		c.caution(q.Label, q.Origin, noteTime, "The answers that it accepts change.")
	}
}

func (c *checker) cells(q *survey.Question, noun string, olds, cells []*survey.Cell) {
	before, after := byLabel(olds), byLabel(cells)
	shifted := false
	for i, old := range olds {
		name := fmt.Sprintf("The %s %s (%q)", noun, old.Label, old.Text.Plain)
		cell := after[old.Label]
		switch {
		case before[old.Label] != old:
		case cell == nil:
			if cell = twin(old.Text.Plain, cells, before, func(c *survey.Cell) string { return c.Text.Plain }); cell != nil {
				c.harm(q.Label, cell.Origin, keepLabel, "%s is relabelled %s, which orphans its answers.", name, cell.Label)
			} else {
				c.harm(q.Label, q.Origin, hideIt, "%s is removed, and its answers with it.", name)
			}
		case cell.Code != old.Code:
			c.harm(q.Label, cell.Origin, addRow, "%s is recoded from %s to %s, so its answers change meaning.", name, old.Code, cell.Code)
		case old.Text.Plain != cell.Text.Plain && Reuses(old.Text.Plain, cell.Text.Plain):
			c.harm(q.Label, cell.Origin, addRow, "%s now reads %q, so its answers change meaning.", name, cell.Text.Plain)
		case old.Open && !cell.Open:
			c.harm(q.Label, cell.Origin, "Keep the box.", "%s loses its text box, and what was typed there.", name)
		case rewords(old.Text, cell.Text):
			c.caution(q.Label, cell.Origin, noteTime, "%s is reworded.", name)
		default:
			shifted = shifted || i >= len(cells) || cells[i] != cell
		}
	}
	if shifted && c.readsByPosition(q) {
		c.caution(q.Label, q.Origin, "Refer to them by label.", "Its options move, and code reads them by position.")
	}
}

func (c *checker) readsByPosition(q *survey.Question) bool {
	if c.index == nil {
		c.index = uses.Of(c.edited)
	}
	return c.index.ByPosition(q)
}

func rewords(old, text survey.Text) bool {
	return old.Plain != text.Plain && !wording.OnlyTypos(wording.Words(old.Plain), wording.Words(text.Plain))
}

// Reuses reports whether new words make an option a different one: they share
// little with the old, or change a number or a negation.
func Reuses(old, text string) bool {
	a, b := wording.WithoutSpecify(wording.Words(old)), wording.WithoutSpecify(wording.Words(text))
	if wording.OnlyTypos(a, b) {
		return false
	}
	numbers := func(words []string) []string {
		return slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !wording.IsNumber(w) })
	}
	if !slices.Equal(numbers(a), numbers(b)) || wording.IsOptOut(a) != wording.IsOptOut(b) {
		return true
	}
	if len(a) == 1 && len(b) == 1 {
		return wording.Spelling(a).Similarity(wording.Spelling(b)) < 0.6 || wording.Negates(a[0], b[0])
	}
	return wording.SetOf(a).Similarity(wording.SetOf(b)) < 0.7
}

// MayBeFielded tells without reading a program that it is not live or closed.
func MayBeFielded(text string) bool {
	for rest, found := text, true; found; {
		_, rest, found = strings.Cut(rest, "state")
		value := strings.ToLower(strings.TrimLeft(rest[:min(len(rest), 100)], " \t\r\n=\"'"))
		if strings.HasPrefix(value, string(survey.Live)) || strings.HasPrefix(value, string(survey.Closed)) {
			return true
		}
	}
	return false
}
