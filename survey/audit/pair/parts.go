package pair

import (
	"slices"

	"canvass/survey"
	"canvass/survey/wording"
)

// joinPasses gives the passes of a loop that are still unpaired to the
// question that their fellows stand for.
func (m *matcher) joinPasses() {
	for _, e := range m.programs {
		if e.settled || e.pass == nil {
			continue
		}
		passes := m.passes[e.q.Origin.Element]
		if i := slices.IndexFunc(passes, func(p *entry) bool { return len(p.links) > 0 }); i >= 0 {
			m.join(passes[i].links[0].to, link{to: e})
		}
	}
}

// joinParts finds the questions that are programmed as several: a grid row by
// row or page by page, or a loop written out. It then says which item each asks about.
func (m *matcher) joinParts() {
	for i, g := range m.gaps() {
		spec := m.specs[i]
		if len(spec.links) == 0 && spec.settled {
			continue
		}
		if len(spec.links) > 0 {
			g.after = spec.links[0].to.index - 1
			for g.after >= 0 && !m.programs[g.after].settled {
				g.after--
			}
		}
		var parts []*entry
		if items := spec.items(); len(items) > 1 || spec.q.Repeat != nil {
			for _, e := range m.programs[g.after+1 : max(g.after+1, min(g.before, g.after+1+2*len(items)+nearby))] {
				if !e.settled && !e.unseen && spec.hasPart(e) {
					parts = append(parts, e)
				}
			}
		}
		for _, e := range parts {
			if !e.settled && len(parts)+len(spec.links) > 1 {
				m.join(spec, link{to: e})
			}
		}
		if len(spec.links) > 1 || len(spec.links) == 1 && spec.links[0].to.pass != nil {
			spec.assignItems()
		}
	}
}

// items returns what a spec could be asked about, one at a time.
func (e *entry) items() []*survey.Cell {
	switch {
	case e.q.Repeat != nil:
		return e.q.Repeat.Items
	case e.q.IsGrid() || family(e.q.Type) == survey.OpenText:
		return e.q.Rows.Cells
	}
	return nil
}

func (e *entry) hasPart(part *entry) bool {
	shared := e.options.Shared(part.options)
	if 2*shared < len(part.options) {
		return false
	}
	if e.q.Repeat != nil {
		return wording.Same(e.words, part.words) || titleSimilarity(e, part) >= 0.7
	}
	if part.q.IsGrid() {
		// A further page of the grid has rows that no page so far has.
		return titleSimilarity(e, part) >= 0.7 && !slices.ContainsFunc(e.links, func(l link) bool {
			return l.to.options.Shared(part.options) == len(part.options)
		})
	}
	return itemOf(part, e.items()) != nil
}

// itemOf returns the item that a program's question names; of several, the longest.
func itemOf(e *entry, items []*survey.Cell) *survey.Cell {
	texts := [][]string{wording.Words(e.q.Text.Plain), wording.Words(e.q.Hint.Plain)}
	if len(e.q.Rows.Cells) == 1 {
		texts = append(texts, optionWords(e.q.Rows.Cells[0]))
	}
	if e.pass != nil {
		var values [][]string
		for _, value := range e.pass.Vars {
			values = append(values, wording.Words(value))
		}
		if item := longestIn(values, items); item != nil {
			return item
		}
	}
	return longestIn(texts, items)
}

func longestIn(texts [][]string, items []*survey.Cell) *survey.Cell {
	var best *survey.Cell
	longest := 0
	for _, item := range items {
		words := optionWords(item)
		if len(words) > longest && slices.ContainsFunc(texts, func(t []string) bool { return wording.Index(t, words) >= 0 }) {
			best, longest = item, len(words)
		}
	}
	return best
}

// assignItems goes by wording, then by a pass's label, then by position.
func (e *entry) assignItems() {
	free := slices.Clone(e.items())
	if e.q.Repeat == nil && slices.ContainsFunc(e.links, func(l link) bool { return len(l.to.q.Rows.Cells) > 1 && l.to.q.IsGrid() == e.q.IsGrid() }) {
		return // each has rows of its own
	}
	slices.SortStableFunc(e.links, func(a, b link) int { return byIndex(a.to, b.to.index) })
	unassigned := len(e.links)
	assign := func(choose func(*entry) *survey.Cell) {
		for i := range e.links {
			if l := &e.links[i]; l.item == nil && len(free) > 0 {
				if l.item = choose(l.to); l.item != nil {
					free = slices.DeleteFunc(free, func(c *survey.Cell) bool { return c == l.item })
					unassigned--
				}
			}
		}
	}
	assign(func(to *entry) *survey.Cell { return itemOf(to, free) })
	assign(func(to *entry) *survey.Cell {
		if i := slices.IndexFunc(free, func(c *survey.Cell) bool {
			return to.pass != nil && (c.Code == to.pass.Label || "r"+c.Code == to.pass.Label)
		}); i >= 0 {
			return free[i]
		}
		return nil
	})
	if unassigned == len(free) {
		assign(func(*entry) *survey.Cell { return free[0] })
	}
}

// matchMerged finds runs of questions that are programmed as the rows of one grid.
func (m *matcher) matchMerged() {
	byLastWords := map[string][]*entry{}
	for _, spec := range m.specs {
		if !spec.settled && !spec.q.IsGrid() && len(spec.words) > 0 {
			last := spec.words[len(spec.words)-1]
			byLastWords[last] = append(byLastWords[last], spec)
		}
	}
	for _, grid := range m.programs {
		if grid.settled || grid.unseen || !grid.q.IsGrid() {
			continue
		}
		var specs []*entry
		var rows []*survey.Cell
		for _, row := range grid.q.Rows.Cells {
			words := optionWords(row)
			if len(words) == 0 {
				continue
			}
			for _, spec := range byLastWords[words[len(words)-1]] {
				if !spec.settled && !slices.Contains(specs, spec) && len(spec.options) > 1 &&
					wording.Index(spec.words, words) >= 0 && 2*spec.options.Shared(grid.options) > len(spec.options) {
					specs, rows = append(specs, spec), append(rows, row)
					break
				}
			}
		}
		if len(specs) > 1 && 2*len(specs) > len(grid.q.Rows.Cells) {
			for i, spec := range specs {
				m.join(spec, link{to: grid, row: rows[i]})
			}
		}
	}
}
