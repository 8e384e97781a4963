package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/audit/pair"
	"canvass/survey/decipher/patch"
	"canvass/survey/finding"
	"canvass/survey/wording"
)

// comparison checks one pair of questions.
type comparison struct {
	*auditor
	*pair.Pair
	want, have *survey.Question // the questionnaire's and the program's
}

func (a *auditor) compareQuestions() {
	if a.areStrangers() {
		return
	}
	for _, p := range a.pairing.Pairs {
		c := &comparison{auditor: a, Pair: p, want: p.Spec, have: p.Program}
		switch {
		case p.Spec.Hidden:
			a.unchecked(p.Program.Label, p.Spec.Text.Plain, "how a hidden variable is filled is not compared")
		case p.Program.Hidden:
			f := c.fault(finding.MissingQuestion, "It is programmed as a hidden variable, so nobody is asked it.")
			if len(p.Program.Scripts) > 0 || slices.ContainsFunc(a.uses.Naming(p.Program.Label), isWrite) {
				a.unchecked(f.label, f.quote, "the program fills this question by code and does not ask it")
			} else {
				a.found(f)
			}
		case a.isBroken(p.Program):
			a.unchecked(p.Program.Label, p.Spec.Text.Plain, "not compared, because the program could not be read here")
		case p.Doubt != "":
			a.found(c.fault(finding.TextMismatch, fmt.Sprintf(
				"It stands where %s should, but %s, so nothing else was compared. Reword it, or correct the pairing.", nameOf(p.Spec), p.Doubt)))
		default:
			c.run()
		}
	}
}

func (c *comparison) run() {
	before := len(c.pending)
	c.checkWording()
	c.checkItemName()
	retyped := c.checkType()
	if !retyped || isPicked(c.want.Type) == isPicked(c.have.Type) {
		c.checkLists(retyped)
		c.checkItems()
	}
	if !retyped {
		c.checkRange()
		c.checkPicks()
		c.checkRequired()
	}
	if differences := c.pending[before:]; c.want.Doubt != "" && len(differences) > 0 {
		c.unchecked(c.have.Label, c.want.Text.Plain, fmt.Sprintf(
			"it differs from the program, but may have been misread (%s): compare it by eye", c.want.Doubt))
		c.pending = c.pending[:before]
	}
}

// saysAll reports whether everything that may bear on a topic was understood, so
// that what the questionnaire does not ask for is known not to be wanted.
func (c *comparison) saysAll(topic survey.Topic) bool {
	return !survey.InDoubt(c.want.Instructions, topic) && !survey.InDoubt(c.Questionnaire.Notes, topic)
}

// nameOf is how a message speaks of a questionnaire's question.
func nameOf(spec *survey.Question) string {
	switch {
	case spec.Label == "":
		return quoted(spec.Text.Plain)
	case wording.IsNumber(spec.Label):
		return "question " + spec.Label
	}
	return spec.Label
}

// fault starts a fault of the whole question.
func (c *comparison) fault(code finding.Code, message string) fault {
	e := c.have.Origin.Element
	return fault{code: code, label: c.have.Label, message: message, at: c.have.Origin, cause: e, owner: e, spec: c.want, quote: c.want.Text.Plain}
}

// settingFault is a fault in the question's attributes, with the instruction that it goes against.
func (c *comparison) settingFault(code finding.Code, topic survey.Topic, message string, mend patch.Attrs) fault {
	f := c.fault(code, message)
	f.patch = c.file.Set(f.cause, mend)
	f.at.EndLine = f.at.Line + strings.Count(f.cause.Tag.Of(c.Input.Program.Source), "\n")
	if i := slices.IndexFunc(c.want.Instructions, func(i survey.Instruction) bool { return slices.Contains(i.Topics, topic) }); i >= 0 {
		f.quote, f.where = c.want.Instructions[i].Text, c.want.Instructions[i].Origin
	}
	return f
}

// cellFault starts a fault of one option; either cell may be nil.
func (c *comparison) cellFault(code finding.Code, spec, cell *survey.Cell, message string) fault {
	f := c.fault(code, message)
	if cell != nil {
		f.at, f.cause, f.subject = cell.Origin, cell.Origin.Element, cell.Label
	}
	if spec != nil {
		f.quote, f.where, f.subject = c.quoteOption(spec), spec.Origin, cmp.Or(f.subject, spec.Code)
	}
	return f
}

func (c *comparison) quoteOption(spec *survey.Cell) string {
	quote := spec.Text.Plain
	if !spec.CodeImplied {
		quote = spec.Code + ". " + quote
	}
	for _, instruction := range c.want.Instructions {
		if instruction.Cell == spec {
			quote += " [" + strings.Trim(instruction.Text, "[]()") + "]"
		}
	}
	return quote
}

// leftToCode lists a check as unchecked when the program has code that may make it.
func (c *comparison) leftToCode(f fault) bool {
	if len(c.have.Validators) == 0 && !c.have.BrowserCode {
		return false
	}
	c.unchecked(f.label, f.quote, "the question's own code may enforce this: "+strings.ToLower(f.message[:1])+strings.TrimSuffix(f.message[1:], "."))
	return true
}

// lax reports a check that the program lacks, unless its code may make it.
func (c *comparison) lax(f fault) {
	if !c.leftToCode(f) {
		c.found(f)
	}
}

func isPicked(t survey.Type) bool {
	return t != survey.Number && t != survey.Decimal && t != survey.OpenText
}
