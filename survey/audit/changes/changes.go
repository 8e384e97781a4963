// Package changes says what differs between two revisions of a questionnaire,
// and what that means for the program. It compares the revisions as they were
// read, so a silent edit shows as surely as a tracked one.
package changes

import (
	"cmp"
	"fmt"
	"slices"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/audit/uses"
	"canvass/survey/finding"
	"canvass/survey/wording"
)

// Kind is what became of a question.
type Kind string

// The kinds. Text and Note are about what stands between the questions.
const (
	Added      Kind = "added"
	Removed    Kind = "removed"
	Changed    Kind = "changed"
	Moved      Kind = "moved"
	Renumbered Kind = "renumbered"
	Text       Kind = "text"
	Note       Kind = "note"
)

// Detail is one difference. Old is empty for an addition, and New for a removal.
type Detail struct {
	What string `json:"what"` // "wording", "option 4", "instruction"
	Old  string `json:"old,omitempty"`
	New  string `json:"new,omitempty"`
}

func (d Detail) String() string {
	switch {
	case d.Old == "":
		return fmt.Sprintf("%s added: %s", d.What, d.New)
	case d.New == "":
		return fmt.Sprintf("%s removed: %s", d.What, d.Old)
	}
	return fmt.Sprintf("%s: %s → %s", d.What, d.Old, d.New)
}

// Change is all that differs in one question, or in one text or note.
type Change struct {
	Label   string   `json:"label"` // in the new revision; in the old for what was removed
	Kind    Kind     `json:"kind"`
	Wording string   `json:"wording,omitempty"`
	Details []Detail `json:"details"`
	// Scenarios are those of the new revision that test it.
	Scenarios []Retest `json:"scenarios"`

	// The rest is known only with a program.
	Status       Status            `json:"status,omitempty"`
	ProgramLabel string            `json:"program_label,omitempty"`
	Line         int               `json:"line,omitempty"`
	Findings     []finding.Finding `json:"findings,omitempty"` // why it is not programmed yet
	Dependents   []uses.Link       `json:"dependents,omitempty"`

	old, new *survey.Question
}

// Between lists the changes in the new revision's order. A removed question
// comes where it used to be, and texts and notes come last.
func Between(old, revised *survey.Survey) []Change {
	pairing := pair.Match(revised, old, nil)
	place := map[*survey.Question]int{}
	for i, q := range old.Questions() {
		place[q] = i
	}
	kept := map[*survey.Question]*pair.Pair{}
	var pairs []*pair.Pair
	var places []int
	for _, p := range pairing.Pairs {
		if kept[p.Spec] == nil && kept[p.Program] == nil && p.Doubt == "" {
			kept[p.Spec], kept[p.Program] = p, p
			pairs, places = append(pairs, p), append(places, place[p.Program])
		}
	}
	moved := map[*survey.Question]bool{}
	for i, strayed := range pair.OutOfOrder(places) {
		moved[pairs[i].Spec] = strayed
	}

	var all []Change
	gone := slices.DeleteFunc(old.Questions(), func(q *survey.Question) bool { return kept[q] != nil })
	removeUpTo := func(at int) {
		for ; len(gone) > 0 && place[gone[0]] < at; gone = gone[1:] {
			all = append(all, Change{Label: gone[0].Label, Kind: Removed, Wording: gone[0].Text.Plain, Details: []Detail{}, old: gone[0]})
		}
	}
	before, after := surroundingsOf(old), surroundingsOf(revised)
	for _, q := range revised.Questions() {
		p := kept[q]
		if p == nil {
			all = append(all, Change{Label: q.Label, Kind: Added, Wording: q.Text.Plain, Details: []Detail{}, new: q})
			continue
		}
		if !moved[q] {
			removeUpTo(place[p.Program])
		}
		if c, ok := compare(p, before[p.Program], after[q], moved[q]); ok {
			all = append(all, c)
		}
	}
	removeUpTo(len(place))
	return slices.Concat(all, loose(Text, texts(old), texts(revised)), loose(Note, words(old.Notes), words(revised.Notes)))
}

// surroundings is what a question's place in the document says of it.
type surroundings struct {
	previous string   // the label of the question above
	bases    []string // of its sections
}

func surroundingsOf(s *survey.Survey) map[*survey.Question]surroundings {
	all := map[*survey.Question]surroundings{}
	previous := "the start"
	var walk func(nodes []survey.Node, bases []string)
	walk = func(nodes []survey.Node, bases []string) {
		for _, n := range nodes {
			switch n := n.(type) {
			case *survey.Question:
				all[n], previous = surroundings{previous, bases}, cmp.Or(n.Label, n.Text.Plain)
			case *survey.Block:
				if n.Cond == nil {
					walk(n.Children, bases)
				} else {
					walk(n.Children, append(slices.Clip(bases), n.Cond.Words))
				}
			}
		}
	}
	walk(s.Flow, nil)
	return all
}

func compare(p *pair.Pair, was, is surroundings, moved bool) (Change, bool) {
	old, q := p.Program, p.Spec
	c := Change{Label: q.Label, Kind: Changed, Wording: q.Text.Plain, old: old, new: q}
	c.Details = slices.Concat(
		differ("wording", old.Text.Plain, q.Text.Plain),
		differ("hint", old.Hint.Plain, q.Hint.Plain),
		differLists("section's base", was.bases, is.bases),
		differLists("instruction", instructionsOf(old, nil), instructionsOf(q, nil)),
		options(p),
	)
	if len(c.Details) == 0 {
		c.Details = differ("type", string(old.Type), string(q.Type))
	}
	if moved {
		if len(c.Details) == 0 {
			c.Kind = Moved
		}
		c.Details = append(c.Details, Detail{"position", "after " + was.previous, "after " + is.previous})
	}
	if old.Label != q.Label {
		if len(c.Details) == 0 {
			c.Kind = Renumbered
		}
		c.Details = append(c.Details, Detail{"number", old.Label, q.Label})
	}
	return c, len(c.Details) > 0
}

// key ignores typography but not what stands in brackets or signs, where an
// instruction has its meaning.
func key(text string) string { return wording.Key(wording.Literal(text)) }

func differ(what, old, revised string) []Detail {
	if key(old) == key(revised) {
		return nil
	}
	return []Detail{{what, old, revised}}
}

// differLists compares texts whose order does not matter. One that is gone and
// a similar one that is new are a single edit.
func differLists(what string, old, revised []string) []Detail {
	without := func(all, others []string) []string {
		keys := map[string]bool{}
		for _, text := range others {
			keys[key(text)] = true
		}
		return slices.DeleteFunc(slices.Clone(all), func(text string) bool { return keys[key(text)] })
	}
	gone, fresh := without(old, revised), without(revised, old)
	var details []Detail
	for _, text := range fresh {
		set := wording.SetOf(wording.Literal(text))
		d := Detail{What: what, New: text}
		if i := slices.IndexFunc(gone, func(g string) bool { return set.Similarity(wording.SetOf(wording.Literal(g))) >= 0.4 }); i >= 0 {
			d.Old = gone[i]
			gone = slices.Delete(gone, i, i+1)
		}
		details = append(details, d)
	}
	for _, text := range gone {
		details = append(details, Detail{What: what, Old: text})
	}
	return details
}

func instructionsOf(q *survey.Question, beside *survey.Cell) []string {
	return words(slices.DeleteFunc(slices.Clone(q.Instructions), func(i survey.Instruction) bool { return i.Cell != beside }))
}

func words(instructions []survey.Instruction) []string {
	all := make([]string, len(instructions))
	for i, instruction := range instructions {
		all[i] = instruction.Text
	}
	return all
}

func options(p *pair.Pair) []Detail {
	old, q := p.Program, p.Spec
	var details []Detail
	for _, a := range survey.Axes() {
		noun := "option "
		if q.IsGrid() {
			noun = a.String() + " "
		}
		var places []int
		for _, c := range q.List(a).Cells {
			was := p.Other(c)
			if was == nil {
				details = append(details, Detail{What: noun + c.Code, New: c.Text.Plain})
				details = append(details, differLists(noun+c.Code+"'s instruction", nil, instructionsOf(q, c))...)
				continue
			}
			places = append(places, slices.Index(old.List(a).Cells, was))
			details = append(details, differ(noun+c.Code, was.Text.Plain, c.Text.Plain)...)
			if was.Code != c.Code && !c.CodeImplied {
				details = append(details, Detail{"code of " + c.Text.Plain, was.Code, c.Code})
			}
			details = append(details, differLists(noun+c.Code+"'s instruction", instructionsOf(old, was), instructionsOf(q, c))...)
		}
		for _, was := range old.List(a).Cells {
			if p.Other(was) == nil {
				details = append(details, Detail{What: noun + was.Code, Old: was.Text.Plain})
			}
		}
		if !slices.IsSorted(places) {
			details = append(details, Detail{noun + "order", listing(old.List(a)), listing(q.List(a))})
		}
	}
	return details
}

func listing(l *survey.List) string {
	text := ""
	for i, c := range l.Cells {
		if i > 0 {
			text += ", "
		}
		text += c.Text.Plain
	}
	return text
}

func texts(s *survey.Survey) []string {
	var all []string
	for n := range s.All() {
		if d, ok := n.(*survey.Display); ok {
			all = append(all, d.Text.Plain)
		}
	}
	return all
}

func loose(kind Kind, old, revised []string) []Change {
	var all []Change
	for _, d := range differLists(string(kind), old, revised) {
		all = append(all, Change{Kind: kind, Details: []Detail{d}})
	}
	return all
}
