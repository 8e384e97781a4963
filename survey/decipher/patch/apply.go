package patch

import (
	"cmp"
	"slices"
	"strings"

	"canvass/survey/finding"
)

// Apply makes the patches of some findings in the text that was audited. It
// returns the new text and the IDs of the findings whose patches are in it.
//
// A patch goes in whole or not at all. One is left out when the text is not
// what it expects, or when it contradicts a patch before it. Patches that only
// meet all go in: the same edit twice is made once, insertions at one spot keep
// the findings' order, an edit inside moved text moves with it, and one inside
// deleted text goes with it.
func Apply(text string, findings []finding.Finding) (patched string, applied []string) {
	var all plan
	for _, f := range findings {
		if all.add(text, f.Patch) {
			applied = append(applied, f.ID)
		}
	}
	slices.SortStableFunc(all, func(a, b *step) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.rank(), b.rank()), cmp.Compare(b.end(), a.end()))
	})
	var out strings.Builder
	out.Grow(len(text))
	all.write(&out, text, 0, len(text), nil)
	return out.String(), applied
}

// step is an edit. A patch that deletes some elements and inserts the same
// text elsewhere moves them.
type step struct {
	finding.Edit
	from  *step // on the insertion of a move: its deletion
	moved bool  // on the deletion of a move
}

func (s *step) end() int { return s.Start + len(s.Old) }

// rank orders the steps that start at one spot.
func (s *step) rank() int {
	switch {
	case s.Old != "":
		return 2
	case s.from != nil:
		return 1
	}
	return 0
}

// holds reports whether s takes t along. Text added right after a moved
// element was placed there to follow it, so it travels too.
func (s *step) holds(t *step) bool {
	switch {
	case s == t || s.Old == "" || s.New != "":
		return false
	case t.Old != "":
		return s.Start <= t.Start && t.end() <= s.end() && len(t.Old) < len(s.Old)
	}
	return s.Start < t.Start && (t.Start < s.end() || t.Start == s.end() && s.moved && t.from == nil)
}

func (s *step) contradicts(t *step) bool {
	if s.Old == "" && t.Old == "" {
		name := insertedAttr(s.New)
		return s.Start == t.Start && name != "" && name == insertedAttr(t.New)
	}
	if s.Start >= t.end() || t.Start >= s.end() {
		return false
	}
	if s.from != nil || t.from != nil {
		return true // text moved into text that is taken out could be lost
	}
	return !s.holds(t) && !t.holds(s)
}

// insertedAttr returns the name of the attribute that an insertion adds, if it adds one.
func insertedAttr(text string) string {
	name, _, ok := strings.Cut(strings.TrimSpace(text), "=")
	if !ok || strings.ContainsAny(name, "<> ") {
		return ""
	}
	return name
}

type plan []*step

// add takes in a patch, unless it does not fit.
func (p *plan) add(text string, patch []finding.Edit) bool {
	var fresh []*step
	for _, s := range steps(patch) {
		if s.Start < 0 || s.Start > len(text) || !strings.HasPrefix(text[s.Start:], s.Old) {
			return false
		}
		if slices.ContainsFunc(*p, func(t *step) bool { return t.Edit == s.Edit && t.moved == s.moved }) {
			continue
		}
		if slices.ContainsFunc(*p, s.contradicts) {
			return false
		}
		fresh = append(fresh, s)
	}
	*p = append(*p, fresh...)
	return len(patch) > 0
}

func steps(patch []finding.Edit) []*step {
	all := make([]*step, len(patch))
	deleted := map[string][]*step{}
	for i, e := range patch {
		all[i] = &step{Edit: e}
		if e.New == "" && strings.Contains(e.Old, "<") {
			deleted[e.Old] = append(deleted[e.Old], all[i])
		}
	}
	for _, s := range all {
		if same := deleted[s.New]; s.Old == "" && s.New != "" && len(same) > 0 {
			s.from, same[0].moved = same[0], true
			deleted[s.New] = same[1:]
		}
	}
	return all
}

// write renders text[start:end] with the steps in it; within is the move that
// this text belongs to, if any.
func (p plan) write(out *strings.Builder, text string, start, end int, within *step) {
	first, _ := slices.BinarySearchFunc(p, start, func(s *step, at int) int { return cmp.Compare(s.Start, at) })
	var last *step // the latest step that took text out
	for _, s := range p[first:] {
		if s.Start > end {
			break
		}
		if within != nil && !within.holds(s) || last != nil && last.holds(s) || s.Start < start {
			continue
		}
		out.WriteString(text[start:s.Start])
		if s.from != nil {
			p.write(out, text, s.from.Start, s.from.end(), s.from)
		} else {
			out.WriteString(s.New)
		}
		if start = s.end(); s.Old != "" {
			last = s
		}
	}
	out.WriteString(text[start:end])
}
