package phrase

import (
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
)

// source is the earlier question that a mask or a loop draws its items from.
type source struct {
	question *survey.Question
	items    []*survey.Cell
	rule     func(item *survey.Cell) survey.Rule
	exclude  bool
	chosen   bool // the words say "selected", or give the answers that count
}

// source reads all of w as "brands selected at Q2" or "those rated 4-5 at Q3".
// A loop may also name some of the items.
func (r *reader) source(w words, subset bool) *source {
	refs := r.references(w)
	if len(refs) != 1 || r.position[refs[0]] >= r.place {
		return nil
	}
	q := refs[0]
	if outer, inner, after, ok := w.firstBracket(); ok && len(after) == 0 && q.IsGrid() && outer.at("noun", "row", "option") &&
		r.references(outer) == nil && slices.ContainsFunc(inner, isNumber) && !outer.has("and", "or", "except") {
		w = slices.Concat(outer[:1], inner) // in "brands never heard of (Q3=1)" the codes decide
	}
	a := r.parseAtom(w, q)
	if a == nil || a.items != nil || a.count != nil || a.blank || len(q.Rows.Cells) == 0 {
		return nil
	}
	s := &source{question: q, items: q.Rows.Cells, exclude: a.negations == 1, chosen: a.picked || a.topical && w.has("filler") && w.has("bracket") || a.negations == 1 || w.has("noun", "option") && a.answered}
	s.rule = func(c *survey.Cell) survey.Rule { return survey.Picked{Question: q, Options: []*survey.Cell{c}} }
	valued := a.values != nil || a.named != nil
	switch {
	case q.IsGrid() || numeric(q):
		if !valued {
			return s.cited()
		}
		a.negations, a.any, a.each, a.only = 0, false, false, false
		s.chosen, s.rule = true, func(c *survey.Cell) survey.Rule {
			a.items = []*survey.Cell{c}
			return r.rule(a)
		}
		if s.rule(s.items[0]) == nil || !w.has("noun", "row", "option", "those") && (!a.topical || w.has("people", "any")) {
			return nil
		}
	case q.Type == survey.Ranking || q.Type == survey.OpenText:
		return s.cited()
	case valued:
		if s.items = r.options(a); !subset || s.items == nil {
			return nil
		}
	}
	return s
}

// cited keeps a source whose answers cannot select items only as a list to copy.
func (s *source) cited() *source {
	if s.chosen {
		return nil
	}
	s.rule = nil
	return s
}

func (s *source) condition(item *survey.Cell) survey.Rule {
	if s.exclude {
		return not(s.rule(item))
	}
	return s.rule(item)
}

// mask reads "show only brands selected at Q2, plus None" and "same list as Q2".
func (r *reader) mask(w *words) *directive {
	w.skip("colon")
	start := *w
	if r.spared(w, r.question.Rows.Cells) != nil && r.cell == nil { // "always show None", as a sentence of its own
		return nothing()
	}
	for _, end := range slices.Backward(start.ends()) {
		said, rest := start[:end], start[end:]
		if d := r.maskOf(said, &rest); d != nil {
			*w = rest
			return d
		}
	}
	return nil
}

// maskWords are the verbs and asides of a mask, which may stand anywhere in it.
type maskWords struct {
	axis                           term
	verb, hide, only, same, byRule bool
}

func splitMask(w words) (m maskWords, others words) {
	for len(w) > 0 {
		n := max(1, w.longest())
		if w.at("show") && w.at("display") { // "display only" is no text page here
			n = 1
		}
		terms := []term{"show", "pipe", "mask", "hide", "only", "same", "as", "if", "for", "column", "row", "keep", "must"}
		if w.match(terms...).length < n {
			others, w = append(others, w[:n]...), w[n:]
			continue
		}
		here := w[:n]
		switch t := w.take(terms...); t {
		case "show", "pipe", "keep":
			m.verb = true
		case "mask", "only":
			m.only = true
		case "hide":
			m.hide = true
		case "same":
			m.same = true
		case "if":
			m.byRule = true
		case "column", "row":
			if m.axis == "" {
				m.axis = t
			}
			if t == "row" {
				others = append(others, here...)
			}
		}
	}
	return m, others
}

func (r *reader) maskOf(w words, rest *words) *directive {
	w = r.withNoun(w)
	m, others := splitMask(w)
	listed := m.axis != "" || w.has("noun", "option", "code", "those")
	if w.index("if") == w.match("show").length && r.cell != nil {
		m.only = true
	}
	s := r.source(others, false)
	switch {
	case s == nil, !listed && !m.verb && !m.only && !m.hide && !m.same && r.cell == nil:
		return nil
	case m.byRule && r.cell == nil && (!listed || w.index("if") < w.index("noun", "option", "row", "column", "code") || w.has("any")):
		return nil // a base
	case w.has("people") && !w.has("those") && !w.has("picked"), w.has("any") && !m.hide && !m.verb:
		return nil
	}
	s.exclude = s.exclude != m.hide
	masks := s.chosen || m.only && !m.same || m.hide
	if masks && s.rule == nil {
		return nil
	}
	if r.cell != nil {
		return r.maskCell(s, masks, w.String())
	}
	list := r.maskedList(m.axis, s)
	spared := r.spared(rest, list.Cells)
	own := slices.DeleteFunc(r.substantive(list.Cells), r.isOther)
	switch {
	case len(own) == 0:
		return r.cite(list, s, m, masks, w.String())
	case !masks && m.same:
		return says(func() {}, survey.AboutList)
	case s.rule == nil || !masks && !m.verb:
		return nil
	}
	twins := r.twins(list.Cells, s.items)
	if len(twins) == 0 {
		return nil
	}
	return says(func() { r.applyMask(list, s, twins, spared, w.String()) }, survey.AboutMask)
}

// maskCell reads "SHOW IF SELECTED AT Q2" beside an option.
func (r *reader) maskCell(s *source, masks bool, text string) *directive {
	c := r.cell
	twin := r.twins([]*survey.Cell{c}, s.items)[c]
	if twin == nil || !masks {
		return nil
	}
	return says(func() { restrict(c.Head(), s.condition(twin), text) }, survey.AboutMask)
}

func (r *reader) maskedList(axis term, s *source) *survey.List {
	q := r.question
	if axis == "column" && (q.IsGrid() || len(q.Rows.Cells) > 0 && s.question.IsGrid()) || axis == "column" && s.chosen ||
		axis == "" && len(r.twins(q.Cols.Cells, s.items)) > len(r.twins(q.Rows.Cells, s.items))+btoi(len(q.Rows.Cells) == 0) {
		return &q.Cols
	}
	return &q.Rows
}

// spared consumes ", plus None and Other": cells that are shown whatever was picked.
func (r *reader) spared(w *words, cells []*survey.Cell) []*survey.Cell {
	rest := *w
	rest.eat("pause", "bracket")
	announced := rest.eat("plus")
	found := r.cellList(&rest, cells)
	if rest.eat("option"); found == nil || !announced && !rest.eat("always") {
		return nil
	}
	*w = rest
	return found
}

// withNoun takes the one unknown word in a mask for the name of its items, as
// in "only the airlines ticked at Q2". No list of such words could be complete.
// Beside another noun, it might be an adjective that narrows them.
func (r *reader) withNoun(w words) words {
	refs := r.references(w)
	said := w
	said.skip("only", "show") // "list" may be the verb
	if len(refs) != 1 || said.has("noun", "option", "those", "people", "if") || !w.has("picked") {
		return w
	}
	at := -1
	for i := 0; i < len(w); i += max(1, w[i:].longest()) {
		if w[i].kind != wordToken || w[i:].longest() > 0 || labelShaped(w[i]) {
			continue
		}
		if at >= 0 || r.offers(refs[0], w[i]) {
			return w
		}
		at = i
	}
	if at >= 0 {
		w = slices.Clone(w)
		w[at].meanings = []meaning{{term: "noun", length: 1}}
	}
	return w
}

// offers reports whether a word is in any option of q.
func (r *reader) offers(q *survey.Question, word token) bool {
	return slices.ContainsFunc(r.substantive(slices.Concat(q.Rows.Cells, q.Cols.Cells)), func(c *survey.Cell) bool {
		return !r.isOther(c) && slices.Contains(r.scan(c.Text.Plain).plain(), word.text)
	})
}

// twins pairs cells with the source's by their text, or failing that by their codes.
func (r *reader) twins(cells, from []*survey.Cell) map[*survey.Cell]*survey.Cell {
	key := func(c *survey.Cell) string { return strings.Join(r.scan(c.Text.Plain).plain(), " ") }
	byText := map[string]*survey.Cell{}
	for _, c := range r.substantive(from) {
		byText[key(c)] = c
	}
	twins := map[*survey.Cell]*survey.Cell{}
	for _, c := range cells {
		if twin := byText[key(c)]; twin != nil {
			twins[c] = twin
		}
	}
	return twins
}

func (r *reader) applyMask(list *survey.List, s *source, twins map[*survey.Cell]*survey.Cell, spared []*survey.Cell, text string) {
	if list.Mask != nil { // two masks: the cells' conditions hold both
		text = list.Mask.Words + "; " + text
	}
	list.Mask = &survey.Mask{From: s.question, Exclude: s.exclude, Words: text}
	for _, c := range without(r.substantive(list.Cells), spared) {
		switch twin := twins[c]; {
		case twin != nil && !r.isOther(c):
			restrict(c.Head(), s.condition(twin), text)
		case twin != nil || !r.isOther(c) && !reserved(c) || r.isOther(c) && slices.ContainsFunc(s.items, r.isOther):
			// Houses differ on masking "Other", and a cell with no twin may be a respelling.
			restrict(c.Head(), nil, text)
		}
	}
}

// reserved reports whether a cell has one of the codes that are kept for answers outside the list.
func reserved(c *survey.Cell) bool {
	code, _ := parseNumber(c.Code)
	return !c.CodeImplied && (code >= 95 && code <= 99 || code >= 995 && code <= 999)
}

// cite fills a list that the questionnaire does not print again.
func (r *reader) cite(list *survey.List, s *source, m maskWords, masks bool, text string) *directive {
	items := s.items
	if m.axis == "column" && !masks {
		items = answers(s.question)
	}
	if !m.same || masks || len(list.Cells) > 0 {
		items = r.substantive(items)
	}
	if slices.ContainsFunc(list.Cells, r.isOther) {
		items = slices.DeleteFunc(slices.Clone(items), r.isOther)
	}
	return says(func() {
		twins := map[*survey.Cell]*survey.Cell{}
		var copies []*survey.Cell
		for _, item := range items {
			c := *item
			c.Cond, c.Open = nil, c.Open && !masks
			copies, twins[&c] = append(copies, &c), item
		}
		for i, c := range list.Cells {
			if c.CodeImplied {
				c.Code = strconv.Itoa(len(copies) + i + 1)
			}
		}
		own := list.Cells
		list.Cells = slices.Concat(copies, own)
		switch {
		case masks:
			r.applyMask(list, s, twins, own, text)
		case !m.same && s.question.Type == survey.Multi && m.axis != "column":
			// "Brands from Q2" gives the list, and may or may not mean only those picked.
			list.Mask = &survey.Mask{Words: text}
			r.noteUnread(text, survey.AboutMask)
		}
	}, []survey.Topic{survey.AboutList, survey.AboutMask}[:1+btoi(masks)]...)
}
