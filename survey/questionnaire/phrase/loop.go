package phrase

import "canvass/survey"

// loop reads "LOOP Q10-Q12 FOR EACH BRAND SELECTED AT Q2".
func (r *reader) loop(w *words) *directive {
	text := w.String()
	if w.eat("endloop") {
		return says(r.closeLoop, survey.AboutRepeat)
	}
	w.skip("filler")
	looped := w.at("loop")
	verb := w.eat("loop", "ask")
	w.skip("colon", "loop", "ask")
	questions := r.questionList(w)
	if questions == nil {
		if b := r.section(w); b != nil {
			questions = questionsOf(b)
		} else {
			questions = r.governed()
		}
	}
	if w.after([]term{"filler", "is", "loop", "ask", "colon"}, "foreach", "per") == "" && !looped || len(questions) == 0 || r.cell != nil {
		return nil
	}
	said := *w
	if i := said.index("inorder", "loop", "ask"); i > 0 && said[i:].only("inorder", "loop", "ask", "colon") {
		said, verb = said[:i-btoi(said[i-1:].is(","))], true
	}
	place := r.place
	r.place = r.position[questions[0]]
	s := r.source(said, true)
	r.place = place
	if s == nil || s.rule == nil || !s.chosen || !verb && r.question != nil && r.question.IsGrid() {
		return nil
	}
	*w = nil
	return says(func() {
		repeat := &survey.Repeat{Words: text}
		for _, item := range r.substantive(s.items) {
			c := *item
			c.Cond = &survey.Condition{Rule: s.condition(item), Words: text}
			repeat.Items = append(repeat.Items, &c)
		}
		for _, q := range questions {
			q.Repeat, r.looped = repeat, q
		}
	}, survey.AboutRepeat)
}

// governed returns the questions that the instruction being read stands over.
func (r *reader) governed() []*survey.Question {
	switch n := r.node.(type) {
	case *survey.Question:
		return []*survey.Question{n}
	case *survey.Block:
		return questionsOf(n)
	}
	return nil
}

// closeLoop stretches the loop last begun down to an "END LOOP".
func (r *reader) closeLoop() {
	end := r.place + btoi(r.question != nil)
	if from := r.looped; from != nil && r.position[from] < end {
		for _, q := range r.questions[r.position[from]:end] {
			q.Repeat = from.Repeat
		}
	}
	r.looped = nil
}
