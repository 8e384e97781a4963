package phrase

import (
	"slices"

	"canvass/survey"
)

// settings are the productions that describe a question by itself.
func (r *reader) settings() []production {
	return []production{r.cellFlags, r.order, r.sameOrder, r.questionType, r.limit, r.refusal, r.total, r.required}
}

// readType applies the type that a sentence states and nothing else.
func (r *reader) readType(w words) {
	if r.cell != nil || w.at("pipe") {
		return
	}
	r.typing = true
	defer func() { r.typing = false }()
	for _, c := range r.clauses(w, append(r.settings(), r.aside)) {
		for _, d := range c.directives {
			if slices.Contains(d.topics, survey.AboutType) && !c.words.has("if", "unless", "except") && (!w.leads() || !slices.Contains(d.topics, survey.AboutSelection)) {
				d.apply()
			}
		}
		if c.words.has("if", "unless") {
			return
		}
	}
}

func typeOf(t term) survey.Type {
	switch t {
	case "single", "multi", "dropdown", "ranking", "number", "decimal":
		return survey.Type(t)
	case "opentext", "specify":
		return survey.OpenText
	}
	return survey.Unstated
}

// setType settles between types said of one question: an "open numeric" is a
// number, and a "single select drop-down" is a drop-down. A hint never
// overrules an instruction.
func (r *reader) setType(t survey.Type) {
	q := r.question
	ranks := []survey.Type{survey.Unstated, survey.OpenText, survey.Single, survey.Multi, survey.Number, survey.Decimal, survey.Dropdown, survey.Ranking}
	stated := q.Type != survey.Unstated && !q.TypeImplied
	if t == survey.Unstated || stated && (r.instruction == nil || slices.Index(ranks, t) < slices.Index(ranks, q.Type)) {
		return
	}
	q.Type, q.TypeImplied = t, false
}

func (r *reader) implyType(t survey.Type) {
	if q := r.question; q.Type == survey.Unstated || q.TypeImplied && q.Type == survey.OpenText {
		q.Type, q.TypeImplied = t, true
	}
}

// questionType reads "SINGLE CODE PER ROW", "open end" and "select all that apply".
func (r *reader) questionType(w *words) *directive {
	if r.cell != nil {
		return nil
	}
	q := r.question
	if rest := *w; rest.eat("pick", "show") && rest.after([]term{"as", "filler"}, "single", "multi", "dropdown", "grid") != "" {
		w.eat("pick", "show")
		w.skip("as")
	}
	types := []term{"single", "multi", "dropdown", "ranking", "number", "decimal", "opentext", "specify", "grid", "pick"}
	w.skip("filler", "size")
	for w.match(types...).length < w.longest() || w.at("pick") && w.match("pick").length == 1 && !w.at("single") && (*w)[1:].at("several") || !w.at(types...) {
		if !w.eat("filler", "enter", "option", "size", "pick") {
			break
		}
	}
	if r.choiceIsMulti && w.match(types...).length < w.match("choice").length {
		w.eat("choice")
		return says(func() { r.setType(survey.Multi) }, survey.AboutType)
	}
	if w.match(types...).length < w.match("ignore").length { // "multiple choice" says nothing of how many
		return nil
	}
	if m := w.match("single"); m.weak && m.length == 1 && !w.capitals() && (*w)[1:].at("people", "household") {
		return nil // "single-person households"
	}
	said := w.take(types...)
	if said == "pick" {
		if w.after([]term{"filler", "of"}, "any", "each") == "" {
			return nil
		}
		w.skip("noun", "option", "filler", "of")
		if w.at("row", "column") {
			return nil
		}
		w.eat("apply")
		said = "multi"
	}
	if said == "" || said == "specify" && len(q.Rows.Cells) > 0 && q.Type != survey.OpenText {
		return nil
	}
	w.skip("only", "option", "code", "grid", "pick", "enter", "allow", "apply", "question")
	if rest := *w; rest.after([]term{"filler", "is"}, "picked") != "" && len(rest) == 0 {
		*w = rest
	}
	if rest := *w; said == "number" && rest.eat("of") && len(rest) > 0 && r.topical(&atom{question: q}, &rest) {
		*w = rest
	}
	per := w.per()
	return says(func() {
		r.setType(typeOf(said))
		q.PerColumn = q.PerColumn || per == "column"
	}, survey.AboutType)
}

// per consumes "per row", "for each brand" or "in each column".
func (w *words) per() term {
	rest := *w
	if rest.next("per", "foreach") == "" {
		return ""
	}
	t := rest.after([]term{"filler", "of"}, "row", "column", "noun", "option")
	if len(rest) == 0 && t == "" {
		t = "row"
	}
	if t == "" || rest.at("picked", "at", "from") && namesQuestion(rest) {
		return ""
	}
	*w = rest
	return t
}

// targets consumes the cells that a flag is for: a list of them, or "the last two".
func (r *reader) targets(w *words, cells []*survey.Cell) []*survey.Cell {
	if found := r.cellList(w, cells); found != nil {
		return found
	}
	rest := *w
	end := rest.next("final", "1st")
	if end == "" {
		return nil
	}
	n, _, counted := rest.number()
	if named := rest.eat("option", "noun", "code", "row"); !counted && (!named || end == "1st") {
		return nil
	}
	if n = max(n, 1); int(n) > len(cells) {
		return nil
	}
	if *w = rest; end == "1st" {
		return cells[:int(n)]
	}
	return cells[len(cells)-int(n):]
}

func (r *reader) anyTargets(w *words) []*survey.Cell {
	if found := r.targets(w, answers(r.question)); found != nil || !r.question.IsGrid() {
		return found
	}
	return r.targets(w, r.question.Rows.Cells)
}

// cellFlags reads "ANCHOR, EXCLUSIVE" beside an option, and "anchor 97 and 99",
// "keep Other last" or "None is exclusive" away from it.
func (r *reader) cellFlags(w *words) *directive {
	if !w.at("anchor") {
		w.skip("filler", "keep", "show")
	}
	var cells []*survey.Cell
	if r.cell != nil {
		cells = []*survey.Cell{r.cell}
	} else if cells = r.anyTargets(w); cells != nil {
		w.skip("colon", "is", "must", "filler", "keep", "as", "option", "at")
	}
	flags := r.flags(w, cells != nil)
	if r.cell != nil && slices.Contains(flags, survey.AboutOpenEnd) { // then "required" is said of the box
		if rest := *w; rest.after([]term{"pause"}, "required", "optional") != "" {
			*w = rest
		}
	}
	if cells == nil {
		w.skip("colon", "for", "at")
		cells = r.anyTargets(w)
		w.skip("option", "last")
	}
	if cells == nil || flags == nil {
		return nil
	}
	return says(func() {
		for _, c := range cells {
			c.Anchored = c.Anchored || slices.Contains(flags, survey.AboutAnchor)
			c.Exclusive = c.Exclusive || slices.Contains(flags, survey.AboutExclusive) && r.question.Type != survey.Single
			c.Open = c.Open || slices.Contains(flags, survey.AboutOpenEnd)
		}
	}, flags...)
}

// flags consumes a run of cell flags. Once the cells are known, the words for
// a type are flags too: "single code" beside an option makes it exclusive.
func (r *reader) flags(w *words, targeted bool) []survey.Topic {
	var flags []survey.Topic
	for rest := *w; ; {
		var t term
		if targeted {
			t = rest.after([]term{"filler", "keep", "is", "option", "must", "show", "only", "picked", "add", "size"},
				"anchor", "last", "keeporder", "exclusive", "single", "specify", "opentext", "not")
		} else {
			t = rest.next("anchor", "exclusive", "specify", "not")
		}
		if t == "not" {
			t = map[term]term{"shuffle": "anchor", "rotate": "anchor", "combine": "exclusive", "withothers": "exclusive", "multi": "exclusive"}[rest.after([]term{"is", "filler", "must", "picked", "together"}, "shuffle", "rotate", "combine", "withothers", "multi")]
		}
		switch t {
		case "anchor", "last", "keeporder":
			if probe := rest; !probe.eat("final") || len(probe) == 0 || probe.at("pause", "inlist", "and") || targeted {
				rest.skip("last", "anchor", "inlist")
			}
			flags = append(flags, survey.AboutAnchor)
		case "exclusive", "single":
			rest.eat("withothers")
			rest.skip("only", "option")
			flags = append(flags, survey.AboutExclusive)
		case "specify", "opentext":
			rest.skip("forbox")
			if probe := rest; probe.eat("if") && probe.eat("picked") && len(probe) == 0 {
				rest = probe
			}
			flags = append(flags, survey.AboutOpenEnd)
		default:
			return flags
		}
		*w = rest
		if ahead := rest; ahead.eat("and", "pause", "or") && r.cell == nil && r.question != nil && targeted {
			// In "99 exclusive, anchor 97" the second flag has its own cells.
			if probe := ahead; probe.eat("anchor", "exclusive", "specify") && r.anyTargets(&probe) != nil {
				return flags
			}
		}
		rest.eat("and", "pause", "or")
	}
}

// required reads "optional", "do not force" and "must answer".
func (r *reader) required(w *words) *directive {
	for !w.at("optional", "required") {
		if !w.eat("filler", "this", "question", "option", "is", "people") {
			break
		}
	}
	flag := w.requirement()
	if flag == survey.Unsaid {
		return nil
	}
	if rest := *w; rest.eat("colon") && len(rest) == 1 && rest.at("yes", "not") { // a form's "Required: no"
		flag, *w = survey.FlagOf((flag == survey.Yes) == rest.at("yes")), nil
	}
	w.skip("option", "this")
	w.per()
	q, c := r.question, r.cell
	return says(func() {
		if c != nil {
			c.Required = flag
		} else {
			q.Required = flag
		}
	}, survey.AboutRequired)
}

func (w *words) requirement() survey.Flag {
	negated := !w.at("optional", "required") && w.eat("not", "no")
	t := w.after([]term{"filler", "is", "option"}, "required", "optional")
	if t == "" {
		return survey.Unsaid
	}
	return survey.FlagOf((t == "required") != negated)
}

// contrastsChoices reports whether a questionnaire calls its one-answer questions
// something else than "multiple choice", which then means several answers.
func (r *reader) contrastsChoices() bool {
	contrasts := false
	for _, q := range r.questions {
		said := slices.Clone(r.scan(q.Hint.Plain))
		for _, in := range q.Instructions {
			if in.Cell == nil {
				said = append(said, r.scan(in.Text)...)
			}
		}
		if said.mentions("choice") && said.mentions("single", "1") {
			return false
		}
		contrasts = contrasts || said.mentions("singlechoice")
	}
	return contrasts
}
