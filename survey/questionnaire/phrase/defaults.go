package phrase

import (
	"slices"

	"canvass/survey"
)

// defaults reads a cover or section note that holds for every question that
// does not say otherwise. Notes are read after the questions for that reason.
func (r *reader) defaults(w *words) *directive {
	questions := r.questions
	if b, ok := r.node.(*survey.Block); ok && r.place > 0 {
		questions = questionsOf(b)
	}
	if comma := slices.IndexFunc(*w, func(t token) bool { return t.text == "," }); comma > 0 && (*w)[:comma].isProviso() {
		*w = (*w)[comma+1:]
	}
	start := *w
	d := longestOf(w, []production{
		func(w *words) *directive { return requiredDefault(w, questions) },
		func(w *words) *directive { return r.flagDefault(w, questions) },
	})
	if rest := *w; d != nil && rest.after([]term{"pause", "bracket", "filler"}, "unless", "except") != "" {
		if open := rest; open.next("opentext") != "" && open.only("question") && d.topics[0] == survey.AboutRequired && !start.has("optional") {
			*w = nil
			return says(func() { d.apply(); setRequired(questions, true, survey.No) }, survey.AboutRequired)
		}
	}
	if d != nil && w.isProviso() {
		*w = nil
	}
	return d
}

// requiredDefault reads "all questions are required" and "open ends are optional".
func requiredDefault(w *words, questions []*survey.Question) *directive {
	open := false
	subject := func() {
		for rest := *w; ; *w = rest {
			if rest.at("required", "optional") {
				return
			}
			t := rest.take("all", "each", "question", "option", "opentext", "filler", "is", "for", "foreach", "at", "of", "people", "colon", "must")
			if open = open || t == "opentext"; t == "" {
				return
			}
		}
	}
	subject()
	flag := w.requirement()
	if subject(); flag == survey.Unsaid {
		return nil
	}
	return says(func() { setRequired(questions, open, flag) }, survey.AboutRequired)
}

// setRequired applies a default. One for open questions overrules the one for all.
func setRequired(questions []*survey.Question, open bool, flag survey.Flag) {
	own := func(in survey.Instruction) bool { return slices.Contains(in.Topics, survey.AboutRequired) }
	for _, q := range questions {
		stated := q.Required != survey.Unsaid && (!open || slices.ContainsFunc(q.Instructions, own))
		if !stated && (!open || q.Type == survey.OpenText) && !survey.InDoubt(q.Instructions, survey.AboutRequired) {
			q.Required = flag
		}
	}
}

// flagDefault reads "None and Don't know are always exclusive and anchored".
func (r *reader) flagDefault(w *words, questions []*survey.Question) *directive {
	w.skip("filler", "keep")
	flags := r.flags(w, false)
	var kinds []term
	for {
		w.skip("filler", "all", "each", "option", "code", "and", "or", "pause")
		said := *w
		if len(said) > 0 && said[0].kind == quoteToken {
			said = r.scan(said[0].text)
		}
		m := said.match("other", "noneoption", "dontknow")
		if m.term == "" {
			break
		}
		if (*w)[0].kind == quoteToken {
			m.length = 1
		}
		kinds, *w = append(kinds, m.term), (*w)[m.length:]
	}
	if flags == nil {
		w.skip("is", "must", "filler", "keep", "colon")
		flags = r.flags(w, true)
	}
	if w.skip("last", "inlist"); kinds == nil || flags == nil {
		return nil
	}
	return says(func() {
		for _, q := range questions {
			for _, c := range answers(q) {
				if r.scan(c.Text.Plain).at(kinds...) {
					c.Anchored = c.Anchored || slices.Contains(flags, survey.AboutAnchor)
					c.Exclusive = c.Exclusive || slices.Contains(flags, survey.AboutExclusive) && q.Type == survey.Multi
					c.Open = c.Open || slices.Contains(flags, survey.AboutOpenEnd)
				}
			}
		}
	}, flags...)
}

// isProviso reports whether w only allows for what single questions say, as
// "unless stated otherwise" does. Their own instructions come first anyway.
func (w words) isProviso() bool {
	w.skip("pause", "bracket", "filler")
	opens := w.at("unless", "except", "stated") || w.at("if") && w.has("not")
	general := w.mentions("stated", "otherwise", "optional") || w.only("unless", "bracket")
	return opens && general && !namesQuestion(w) && !w.has("opentext", "number", "grid", "multi", "single", "section")
}
