package pair

import (
	"cmp"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/markup"
	"canvass/survey/wording"
)

// Match pairs the questions of a questionnaire with those of a program: first
// as the user says, then those that read the same, then the likeliest of the
// rest by label, wording, options and position. It also pairs two revisions of
// a questionnaire.
func Match(questionnaire, program *survey.Survey, corrections Corrections) *Pairing {
	m := &matcher{specs: entries(questionnaire), programs: entries(program), passes: map[*markup.Element][]*entry{}}
	for _, e := range m.programs {
		if e.pass != nil && e.q.Origin.Element != nil {
			m.passes[e.q.Origin.Element] = append(m.passes[e.q.Origin.Element], e)
		}
	}
	m.correct(questionnaire.Questions(), corrections)
	m.matchEqual(func(e *entry) string { return e.whole + "\n" + e.key })
	m.matchEqual(func(e *entry) string { return e.label + "\n" + e.key })
	m.matchEqual(func(e *entry) string { return e.key + "\n" + strings.Join(e.options, "\n") })
	m.matchMerged()
	m.matchLikely()
	m.joinPasses()
	m.joinParts()
	return m.result()
}

// entry is a question with what matching needs to know of it.
type entry struct {
	q       *survey.Question
	index   int
	label   string // folded; a loop's question has it without the pass
	whole   string // folded, with the pass
	words   []string
	key     string
	set     wording.Set
	options wording.Set // one member for each cell
	pass    *survey.Pass
	unseen  bool // hidden or switched off

	settled   bool // it takes no further partner
	corrected bool
	links     []link
}

// link is one of a spec's pairs in the making, or the way back from a program's question.
type link struct {
	to        *entry
	item, row *survey.Cell
	doubt     string
}

func entries(s *survey.Survey) []*entry {
	var all []*entry
	var walk func(nodes []survey.Node, pass *survey.Pass, off bool)
	walk = func(nodes []survey.Node, pass *survey.Pass, off bool) {
		for _, n := range nodes {
			switch n := n.(type) {
			case *survey.Block:
				walk(n.Children, cmp.Or(n.Pass, pass), off || Retired(&n.Header))
			case *survey.Question:
				e := newEntry(n, pass)
				e.index, e.unseen = len(all), off || n.Hidden || Retired(&n.Header)
				all = append(all, e)
			}
		}
	}
	walk(s.Flow, nil, false)
	return all
}

func newEntry(q *survey.Question, pass *survey.Pass) *entry {
	e := &entry{q: q, pass: pass, whole: wording.Label(q.Label), words: TitleWords(q)}
	label := q.Label
	if pass != nil {
		label = strings.TrimSuffix(label, pass.Label)
	}
	e.label, e.key, e.set = wording.Label(label), wording.Key(e.words), wording.SetOf(e.words)
	var keys []string
	for _, c := range slices.Concat(q.Rows.Cells, q.Cols.Cells, q.Choices.Cells, q.NoAnswers) {
		if key := wording.Key(optionWords(c)); key != "" {
			keys = append(keys, key)
		}
	}
	e.options = wording.SetOf(keys)
	return e
}

// Title returns a question's wording without a label in front, and with each
// of its inserts written as a pipe.
func Title(q *survey.Question) string {
	text := q.Text.Plain
	for _, insert := range q.Inserts {
		if p := insert.Placeholder; p != "" && !slices.Equal(wording.Words(p), []string{wording.Pipe}) {
			text = strings.ReplaceAll(text, p, "["+p+"]")
		}
	}
	first, rest, _ := strings.Cut(text, " ")
	if strings.ContainsAny(first, "0123456789") {
		numbered := strings.ContainsAny(first[len(first)-1:], ".):") && len(first) <= len("QA10b.")
		if numbered || wording.Label(first) == wording.Label(q.Label) {
			return rest
		}
	}
	return text
}

// TitleWords returns the words of a question's Title without the stock hints
// that may stand in it.
func TitleWords(q *survey.Question) []string {
	var words []string
	for i, sentence := range wording.Sentences(Title(q)) {
		if w := wording.Words(sentence); i == 0 || !wording.IsStockHint(w) {
			words = append(words, w...)
		}
	}
	return words
}

// Retired reports whether a program's node or cell is switched off for
// everyone, with cond="0" or the like.
func Retired(h *survey.Header) bool {
	if h.Cond == nil || h.Cond.Code == nil {
		return false
	}
	words := strings.Fields(strings.Trim(h.Cond.Code.Text, "() "))
	never := func(i int) bool { return words[i] == "0" || words[i] == "False" || words[i] == "false" }
	if n := len(words); n > 2 {
		return (never(0) && words[1] == "and" || never(n-1) && words[n-2] == "and") && !hasOuterOr(h.Cond.Code.Text)
	}
	return len(words) == 1 && never(0)
}

func hasOuterOr(code string) bool {
	depth := 0
	for _, word := range strings.Fields(strings.NewReplacer("(", " ( ", ")", " ) ").Replace(code)) {
		switch word {
		case "(":
			depth++
		case ")":
			depth--
		case "or":
			if depth == 0 {
				return true
			}
		}
	}
	return false
}

type matcher struct {
	specs, programs []*entry
	passes          map[*markup.Element][]*entry // the copies of each question in a loop
}

// join pairs two questions. A spec that speaks of a changing item takes every
// pass of a loop, so that a similar question cannot take one of them.
func (m *matcher) join(spec *entry, l link) {
	partners := []*entry{l.to}
	if passes := m.passes[l.to.q.Origin.Element]; len(passes) > 0 && spec.varies() && spec.whole != l.to.whole {
		partners = slices.DeleteFunc(slices.Clone(passes), func(e *entry) bool { return e.settled && e != l.to })
	}
	for _, l.to = range partners {
		spec.links = append(spec.links, l)
		l.to.links = append(l.to.links, link{to: spec})
		l.to.settled = true
	}
	spec.settled = true
}

func (e *entry) varies() bool { return e.q.Repeat != nil || slices.Contains(e.words, wording.Pipe) }

// matchEqual pairs, in order, the questions that have the same signature,
// where both sides have as many of them.
func (m *matcher) matchEqual(signature func(*entry) string) {
	group := func(all []*entry) map[string][]*entry {
		groups := map[string][]*entry{}
		for _, e := range all {
			if !e.settled && !e.unseen && e.key != "" {
				s := signature(e)
				groups[s] = append(groups[s], e)
			}
		}
		return groups
	}
	specs, programs := group(m.specs), group(m.programs)
	for _, first := range m.specs {
		if first.settled {
			continue
		}
		if s := signature(first); len(specs[s]) == len(programs[s]) {
			for i, spec := range specs[s] {
				if !spec.settled && !programs[s][i].settled {
					m.join(spec, link{to: programs[s][i]})
				}
			}
		}
	}
}

func (m *matcher) result() *Pairing {
	p := &Pairing{of: map[*survey.Question][]*Pair{}, corrected: map[*survey.Question]bool{}}
	for _, spec := range m.specs {
		if spec.corrected {
			p.corrected[spec.q] = true
		}
		if len(spec.links) == 0 {
			p.Missing = append(p.Missing, spec.q)
		}
		slices.SortStableFunc(spec.links, func(a, b link) int { return cmp.Compare(a.to.index, b.to.index) })
		for _, l := range spec.links {
			pair := &Pair{Spec: spec.q, Program: l.to.q, Item: l.item, Row: l.row, Doubt: l.doubt}
			pair.matchCells()
			p.Pairs = append(p.Pairs, pair)
			p.of[spec.q] = append(p.of[spec.q], pair)
			p.of[l.to.q] = append(p.of[l.to.q], pair)
		}
	}
	for _, e := range m.programs {
		if len(e.links) == 0 && !e.unseen {
			p.Extra = append(p.Extra, e.q)
		}
	}
	return p
}
