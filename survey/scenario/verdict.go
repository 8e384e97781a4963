package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"canvass/survey"
)

func (j *judge) drop(c Check) {
	at := slices.IndexFunc(j.open, func(o Check) bool { return o.String() == c.String() })
	j.open = slices.Delete(j.open, at, at+1)
}

func (j *judge) pass(c Check) {
	j.drop(c)
	j.Judge(c.axis(), true, c.String())
}

func (j *judge) fail(c Check, actual string) *Result {
	j.Judge(c.axis(), false, actual)
	result := &Result{Outcome: Failed, Expected: c.String(), Actual: actual, PageKey: j.key}
	if c.Test == Accepts {
		result.Expected = fmt.Sprintf("%s accepts %s", c.Question, quoteAnswer(j.question(c.Question).Answer))
	}
	result.Reason = fmt.Sprintf("Expected: %s. Actual: %s.", result.Expected, strings.TrimSuffix(actual, "."))
	if e := j.question(c.Question); e == nil || !e.seen {
		result.PageKey = j.pageAfter(c)
	} else if c.Test == Refuses {
		result.PageKey = j.from
	}
	if e := j.subject(c); e != nil {
		result.Label, result.Line = e.item.Label, e.item.Line
	}
	return result
}

// subject returns the question to look at for a check: its own, or else the one before its point.
func (j *judge) subject(c Check) *expected {
	e := j.question(c.Question)
	if e != nil && e.seen {
		return e
	}
	if engine, ok := j.Session.(engineSession); ok && e != nil {
		if item := engine.locate(j.reader, e); item != nil {
			return &expected{item: *item}
		}
	}
	return j.question(c.After)
}

// lost gives up on a walk that cannot go on. A question that it had gone past
// without being asked is a failure all the same.
func (j *judge) lost(why string) *Result {
	for _, c := range j.open {
		if c.Test == Shown && j.arrived(c) && j.pageAfter(c) != j.key && !j.question(c.Question).seen {
			return j.fail(c, j.missed(c))
		}
	}
	result := &Result{Outcome: Unreachable, Expected: j.open[0].String(), Actual: why}
	if e := cmp.Or(j.unmet(j.open[0]), j.question(j.open[0].Question)); e != nil && !e.seen {
		result.Actual = fmt.Sprintf("%s was never asked, and %s", e.Question, why)
	}
	result.Reason = "Could not get there: " + strings.TrimSuffix(result.Actual, ".") + "." + j.detour
	if items := questionsOf(j.page); items != nil {
		result.Label, result.Line = items[0].Label, items[0].Line
	}
	return result
}

func (j *judge) baffle(err error) *Result {
	j.baffled = true
	result := broke(err)
	return &result
}

func (c Check) axis() Axis {
	switch c.Test {
	case Offers:
		return OptionsAxis
	case Pipes:
		return WordingAxis
	case Refuses, Accepts:
		return ValidationAxis
	default:
		return RoutingAxis
	}
}

// String says what the check expects.
func (c Check) String() string {
	switch c.Test {
	case Shown:
		return c.Question + " is asked"
	case Hidden:
		return c.Question + " is not asked"
	case Offers:
		if c.Options == nil {
			return c.Question + " does not show " + quoteAll(c.Withheld)
		}
		text := c.Question + " shows " + quoteAll(c.Options)
		if c.Withheld != nil {
			text += " and not " + quoteAll(c.Withheld)
		}
		return text
	case Pipes:
		return fmt.Sprintf("%s says “%s”", c.Question, c.Text)
	case Refuses:
		return c.Question + " refuses " + quoteAnswer(c.Answer)
	case Accepts:
		return c.Question + " accepts its answer"
	case Continues:
		return "the respondent goes on"
	default:
		return describe(survey.Page{End: c.End})
	}
}

func quoteAnswer(answer string) string {
	if answer == "" {
		return "no answer"
	}
	return "“" + answer + "”"
}

func quoteAll(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return "“" + strings.Join(texts, "”, “") + "”"
}
