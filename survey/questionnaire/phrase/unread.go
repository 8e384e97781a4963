package phrase

import (
	"slices"

	"canvass/survey"
)

// leaveUnread records words that were not understood, says what they may be
// about, and leaves a placeholder for any routing that they may hold, so that
// a program which follows them is not called wrong.
func (r *reader) leaveUnread(w words) {
	if r.question == nil && w.mentions("deferred") {
		r.deferExits()
	} else if r.node == nil && !r.instructs(w) {
		return
	}
	text, doubts := w.String(), r.suspects(w)
	if len(doubts) == 0 && r.question != nil && !w.known() {
		// Words that are all new may ask for either, and a program that does so is not wrong.
		doubts = []survey.Topic{survey.AboutOrder, survey.AboutAnchor, survey.AboutRequired}
	}
	if r.question != nil && r.cell == nil && w.chatty() && r.references(w) == nil {
		doubts = addTopics(doubts, survey.AboutRequired) // there are too many ways to say it
	}
	if r.cell != nil && !w.capitals() && r.references(w) == nil {
		doubts = addTopics(doubts, survey.AboutAnchor, survey.AboutExclusive, survey.AboutOpenEnd) // whatever else its words suggest
	}
	r.noteUnread(text, doubts...)
	if r.node == nil && r.references(w) == nil {
		return // a cover note that names no question routes nobody
	}
	if slices.Contains(doubts, survey.AboutTerminate) {
		r.addExit(exit{terminates: true, words: text}, w)
	}
	if slices.Contains(doubts, survey.AboutSkip) {
		r.addExit(exit{target: r.suspectTarget(w), words: text}, w)
	}
	if slices.Contains(doubts, survey.AboutBase) {
		for _, h := range r.suspectSubjects(w) {
			restrict(h, nil, text)
		}
	}
	if slices.Contains(doubts, survey.AboutMask) && r.question != nil && r.cell == nil {
		r.leaveMask(w, text)
	}
	if slices.Contains(doubts, survey.AboutRepeat) {
		for _, q := range r.suspectLoop(w) {
			q.Repeat, r.looped = &survey.Repeat{Words: text}, q
		}
	}
}

// instructs reports whether words on the cover may tell the programmer how
// questions behave. Most there are about the study, and are nothing to check.
func (r *reader) instructs(w words) bool {
	return r.references(w) != nil && !w.has("quota") || !w.has("you") && w.has("required", "optional", "shuffle", "rotate", "anchor", "last", "exclusive", "mask") || w.technical("terminate", "goto", "pipe")
}

func (r *reader) noteUnread(text string, doubts ...survey.Topic) {
	in := r.instruction
	if in.Unread != "" {
		in.Unread += "; "
	}
	in.Unread += text
	in.Doubts = addTopics(in.Doubts, doubts...)
}

// suspects returns the topics that unread words may be about.
func (r *reader) suspects(w words) []survey.Topic {
	var topics []survey.Topic
	suspect := func(yes bool, t ...survey.Topic) {
		if yes {
			topics = addTopics(topics, t...)
		}
	}
	suspect(w.mentions("single", "multi", "dropdown", "ranking", "number", "decimal", "opentext") && r.question != nil && r.question.Type == survey.Unstated, survey.AboutType)
	suspect(w.mentions("shuffle", "rotate", "flip", "sort", "keeporder", "order"), survey.AboutOrder, survey.AboutAnchor)
	suspect(w.mentions("anchor", "last"), survey.AboutAnchor)
	suspect(w.mentions("exclusive", "single", "combine"), survey.AboutExclusive)
	suspect(w.mentions("specify", "opentext"), survey.AboutOpenEnd)
	suspect(w.mentions("atleast", "atmost", "greater", "exactly", "between", "range", "total", "allow", "validate", "must", "pick", "number"), survey.AboutRange, survey.AboutSelection)
	suspect(w.mentions("required", "optional", "leaving") || w.has("skip", "blank") && !namesQuestion(w), survey.AboutRequired)
	suspect(w.mentions("pipe"), survey.AboutPipe)
	suspect(w.has("loop") && !w.has("column") || w.has("foreach") && (w.has("ask") || w.at("foreach") && r.references(w) != nil), survey.AboutRepeat)

	exits := w.has("terminate", "qualify", "continue") || w.mentions("stopping") || w.at("hide") && w.has("people") || w.technical("must") && w.index("must") < 3 && !w.has("total", "number", "show")
	jumps := w.has("goto") || w.has("ask") && r.cell != nil && r.references(w) != nil && !w.has("if")
	refs := slices.DeleteFunc(r.references(w), func(q *survey.Question) bool { return q == r.question })
	masks := !exits && !jumps && r.question != nil && !w.mentions("together", "samebase") && (!w.leads() || w.has("show", "hide") && w.has("code")) &&
		(w.has("mask") || w.has("show", "hide", "pipe", "only", "picked", "same") && (refs != nil || w.has("noun", "code", "row", "column", "option")) ||
			w.has("show") && slices.ContainsFunc(w, isNumber) && w.has("for", "if"))
	suspect(exits, survey.AboutTerminate)
	suspect(jumps, survey.AboutSkip)
	suspect(masks, survey.AboutMask, survey.AboutList)
	vague := len(topics) == 0 && !w.has("quota") && (w.has("if", "unless", "only", "people", "hide", "skip", "except") || w.has("show") && w.has("for") || namesQuestion(w) || refs != nil)
	asks := w.has("ask", "base", "samebase", "following", "thissection") || w.saysWho() && !exits && !jumps || w.leads() && !exits && !jumps && !w.has("shuffle", "rotate", "pipe")
	suspect((asks || vague) && (!jumps || r.cell == nil) || masks && w.has("people", "if") && !w.has("noun"), survey.AboutBase)
	if len(topics) == 0 && r.cell != nil {
		// Beside an option, a mark that we do not know may be any of these.
		suspect(true, survey.AboutAnchor, survey.AboutExclusive, survey.AboutOpenEnd, survey.AboutMask)
	}
	return topics
}

// suspectSubjects returns what an unread base may govern.
func (r *reader) suspectSubjects(w words) []*survey.Header {
	if i := w.index("ask", "show", "skip", "hide"); i >= 0 {
		rest := w[i:]
		rest.eat("ask", "show", "skip", "hide")
		if subjects := r.subjects(&rest); subjects != nil {
			return subjects
		}
	}
	questions := r.questionList(&w)
	if len(questions) < 2 || !slices.Contains(questions, r.question) {
		questions = nil
	}
	if b := r.enclosing(); r.question != nil && w.mentions("following", "thissection", "upcoming") {
		questions = r.questions[r.place:]
		if b != nil {
			last := questionsOf(b)
			questions = r.questions[r.place : r.position[last[len(last)-1]]+1]
		}
	}
	subjects := r.here()
	for _, q := range questions {
		if q != r.question {
			subjects = append(subjects, q.Head())
		}
	}
	return subjects
}

// suspectTarget returns the label that an unread jump names, as it is written
// when the questionnaire has no such question.
func (r *reader) suspectTarget(w words) string {
	w = w[max(0, w.index("goto", "ask")):]
	w.eat("goto", "ask")
	if label, ok := r.destination(&w); ok {
		return label
	}
	w.skip("filler", "question")
	if len(w) > 0 && (labelShaped(w[0]) || isNumber(w[0])) {
		return w[0].raw()
	}
	return ""
}

func (r *reader) suspectLoop(w words) []*survey.Question {
	for rest := w[:max(0, w.index("foreach"))]; len(rest) > 0; rest = rest[1:] {
		if list := r.questionList(&rest); list != nil {
			return list
		}
	}
	return r.governed()
}

func (r *reader) leaveMask(w words, text string) {
	q := r.question
	axis := survey.Rows
	if w.has("column") && !w.has("row") {
		axis = survey.Cols
	}
	q.List(axis).Mask = &survey.Mask{Words: text}
}

// deferExits acts on a note that screening out waits for the end of the
// screener. Where each terminate then stands is not known, so none is compared.
func (r *reader) deferExits() {
	for _, nodes := range r.after {
		for _, n := range nodes {
			if t, ok := n.(*survey.Terminate); ok && !r.scan(t.Cond.Words).mentions("immediately") {
				t.Cond.Rule = nil
			}
		}
	}
}

// known reports whether w has a number, or a word that says what it is about.
func (w words) known() bool {
	return slices.ContainsFunc(w, isNumber) || w.mentions(append(settingTerms(), "quota", "define", "note")...)
}
