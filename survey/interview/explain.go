package interview

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/markup"
	"canvass/survey/python"
)

// Variable is the value of a hidden question, or of something that code keeps in p.
type Variable struct {
	Label string `json:"label"`
	Value string `json:"value"` // UnknownText when it is not known
	Line  int    `json:"line,omitempty"`
}

// Variables returns the hidden questions that hold something, then p's values.
func (r *Respondent) Variables() []Variable {
	// Looking at a value is not something that the interview met.
	defer func(notes []Note, noted map[Note]bool) { r.Notes, r.noted = notes, noted }(r.Notes, r.noted)
	r.Notes, r.noted = nil, nil
	var variables []Variable
	for _, q := range r.program.questions {
		if q.Hidden && r.any(view{q: q}) != false {
			variables = append(variables, Variable{q.Label, r.describe(q), q.Origin.Line})
		}
	}
	for _, name := range (persistentObject{}).Items(&r.thread) {
		if label := "p." + name.(string); name != python.Subscripted {
			back := r.stepAside()
			value, _ := r.run(r.program.code(&survey.Code{Text: "str(p[" + strconv.Quote(name.(string)) + "])"}, piped), nil)
			back()
			variables = append(variables, Variable{Label: label, Value: shortened(textOf(value))})
		}
	}
	return variables
}

func shortened(text string) string {
	if runes := []rune(text); len(runes) > 200 {
		return string(runes[:199]) + "…"
	}
	return text
}

// describe spells out a question's answer with its labels: "r2 (Oolong)".
func (r *Respondent) describe(q *question) string {
	defer r.stepAside()()
	var parts []string
	for s := range r.seen(view{q: q}) {
		if filled, unknown := r.filled(q, s); unknown != nil {
			return UnknownText
		} else if !filled {
			continue
		}
		label, text := strings.Trim(labelOf(s.row)+"."+labelOf(s.col), "."), markup.Plain(r.spotText(q, s))
		switch {
		case label == "":
			parts = append(parts, text)
		case q.takesEntry() || q.takesChoice():
			parts = append(parts, label+" = "+text)
		default:
			parts = append(parts, label+" ("+text+")")
		}
	}
	for _, c := range q.cells[optOuts] {
		if r.any(view{q: q}.with(c)) == true {
			parts = append(parts, c.Label+" ("+c.Text.Plain+")")
		}
	}
	return shortened(strings.Join(parts, ", "))
}

// Explanation says why something was shown, skipped or done.
type Explanation struct {
	Label string `json:"label"` // "Q3", "Q3.r2", or the kind of an element that has none
	Line  int    `json:"line"`
	// Outcome is "shown", "skipped", "hidden", "entered", "taken", "not taken" or "unknown".
	Outcome string `json:"outcome"`
	Why     string `json:"why"`
}

// NoCondition is the Why of something that every respondent who gets there is shown.
const NoCondition = "it has no condition"

// Explain says why the flow came to the page, or to its end: one entry for each
// question, block, jump and terminate that was met since the page before, and
// one for each cell of the page whose showing depends on a condition.
func (r *Respondent) Explain() []Explanation {
	from, onPage := len(r.Steps), len(r.page)
	for ; from > 0 && (!r.Steps[from-1].Shown || onPage > 0); from-- {
		if r.Steps[from-1].Shown {
			onPage--
		}
	}
	return r.explain(r.Steps[from:])
}

// ExplainAll is Explain for the whole interview so far.
func (r *Respondent) ExplainAll() []Explanation { return r.explain(r.Steps) }

func (r *Respondent) explain(steps []Step) (all []Explanation) {
	for _, step := range steps {
		head := step.Node.Head()
		e := Explanation{Label: head.Label, Line: head.Origin.Line, Outcome: outcome(step)}
		if e.Outcome == "" {
			continue
		}
		if e.Label == "" && head.Origin.Element != nil {
			e.Label = strings.TrimSpace("<" + head.Origin.Element.Name + "> " + head.Origin.Element.Get("label"))
		}
		e.Why = r.because(r.program.condition(head.Cond), step.Cond)
		_, isQuestion := step.Node.(*survey.Question)
		switch jump, isJump := step.Node.(*survey.Jump); {
		case step.InDoubt && step.Cond != False:
			e.Why = "it is not known whether the flow comes here"
		case isJump && step.Cond == True:
			e.Why += ", so the flow goes to " + jump.Target
		case isQuestion && step.Cond == True && !step.Shown && r.going():
			e.Why = "none of its options is shown"
		}
		all = append(all, e)
		if v, ok := r.program.names[head.Label].(view); ok && isQuestion && step.Cond == True {
			all = append(all, r.explainCells(v.q)...)
		}
	}
	return all
}

// outcome is "" for a step that needs no explaining.
func outcome(step Step) string {
	var yes, no string
	switch n := step.Node.(type) {
	case *survey.Question, *survey.Display:
		if q, ok := n.(*survey.Question); ok && q.Hidden {
			return ""
		}
		if yes, no = "skipped", "skipped"; step.Shown {
			return "shown"
		}
	case *survey.Block:
		if yes, no = "entered", "skipped"; n.Cond == nil {
			return ""
		}
	case *survey.Terminate, *survey.Jump, *survey.Finish:
		yes, no = "taken", "not taken"
	default:
		return ""
	}
	switch {
	case step.Cond == False:
		return no
	case step.Cond == True && !step.InDoubt:
		return yes
	}
	return "unknown"
}

func (r *Respondent) explainCells(q *question) (all []Explanation) {
	for _, c := range slices.Concat(q.cells[:]...) {
		e, condition := Explanation{Label: q.Label + "." + c.Label, Line: c.Origin.Line, Outcome: "hidden"}, c.cond
		v := r.state(q).visibilityOf(c)
		if c.axis != optOuts && (condition == nil || v == hiddenByMask) {
			condition = q.masks[c.axis]
		}
		switch v {
		case visible:
			e.Outcome, e.Why = "shown", r.because(condition, True)
		case hiddenByCond, hiddenByMask:
			e.Why = r.because(condition, False)
		case perhapsVisible:
			e.Outcome, e.Why = "unknown", r.because(condition, Undecided)
		case disabled:
			e.Why = "code disabled it"
		case perhapsDisabled:
			e.Outcome, e.Why = "unknown", "code that depends on something unknown may disable it"
		case hiddenAlways:
			e.Why = "its where attribute keeps it off the survey"
		}
		if v != visible || condition != nil {
			all = append(all, e)
		}
	}
	return all
}

// because quotes a condition with its verdict and the answers that it reads.
func (r *Respondent) because(condition *code, verdict Verdict) string {
	if condition == nil {
		return NoCondition
	}
	why := fmt.Sprintf("%s is %s", strings.Join(strings.Fields(condition.source.Text), " "), verdict)
	if verdict == Failed {
		why = strings.TrimSuffix(why, "error") + "in error"
	}
	var answers []string
	for _, q := range r.program.reads(condition) {
		answer := r.describe(q)
		if state := r.state(q); answer == "" && state.status != submitted && !q.Hidden {
			answer = "not asked"
		} else if answer == "" {
			answer = "blank"
		}
		answers = append(answers, q.Label+": "+answer)
	}
	if len(answers) == 0 {
		return why
	}
	return why + " (" + strings.Join(answers, "; ") + ")"
}

// reads returns the questions that code names, directly or through a named condition.
func (p *Program) reads(c *code) (questions []*question) {
	codes := []*code{c}
	for i := 0; i < len(codes); i++ {
		for _, ref := range codes[i].facts().Refs {
			if v, ok := p.names[ref.Name].(view); ok && !slices.Contains(questions, v.q) {
				questions = append(questions, v.q)
			} else if ref.Name == "condition" && len(ref.Path) > 0 {
				if n := p.labels[ref.Path[0]]; n != nil && n.cond != nil && !slices.Contains(codes, n.cond) {
					codes = append(codes, n.cond)
				}
			}
		}
	}
	return questions
}
