package interview

import (
	"math"
	"math/rand/v2"
	"slices"

	"canvass/survey"
)

// Simplest returns the least that answers the question: its first options, its
// lowest numbers. Once the answer has been refused it tries others instead.
func (p *Prompt) Simplest() survey.Answer { return p.Complete(nil) }

// Random returns an answer by chance that meets the question's checks. Once the
// answer has been refused it draws on the numbers and words in the validate code.
func (p *Prompt) Random() survey.Answer {
	m := maker{Prompt: p, random: p.Respondent.whim}
	if boxes := p.cells[optOuts]; len(boxes) > 0 && m.random.IntN(10) == 0 {
		return survey.Answer{{Row: boxes[m.random.IntN(len(boxes))].Label}}
	}
	return m.make()
}

// Complete returns the given marks, less any for cells that are not shown, with
// the least added that makes them a valid answer.
func (p *Prompt) Complete(given survey.Answer) survey.Answer {
	m := maker{Prompt: p}
	if p.Attempt > 0 {
		m.random = p.Respondent.whim
	}
	for _, mark := range given {
		v, err := p.locate(mark)
		if err == nil && v.cells[optOuts] != nil {
			return survey.Answer{mark}
		} else if err == nil {
			m.given = append(m.given, placed{v, mark.Text})
		}
	}
	return m.make()
}

// maker makes one answer.
type maker struct {
	*Prompt
	random *rand.Rand // nil for the simplest answer
	given  []placed
	answer survey.Answer
	used   map[*cell]bool // the options taken, where none may be taken twice
	made   int            // how many entries so far
}

type placed struct {
	view
	text string
}

func (m *maker) make() survey.Answer {
	if m.Question.Limits.Unique {
		m.used = map[*cell]bool{}
		for _, g := range m.given {
			m.used[g.cells[m.node.question.pickAxis()]] = m.Question.Type == survey.Single
		}
	}
	for g := range m.groups() {
		if g.head != nil && g.head.Open && !m.required(spot{row: g.head}) && len(m.givenIn(g)) == 0 {
			continue
		}
		switch m.Question.Type {
		case survey.Single:
			m.single(g)
		case survey.Multi:
			m.ticks(g)
		case survey.Dropdown, survey.Ranking:
			m.choices(g)
		default:
			m.entries(g)
		}
	}
	return m.answer
}

func (m *maker) givenIn(g group) (in []placed) {
	for _, p := range m.given {
		if p.cells[survey.Cols-g.axis] == g.head && p.isSpot() {
			in = append(in, p)
		}
	}
	return in
}

func (m *maker) givenAt(s spot) (placed, bool) {
	i := slices.IndexFunc(m.given, func(p placed) bool { return p.spot() == s })
	if i < 0 {
		return placed{}, false
	}
	return m.given[i], true
}

func labelOf(c *cell) string {
	if c == nil {
		return ""
	}
	return c.Label
}

// add adds a mark. A pick with a text box gets words, unless it has them.
func (m *maker) add(s spot, choice *cell, text string) {
	mark := survey.Mark{Row: labelOf(s.row), Col: labelOf(s.col), Choice: labelOf(choice), Text: text}
	if (view{cells: [4]*cell{s.row, s.col, choice}}).openCell() != nil {
		if m.node.question.takesEntry() {
			m.answer, mark.Text = append(m.answer, mark), ""
		}
		if mark.Text == "" {
			mark.Text = "Something else"
		}
	}
	m.answer = append(m.answer, mark)
}

// draw returns the position of a cell for which ok is true, or -1: one by
// chance, or else the first, sparing text boxes where it can.
func (m *maker) draw(cells []*cell, ok func(i int) bool) int {
	drawn, seen := -1, 0
	for i, c := range cells {
		switch {
		case !ok(i) || m.used[c]:
		case m.random != nil:
			if seen++; seen == 1 || m.random.IntN(seen) == 0 {
				drawn = i
			}
		case !c.Open:
			return i
		case drawn < 0:
			drawn = i
		}
	}
	return drawn
}

func anyCell(int) bool { return true }

func (m *maker) use(c *cell) {
	if m.used != nil && !c.Repeatable {
		m.used[c] = true
	}
}

func (m *maker) single(g group) {
	if given := m.givenIn(g); len(given) > 0 {
		m.add(given[0].spot(), nil, given[0].text)
	} else if i := m.draw(g.members, anyCell); i >= 0 {
		m.use(g.members[i])
		m.add(g.spot(i), nil, "")
	}
}

// howMany returns a count within bounds: the fewest, or one by chance.
func (m *maker) howMany(fewest, most int) int {
	if m.random == nil || most <= fewest {
		return fewest
	}
	// Two draws favour few picks, as people do, yet now and then give them all.
	return fewest + min(m.random.IntN(most-fewest+1), m.random.IntN(2*(most-fewest)+1))
}

func (m *maker) ticks(g group) {
	given := m.givenIn(g)
	taken := make([]bool, len(g.members))
	for _, p := range given {
		m.add(p.spot(), nil, p.text)
		if i := slices.Index(g.members, p.cells[g.axis]); i >= 0 {
			if taken[i] = true; g.members[i].Exclusive {
				return
			}
		}
	}
	if g.head != nil && g.head.Exclusive && len(m.cells[survey.Cols-g.axis]) > 1 {
		m.exclusiveLine(g)
		return
	}
	fewest, most := m.tickBounds(g)
	if len(given) == 0 && m.tickAlone(g, max(fewest, 1)) {
		return
	}
	want := max(fewest, 1)
	if len(given) == 0 || m.Attempt > 0 {
		want = m.howMany(want, min(most, len(g.members)))
	}
	for count := len(given); count < want; count++ {
		i := m.draw(g.members, func(i int) bool { return !taken[i] && !g.members[i].Exclusive })
		if i < 0 {
			return
		}
		taken[i] = true
		m.add(g.spot(i), nil, "")
	}
}

// tickAlone gives an answer that goes with no other, by chance or when too few
// options are shown to tick that many. It reports whether it did.
func (m *maker) tickAlone(g group, fewest int) bool {
	exclusive := func(i int) bool { return g.members[i].Exclusive }
	combinable := len(g.members)
	for i := range g.members {
		if exclusive(i) {
			combinable--
		}
	}
	i := -1
	if combinable < fewest {
		i = m.draw(g.members, exclusive)
	} else if m.random != nil {
		i = m.random.IntN(len(g.members))
	}
	if i >= 0 && exclusive(i) {
		m.add(g.spot(i), nil, "")
		return true
	}
	if boxes := m.cells[optOuts]; combinable < fewest && len(boxes) > 0 {
		m.answer = survey.Answer{{Row: boxes[0].Label}}
		return true
	}
	return false
}

// exclusiveLine ticks a "none of these" row, if it must be answered, in a column
// from which it clears the other ticks.
func (m *maker) exclusiveLine(g group) {
	if fewest, _ := m.tickBounds(g); fewest == 0 || !m.required(spot{row: g.head}) || len(m.givenIn(g)) > 0 {
		return
	}
	last := g.members[len(g.members)-1]
	m.answer = slices.DeleteFunc(m.answer, func(mark survey.Mark) bool { return [...]string{mark.Row, mark.Col}[g.axis] == last.Label })
	m.add(g.spot(len(g.members)-1), nil, "")
}

func (m *maker) choices(g group) {
	clear(m.used)
	options, count := m.cells[survey.Choices], 0
	var empty []spot
	for i := range g.size() {
		s := g.spot(i)
		if p, ok := m.givenAt(s); ok && p.cells[survey.Choices] != nil {
			m.use(p.cells[survey.Choices])
			m.add(s, p.cells[survey.Choices], p.text)
			count++
		} else if c := s.on(g.axis); c == nil || !c.Open || m.required(s) {
			empty = append(empty, s)
		}
	}
	ranker := *m
	if m.Question.Type == survey.Ranking {
		fewest, most := m.rankBounds(g)
		if m.random != nil {
			m.random.Shuffle(len(empty), func(i, j int) { empty[i], empty[j] = empty[j], empty[i] })
		}
		empty = empty[:min(len(empty), max(0, m.howMany(max(fewest, 1), min(most, g.size()))-count))]
		if m.used != nil {
			ranker.random = nil // ranks are given from the first on
		}
	}
	for _, s := range empty {
		if i := ranker.draw(options, anyCell); i >= 0 {
			m.use(options[i])
			m.add(s, options[i], "")
		}
	}
}

func (m *maker) entries(g group) {
	var empty []spot
	sum := 0.0
	for i := range g.size() {
		s := g.spot(i)
		if p, ok := m.givenAt(s); ok {
			m.add(s, nil, p.text)
			sum += parseNumber(p.text)
		} else if c := s.on(g.axis); c == nil || !c.Open || m.required(s) {
			empty = append(empty, s)
		}
	}
	if amount := m.limitsAt(spot{row: g.head}).Total; amount != nil && m.Question.Type != survey.OpenText {
		m.share(empty, *amount-sum)
		return
	}
	for _, s := range empty {
		m.add(s, nil, m.entry(m.limitsAt(s)))
		m.made++
	}
}

// share divides an amount among spots, each within its range.
func (m *maker) share(among []spot, amount float64) {
	lows, highs := make([]float64, len(among)+1), make([]float64, len(among)+1) // sums over each spot and those after it
	for i, s := range slices.Backward(among) {
		low, high := numberBounds(survey.Number, m.limitsAt(s))
		lows[i], highs[i] = lows[i+1]+low, highs[i+1]+min(high, math.Abs(amount))
	}
	for i, s := range among {
		low := max(lows[i]-lows[i+1], amount-highs[i+1])
		part := min(highs[i]-highs[i+1], amount-lows[i+1])
		if m.random != nil && part > low {
			part = low + math.Floor(m.random.Float64()*(part-low+1))
		}
		m.add(s, nil, numberText(part))
		amount -= part
	}
}
