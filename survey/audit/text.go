package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/finding"
	"canvass/survey/markup"
	"canvass/survey/wording"
)

// checkWording compares the titles. A sentence may be a stock hint on one side
// only, or stand in the other side's hint or introduction.
func (c *comparison) checkWording() {
	defer c.checkHint()
	want, have := pair.Title(c.want), pair.Title(c.have)
	if isPiped(c.have.Text) && !isPiped(c.want.Text) {
		c.unchecked(c.have.Label, c.want.Text.Plain, "the program pipes in the wording of this question")
	}
	if want == "" || wording.Same(wording.Words(want), wording.Words(have)) {
		return
	}
	wantAround, haveAround := c.aroundSpec(), c.aroundProgram()
	_, wantKept, _ := ownSentences(want, have, haveAround)
	before, haveKept, after := ownSentences(have, want, wantAround)
	wanted, shown := wording.Words(wantKept), wording.Words(haveKept)
	if wording.Same(wanted, shown) || !slices.ContainsFunc(wording.Changes(shown, wanted), func(change wording.Change) bool {
		return !c.excused(change, shown, wanted, haveAround, wantAround)
	}) {
		return
	}
	if c.Row != nil || c.Item != nil && c.want.Repeat == nil {
		c.unchecked(c.labelOf(c.want), c.want.Text.Plain, "the program lays this question out differently, and words it to suit")
		return
	}
	f := c.fault(finding.TextMismatch, "")
	f.message, f.severity = describe(haveKept, wantKept)
	if c.have.Text.Origin.Element != nil {
		f.at = c.have.Text.Origin
	}
	label := strings.TrimSuffix(c.have.Text.Plain, have)
	f.patch = c.file.ReplaceText(c.have.Text, label+strings.TrimSpace(before+" "+wantKept+" "+after))
	c.found(f)
}

func (c *comparison) aroundSpec() string {
	texts := []string{c.want.Hint.Plain, c.want.Origin.Section}
	for _, instruction := range c.want.Instructions {
		texts = append(texts, strings.Trim(instruction.Text, "[]"))
	}
	for _, cell := range cellsOf(c.want) {
		if cell == c.Item || c.Other(cell) == nil {
			texts = append(texts, cell.Text.Plain)
		}
	}
	return wording.Key(c.spec.introduction(c.want)) + wording.Key(wording.Words(strings.Join(texts, " ")))
}

func (c *comparison) aroundProgram() string {
	texts := []string{c.have.Hint.Plain}
	for _, cell := range slices.Concat(c.have.Groups, cellsOf(c.have)) {
		if c.Other(cell) == nil {
			texts = append(texts, cell.Text.Plain)
		}
	}
	for _, attr := range c.have.Origin.Element.Attrs {
		if strings.Contains(attr.Name, ":") { // captions that a style shows
			texts = append(texts, attr.Value)
		}
	}
	return wording.Key(c.program.introduction(c.have)) + wording.Key(wording.Words(strings.Join(texts, " ")))
}

// ownSentences returns a title without the sentences that the other side need
// not have in its own, and those of them that came before and after.
func ownSentences(title, other, around string) (before, kept, after string) {
	otherKey := wording.Key(wording.Words(other))
	sentences := wording.Sentences(title)
	var parts [3][]string
	for _, s := range sentences {
		words := wording.Words(s)
		key := wording.Key(words)
		spare := !strings.Contains(otherKey, key) && (wording.IsStockHint(words) || strings.Contains(around, key))
		switch {
		case !spare:
			parts[1] = append(parts[1], s)
		case len(parts[1]) == 0:
			parts[0] = append(parts[0], s)
		default:
			parts[2] = append(parts[2], s)
		}
	}
	if len(parts[1]) == len(sentences) {
		return "", title, ""
	}
	return strings.Join(parts[0], " "), strings.Join(parts[1], " "), strings.Join(parts[2], " ")
}

// excused reports whether a change only adds or drops words that stand
// elsewhere, where no punctuation marks them off as a sentence.
func (c *comparison) excused(change wording.Change, have, want []string, haveAround, wantAround string) bool {
	added, dropped := have[change.A:change.AEnd], want[change.B:change.BEnd]
	// The questionnaire may call the item "this brand"; a small word may come along with its name.
	if len(added) > 0 && len(dropped) < 4 && slices.ContainsFunc(c.itemWords(), func(item []string) bool {
		return wording.Index(item, added) >= 0 && len(item)-len(added) < 2
	}) {
		return true
	}
	if len(added) > 0 && len(dropped) > 0 {
		return slices.Equal(added, []string{wording.Pipe}) || slices.Equal(dropped, []string{wording.Pipe})
	}
	words, around := added, wantAround
	if len(added) == 0 {
		words, around = dropped, haveAround
	}
	atEnd := change.A == 0 || change.AEnd == len(have)
	return slices.Equal(words, []string{wording.Pipe}) ||
		atEnd && len(words) > 1 && (wording.IsStockHint(words) || strings.Contains(around, wording.Key(words)))
}

// itemWords returns the names of what this pass of a loop or part of a grid is about.
func (c *comparison) itemWords() [][]string {
	var names [][]string
	if c.Item != nil {
		names = append(names, wording.Words(c.Item.Text.Plain))
	}
	for _, b := range c.program.blocks(c.have) {
		if b.Pass != nil {
			for _, name := range slices.Sorted(maps.Keys(b.Pass.Vars)) {
				names = append(names, wording.Words(markup.Plain(b.Pass.Vars[name])))
			}
		}
	}
	return names
}

// checkItemName compares the words that a loop shows for its item. Other words
// altogether may be a paraphrase, but nearly the same ones are a slip.
func (c *comparison) checkItemName() {
	names := c.itemWords()
	if c.Item == nil || len(names) < 2 || wording.Index(wording.Words(c.have.Text.Plain), names[0]) >= 0 || slices.ContainsFunc(names[1:], func(name []string) bool {
		return wording.Index(name, names[0]) >= 0 || !wording.IsNumber(wording.Key(name)) && wording.Index(names[0], name) >= 0
	}) {
		return
	}
	for _, name := range names[1:] {
		if wording.Spelling(name).Similarity(wording.Spelling(names[0])) >= 0.5 {
			c.found(c.cellFault(finding.OptionTextMismatch, c.Item, nil,
				fmt.Sprintf("The loop shows %s; the questionnaire has %s.", quoted(strings.Join(name, " ")), quoted(c.Item.Text.Plain))))
			return
		}
	}
	c.unchecked(c.have.Label, c.Item.Text.Plain, "the loop has other words for this item")
}

// describe says how some wording differs from the questionnaire's, and whether it is only a typo.
func describe(have, want string) (string, finding.Severity) {
	a, b := wording.Words(have), wording.Words(want)
	changes := wording.Changes(a, b)
	if len(changes) == 0 || len(a) == 0 || len(b) == 0 || len(changes) > 2 || len(a) < 6 && len(b) < 6 {
		return fmt.Sprintf("Reads %s; the questionnaire has %s.", quoted(have), quoted(want)), severityOf(a, b)
	}
	excerpt := func(text string, start, end int) string {
		tokens := wording.Tokens(text)
		return quoted(text[tokens[max(start-1, 0)].Start:tokens[min(end, len(tokens)-1)].End])
	}
	var parts []string
	for _, change := range changes {
		parts = append(parts, excerpt(have, change.A, change.AEnd)+" where the questionnaire has "+excerpt(want, change.B, change.BEnd))
	}
	return "Reads " + strings.Join(parts, ", and ") + ".", severityOf(a, b)
}

func severityOf(a, b []string) finding.Severity {
	if wording.OnlyTypos(a, b) {
		return finding.Minor
	}
	return ""
}

// checkHint compares the line under the title. Stock hints are free, but for their numbers.
func (c *comparison) checkHint() {
	shown := wording.Key(wording.Words(c.have.Text.Plain)) + c.aroundProgram()
	for _, want := range wording.Sentences(c.want.Hint.Plain) {
		words := wording.Words(want)
		if strings.Contains(shown, wording.Key(words)) {
			continue
		}
		have, similarity := closest(words, wording.Sentences(c.have.Hint.Plain))
		haveWords := wording.Words(have)
		stock := wording.IsStockHint(words)
		switch {
		case stock && !countsDiffer(words, haveWords), wording.Same(words, haveWords):
		case similarity < 0.6 && !stock:
			c.unchecked(c.have.Label, want, "this line under the question was not found in the program")
		default:
			f := c.fault(finding.TextMismatch, "")
			f.subject, f.quote, f.at = "hint", want, c.have.Hint.Origin
			f.message, f.severity = describe(have, want)
			f.patch = c.file.ReplaceText(c.have.Hint, strings.Replace(c.have.Hint.Plain, have, want, 1))
			c.found(f)
		}
	}
}

func counts(words []string) []int {
	var found []int
	for _, w := range words {
		if n, ok := wording.Count(w); ok && n > 1 {
			found = append(found, n)
		}
	}
	return found
}

func countsDiffer(a, b []string) bool {
	x, y := counts(a), counts(b)
	return len(x) > 0 && len(x) == len(y) && !slices.Equal(x, y)
}

func closest(words, sentences []string) (best string, similarity float64) {
	set := wording.SetOf(words)
	for _, s := range sentences {
		if score := set.Similarity(wording.SetOf(wording.Words(s))); score > similarity {
			best, similarity = s, score
		}
	}
	return best, similarity
}

// checkDisplays compares the text between questions, a sentence at a time,
// with the program's text between the same questions.
func (a *auditor) checkDisplays() {
	var texts []*survey.Display
	after := -1
	for _, n := range a.spec.nodes {
		if d, ok := n.(*survey.Display); ok {
			texts = append(texts, d)
		} else if q, ok := n.(*survey.Question); ok && len(a.pairing.Of(q)) > 0 {
			at := a.program.index[a.pairing.Of(q)[0].Program]
			a.compareDisplays(texts, a.program.nodes[min(after+1, at):at+1])
			texts, after = nil, at
		}
	}
	a.compareDisplays(texts, a.program.nodes[after+1:])
}

func (a *auditor) compareDisplays(texts []*survey.Display, nodes []survey.Node) {
	if len(texts) == 0 {
		return
	}
	var shown strings.Builder
	var sentences []string
	owners := map[string]*survey.Display{}
	for _, n := range nodes {
		switch n := n.(type) {
		case *survey.Question:
			shown.WriteString(wording.Key(wording.Words(n.Text.Plain + " " + n.Hint.Plain)))
		case *survey.Display:
			shown.WriteString(wording.Key(wording.Words(n.Text.Plain)))
			for _, s := range wording.Sentences(n.Text.Plain) {
				sentences, owners[s] = append(sentences, s), n
			}
		}
	}
	var wanted strings.Builder
	for _, d := range texts {
		wanted.WriteString(wording.Key(wording.Words(d.Text.Plain)))
	}
	sentences = slices.DeleteFunc(sentences, func(s string) bool { return strings.Contains(wanted.String(), wording.Key(wording.Words(s))) })
	for _, d := range texts {
		for _, want := range wording.Sentences(d.Text.Plain) {
			words := wording.Words(want)
			if strings.Contains(shown.String(), wording.Key(words)) {
				continue
			}
			have, similarity := closest(words, sentences)
			if similarity < 0.7 {
				a.unchecked(d.Label, d.Text.Plain, "this text was not found at the same place in the program")
			} else if !wording.Same(words, wording.Words(have)) {
				a.displayFault(owners[have], d, have, want)
			}
		}
	}
}

func (a *auditor) displayFault(shown, spec *survey.Display, have, want string) {
	f := fault{code: finding.TextMismatch, label: shown.Label, subject: digest(want), at: shown.Origin, cause: shown.Origin.Element, quote: want, where: spec.Origin}
	f.message, f.severity = describe(have, want)
	f.patch = a.file.ReplaceText(shown.Text, strings.Replace(shown.Text.Plain, have, want, 1))
	a.found(f)
}
