package interview

// The platform's documentation leaves the rules in this file unsaid. Each is the
// likeliest reading, and docs/engine.md lists them with those that are the shape
// of the flow itself.

import (
	"math"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/python"
)

const (
	// finalTextEnd is how a text with final="1" ends an interview.
	finalTextEnd = survey.Terminated
	// noCellEnd is how an interview ends that fits no cell of a quota table.
	noCellEnd = survey.Terminated
	// secondsPerPage is the pace of a respondent, for timeSpent().
	secondsPerPage = 30
	// blankText is the .val of a text question that was not answered.
	blankText = ""
)

// standardVariables are the URL variables that every survey has.
func standardVariables() []string {
	return []string{"list", "source", "record", "uuid", "decLang", "userAgent", "ipAddress", "url", "session"}
}

// isPreimported reports whether code may use a module without importing it.
func isPreimported(name string) bool {
	return name == "random" || name == "re" || name == "math" || name == "time" || name == "datetime"
}

// moves reports whether a child takes part in its block's shuffle and count:
// a block only when it asks to, a question or text unless it is anchored.
func moves(n *node) bool {
	switch source := n.Node.(type) {
	case *survey.Block:
		return source.Moves
	case *survey.Question:
		return !source.Anchored && !source.Hidden
	case *survey.Display:
		return source.Origin.Element.Get("randomize") != "0"
	}
	return false
}

// required reports whether a spot must be answered. A cell's own setting comes
// first, and a row or column with a text box is optional unless it has one.
func (p *Prompt) required(s spot) bool {
	for _, c := range [...]*cell{s.row, s.col} {
		if c != nil && (c.Required != survey.Unsaid || c.Open) {
			return c.Required == survey.Yes
		}
	}
	return p.Question.Required == survey.Yes
}

// tickBounds returns how many of a group must and may be ticked. The minimum
// holds however few options a mask leaves, so it can be a dead end.
func (p *Prompt) tickBounds(g group) (fewest, most int) {
	limits := p.limitsAt(spot{row: g.head})
	return valueOr(limits.AtLeast, 0), valueOr(limits.AtMost, math.MaxInt)
}

// rankBounds returns how many of a group must and may be ranked. Without a
// minimum, a required ranking takes every rank that there is an item for.
func (p *Prompt) rankBounds(g group) (fewest, most int) {
	limits, possible := p.limitsAt(spot{row: g.head}), 0
	for i := range g.size() {
		if c := g.spot(i).on(g.axis); c == nil || !c.Open {
			possible++
		}
	}
	if p.Question.Limits.Unique {
		possible = min(possible, len(p.cells[survey.Choices]))
	}
	most = valueOr(limits.AtMost, math.MaxInt)
	if limits.AtLeast == nil && p.Question.Required != survey.Yes {
		return 0, most
	}
	return min(valueOr(limits.AtLeast, possible), possible, most), most
}

// numberBounds returns the inclusive range of an entry. A whole number is not
// negative unless its range says so.
func numberBounds(kind survey.Type, limits survey.Limits) (low, high float64) {
	low = math.Inf(-1)
	if kind == survey.Number {
		low = 0
	}
	return valueOr(limits.Min, low), valueOr(limits.Max, math.Inf(1))
}

// integerValue gives .ival: .val as an integer, and 0 when it is blank or no number.
func integerValue(value python.Value) python.Value {
	if text, ok := value.(string); ok {
		value, _ = strconv.ParseFloat(strings.TrimSpace(text), 64)
	}
	if n, ok := python.AsInt(value); ok {
		return n
	}
	if f, _ := python.AsFloat(value); math.Abs(f) < 1<<62 {
		return int(f)
	}
	return 0
}

// inRanges gives .check(): whether a number meets any of a list such as
// "1,3-5,>=10". Bounds are inclusive. valid is false for a list of another form.
func inRanges(ranges string, number float64) (met, valid bool) {
	for part := range strings.SplitSeq(strings.ReplaceAll(ranges, " ", ""), ",") {
		operand := strings.TrimLeft(part, "<>=!")
		operator := part[:len(part)-len(operand)]
		first, last := operand, operand
		if dash := strings.IndexByte(operand[min(1, len(operand)):], '-') + 1; dash > 0 && operator == "" {
			first, last = operand[:dash], operand[dash+1:]
		}
		low, err := strconv.ParseFloat(first, 64)
		high, err2 := strconv.ParseFloat(last, 64)
		if last == "" && err == nil {
			high, err2 = math.Inf(1), nil
		}
		if err != nil || err2 != nil {
			return false, false
		}
		switch {
		case number < low:
			met = met || strings.ContainsAny(operator, "<!")
		case number > high:
			met = met || strings.ContainsAny(operator, ">!")
		default:
			met = met || operator == "" || strings.HasSuffix(operator, "=") && operator != "!="
		}
	}
	return met, true
}

// counterpart gives Q[cell]: the cell of q with the other's label, or failing
// that the one made from the same element of a shared list.
func (q *question) counterpart(other *cell) *cell {
	if c := q.byLabel[other.axis][other.Label]; c != nil {
		return c
	}
	for _, cells := range q.cells {
		for _, c := range cells {
			if c.Label == other.Label || c.Shared && c.Origin.Element == other.Origin.Element {
				return c
			}
		}
	}
	return nil
}

func valueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
