package phrase

import (
	"slices"

	"canvass/survey"
)

// This file holds the tests of single lines that layout needs before there is
// a questionnaire to interpret.

func routingTerms() []term {
	return []term{"ask", "base", "terminate", "goto", "loop", "mask", "continue", "define"}
}

func settingTerms() []term {
	return []term{"single", "multi", "dropdown", "ranking", "number", "decimal", "opentext", "specify", "grid", "shuffle", "rotate", "flip", "sort",
		"keeporder", "anchor", "exclusive", "required", "optional", "total", "ignore", "display", "complete"}
}

// trial returns a reader that stands at a question of which nothing is known.
func trial(t survey.Type, beside bool) *reader {
	c := &survey.Cell{}
	q := &survey.Question{Type: t, TypeImplied: true, Rows: survey.List{Cells: []*survey.Cell{c}}}
	r := &reader{index: &index{texts: map[string]words{}}, scope: scope{node: q, question: q}}
	if beside {
		r.cell = c
	}
	return r
}

// settled reports whether all of w is settings that need no other question.
func settled(w words) bool {
	if len(w) == 0 || len(w) > maxCondition || !w.mentions(append(settingTerms(), "last", "range", "atmost", "atleast", "combine", "allow", "pick", "per")...) {
		return false
	}
	readers := []*reader{trial(survey.Multi, false), trial(survey.Number, false), trial(survey.Multi, true)}
	return !slices.ContainsFunc(w.sentences(), func(sentence words) bool {
		return !slices.ContainsFunc(readers, func(r *reader) bool {
			clauses := r.clauses(sentence, append(r.settings(), r.aside))
			return !slices.ContainsFunc(clauses, func(c clause) bool { return c.leftover }) && slices.ContainsFunc(clauses, func(c clause) bool { return c.directives != nil })
		})
	})
}

// technical reports whether w has a phrase of terms that everyday speech does not use.
func (w words) technical(terms ...term) bool {
	for i := range w {
		if m := w[i:].match(terms...); m.length > 0 && !m.weak {
			return true
		}
	}
	return false
}

// IsInstruction reports whether text, going by its words and capitals alone,
// speaks to the programmer and not to the respondent.
func IsInstruction(text string) bool {
	w := scan(text).bare()
	w.skip("pause")
	if rest := w; rest.eat("note") && (rest.is(":") || rest.is("-")) && (w.technical("note") || w.upTo(rest).capitals() && rest.capitals()) {
		return true
	}
	if len(w) == 0 || w[len(w)-1:].is("?") {
		return false
	}
	first := w.sentences()
	if len(first) == 0 || len(first[0]) == 0 {
		return false
	}
	s := first[0]
	if settled(s) && (s.capitals() || s.technical(settingTerms()...) && (!s.has("pick", "enter") || !IsHint(s.String()))) {
		return true
	}
	return routed(s) || opensWithSetting(s)
}

func opensWithSetting(w words) bool {
	m := w.match("single", "multi", "shuffle", "rotate", "anchor", "exclusive", "opentext", "number", "dropdown", "grid")
	if m.length == 0 {
		return false
	}
	rest := w[m.length:]
	if m.weak {
		return w.capitals() && (rest.at("pause", "colon", "code", "option", "row", "column") || rest.technical(settingTerms()...))
	}
	return w.capitals() || !w.at("pick") && (m.term == "shuffle" || rest.at("pause", "colon", "code", "bracket", "option", "row", "column") || len(rest) > 0 && rest[0].kind != wordToken)
}

// routed reports whether a sentence has the shape of a base, terminate, jump, mask or loop.
func routed(w words) bool {
	cites := namesQuestion(w) || w.has("section") && w.has("goto", "ask")
	for i := range w {
		if rest := w[i:]; rest.eat("code") && len(rest) > 0 && isNumber(rest[0]) {
			cites = true
		}
	}
	loud := w.capitals()
	if loud && len(w) > 1 && w.only("always", "plus") { // "ALWAYS SHOW"
		return true
	}
	rest := w
	rest.skip("filler")
	rest.eat("not")
	m := rest.match(slices.Concat(routingTerms(), []term{"show", "hide", "skip", "if", "unless", "only", "pipe", "all", "must", "same", "foreach", "otherwise", "row", "column"})...)
	tail := rest[m.length:]
	switch m.term {
	case "":
		return cites && (loud && w.has("picked", "terminate", "goto") || w.technical("terminate", "goto"))
	case "terminate", "continue":
		return len(tail) == 0 && (loud || !m.weak) || (loud || !m.weak || cites) && (cites || tail.at("if", "unless", "howend", "pause", "only", "code", "all", "colon") || loud && !m.weak)
	case "goto":
		return cites || tail.next("end", "nextsection", "nextquestion") != "" && (loud || !m.weak) || loud && !m.weak || len(tail) == 1 && isNumber(tail[0])
	case "base":
		return tail.at("colon", "all", "if") || cites
	case "ask":
		return cites || loud && len(tail) > 0 || tail.everyone() || tail.at("if", "only", "foreach", "all") && !tail.has("you")
	case "all":
		return w.everyone() && (loud || w.has("people")) && len(w) > 1 || cites && !w.has("you")
	case "if", "unless", "otherwise":
		return cites && !w.has("you") || loud && w.has(routingTerms()...) || w.technical("terminate", "goto")
	case "row", "column":
		return cites && tail.at("colon", "is")
	case "loop", "mask", "define":
		return cites || loud && len(tail) > 0 && !m.weak || loud && tail.has("foreach")
	}
	return cites && !w.has("you") || loud && m.term != "must" && tail.at("if", "all", "only", "for")
}

// Leads reports whether an instruction that stands between two questions
// belongs to the one after it, as a base or a loop does.
func Leads(text string) bool {
	w := scan(text).bare()
	if rest := w; rest.eat("base") && rest.eat("colon") { // "Logic: …" may head any routing
		masks := w.at("note") && rest.mentions("show", "hide", "mask") && rest.has("row", "column", "noun", "option")
		exits := rest.at("terminate", "goto", "continue") || w.at("note") && (rest.at("must") || rest.has("terminate", "goto"))
		return !masks && !exits
	}
	w.skip("note", "colon", "pause", "filler")
	if sentences := w.sentences(); len(sentences) > 0 {
		w = sentences[0]
	}
	if i := w.index("otherwise"); i > 0 {
		w = w[:i]
	}
	if w.at("loop", "foreach", "newscreen", "base") || w.announces() {
		return true
	}
	if who := w; who.eat("people") && who.at("must") && who.has("qualify") {
		return false // "Participants must be 18 to take part"
	}
	if w.at("if") && w.mentions("stopping") {
		return false
	}
	return (w.leads() || w.saysWho()) && !w.has("terminate", "goto", "continue", "shuffle", "rotate", "pipe", "anchor", "required", "optional")
}

// leads reports whether w opens as a base does.
func (w words) leads() bool {
	if w.at("ask", "base", "if", "unless") || w.at("for", "notfor") && !w.at("foreach") && namesQuestion(w) || w.at("all") && !w.at("plus", "total") {
		return true
	}
	// "For those who …" and "only people who …" have no verb to tell them by.
	if who := w; who.after([]term{"only", "for", "notfor", "this", "is", "aside", "filler"}, "people", "all", "if") != "" && !w.at("total", "plus") &&
		(!who.at("picked", "noun", "option", "code") || w.has("for")) {
		return true
	}
	w.eat("not")
	lead := w.take("show", "only", "hide", "skip", "ask")
	return lead != "" && (lead == "ask" || w.after([]term{"only", "this", "filler"}, "if", "unless", "for", "all", "ask", "people") != "" && !w.at("picked", "noun"))
}

// IsHint reports whether text is only a stock line that tells the respondent
// how to answer, such as "Select all that apply."
func IsHint(text string) bool {
	w := scan(text).bare()
	if len(w) == 0 || len(w) > 40 || w.has("terminate", "goto") || w.mentions("thirdperson") || w.at("note") && !w.match("note").weak || !w.mentions("pick", "enter", "ranking", "courtesy", "total", "option", "single", "multi") {
		return false
	}
	return !slices.ContainsFunc(w.sentences(), func(sentence words) bool {
		_, picks := trial(survey.Multi, false).hint(sentence)
		_, enters := trial(survey.Number, false).hint(sentence)
		return !picks && !enters || len(sentence) < 2 && !sentence.technical("single", "multi", "optional")
	})
}

// IsPipe reports whether the inside of a bracket is a placeholder that stays
// in the wording, such as "INSERT BRAND" or "answer to question 15".
func IsPipe(text string) bool {
	w := scan(text).bare()
	switch {
	case len(w) == 0:
		return false
	case w.at("pipe") || w[len(w)-1:].at("pipe"):
		return true
	case w.has("ask", "base", "show", "hide", "if", "terminate", "goto", "only", "all", "loop", "same", "skip", "note") || w.mentions("colon") || w.technical(settingTerms()...):
		return false
	}
	return namesQuestion(w) && len(w) > 1 && len(w) < 9 || w.only("noun", "filler") && w.has("noun")
}

// Topics returns what an instruction is about, going by its words alone.
func Topics(text string) []survey.Topic {
	w := scan(text).bare()
	r := trial(survey.Unstated, false)
	for _, sentence := range w.sentences() {
		r.readType(sentence)
	}
	var topics []survey.Topic
	if typed := w.has("grid", "specify", "range") && settled(w); typed || r.question.Type != survey.Unstated {
		topics = append(topics, survey.AboutType)
	}
	r.question.Type = survey.Multi // so that a stray "number" is not taken for a type
	return addTopics(topics, r.suspects(w)...)
}

// ListHeading reports whether text heads one of a grid's two lists, as
// STATEMENTS and SCALE do, and which.
func ListHeading(text string) (survey.Axis, bool) {
	w := scan(text).bare()
	t := w.take("rowsheading", "colsheading")
	if t == "" || !w.only("colon", "bracket", "rowsheading", "colsheading") {
		return survey.Rows, false
	}
	if t == "colsheading" {
		return survey.Cols, true
	}
	return survey.Rows, true
}

// AnnouncesText reports whether an instruction says that what follows is only shown: "INTRO SCREEN".
func AnnouncesText(text string) bool {
	return scan(text).bare().announces()
}

func (w words) announces() bool {
	loud := w.capitals()
	w.skip("note", "colon", "filler")
	if w.match("display").length < 2 && len(w) > 1 {
		w.skip("show", "filler")
	}
	m := w.match("display")
	return m.length > 0 && !namesQuestion(w) && (!m.weak || loud && len(w) <= 2 || len(w) > 1 && w[1].kind != wordToken)
}

// IsMatterHeading reports whether a heading opens a part that holds no
// questions, such as quotas or a version history.
func IsMatterHeading(text string) bool {
	w := scan(text).bare()
	for len(w) > 0 && !w.at("matter") && (w[0].kind != wordToken || len(w[0].text) == 1 || w.at("section")) {
		w = w[1:]
	}
	m := w.match("matter")
	rest := w[m.length:]
	return m.length > 0 && len(w) < 10 && (!m.weak || len(rest) == 0 || rest.at("colon", "and", "bracket")) && !w.has("you")
}

// Column is what a table's column, or a "Key:" field, holds.
type Column int8

// The columns.
const (
	NoColumn Column = iota
	LabelColumn
	WordingColumn
	TypeColumn
	OptionsColumn
	CodeColumn
	BaseColumn
	NoteColumn // routing, logic, validation and other instructions
)

// ColumnOf returns what a table's header says that its column holds.
func ColumnOf(header string) Column {
	terms := []term{"", "labelcolumn", "wordingcolumn", "typecolumn", "optionscolumn", "codecolumn", "basecolumn", "notecolumn"}
	w := scan(header)
	column := Column(slices.Index(terms, w.take(terms[1:]...)))
	for len(w) > 0 {
		if w[0].kind == signToken {
			w = w[1:]
			continue
		}
		switch t := w.take(append(terms[1:], "and", "or", "filler")...); {
		case t == "":
			return NoColumn
		case t == "notecolumn" && column == BaseColumn:
			column = NoteColumn
		}
	}
	return column
}
