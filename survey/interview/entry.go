package interview

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/python"
)

// usualSpan is how far above its least a made number goes when nothing limits it.
const usualSpan = 100

func parseNumber(text string) float64 {
	number, _ := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return number
}

// entry makes what is typed into one box.
func (m *maker) entry(limits survey.Limits) string {
	for _, name := range limits.Formats {
		if format, ok := formatOf(name); ok && format.accepts("1") {
			return m.digits(limits)
		} else if ok {
			return format.example
		}
	}
	switch {
	case m.Question.Type != survey.OpenText && limits.MinLength != nil:
		return m.digits(limits)
	case m.Question.Type != survey.OpenText || limits.Min != nil || limits.Max != nil:
		return numberText(m.number(limits))
	case m.Attempt > 0:
		return fitted(m.guessText(), "x", limits)
	}
	return fitted("Answer "+strconv.Itoa(m.made+1), " and more", limits)
}

// fitted pads or cuts text to the lengths allowed.
func fitted(text, padding string, limits survey.Limits) string {
	if short := min(valueOr(limits.MinLength, 0), 1<<16) - len(text); short > 0 {
		text += strings.Repeat(padding, short/len(padding)+1)[:short-1] + padding[len(padding)-1:]
	}
	if most := valueOr(limits.MaxLength, len(text)); most < len(text) {
		text = strings.ReplaceAll(text[len(text)-max(most, 0):], " ", "x")
	}
	return text
}

func (m *maker) digits(limits survey.Limits) string {
	if limits.Min == nil {
		limits.Min = new(1.0)
	}
	return fitted(numberText(math.Floor(m.number(limits))), "1", limits)
}

func (m *maker) number(limits survey.Limits) float64 {
	low, high := numberBounds(m.Question.Type, limits)
	least := max(low, min(high, 0))
	if m.Question.Type == survey.Number || math.Ceil(least) <= high {
		least = math.Ceil(least)
	}
	if m.random == nil {
		if limits.Unique {
			return min(high, least+float64(m.made))
		}
		return least
	}
	if m.Attempt > 0 {
		if guess := m.guessNumber(least, high); guess >= low && guess <= high {
			return guess
		}
	}
	if !math.IsInf(low, -1) {
		least = min(least, math.Ceil(low))
	}
	if math.IsInf(high, 1) {
		high = least + usualSpan
	}
	return min(high, least+math.Floor(m.random.Float64()*(high-least+1)))
}

// guessNumber tries, by turns, the shapes of answer that validate code asks for.
func (m *maker) guessNumber(least, high float64) float64 {
	step, hints := float64(m.made), m.hints().Numbers
	switch m.Attempt % 8 {
	case 1:
		return least + float64(m.Attempt/8)
	case 2:
		return least + 1 + step // rising
	case 3:
		return min(high, least+usualSpan) - step // falling
	case 4:
		if m.made > 0 { // a total, all in the first box
			return least
		}
	case 5, 6: // next to an earlier answer
		hints = nil
		for _, earlier := range m.Respondent.asked[max(0, len(m.Respondent.asked)-3):] {
			for _, mark := range earlier.answer {
				hints = append(hints, parseNumber(mark.Text))
			}
		}
	}
	if len(hints) == 0 || m.Attempt%8 == 0 {
		return math.NaN()
	}
	return math.Round(hints[m.random.IntN(len(hints))]) + float64(m.random.IntN(3)-1)
}

func (m *maker) guessText() string {
	pick := func(texts ...string) string { return texts[m.random.IntN(len(texts))] }
	switch m.Attempt % 4 {
	case 1:
		return strconv.Itoa(1e15 + m.random.IntN(9e15))[:1+(m.Attempt/4+3)%12]
	case 2:
		if numbers := m.Respondent.program.digest().numbers; len(numbers) > 0 {
			return numberText(numbers[m.random.IntN(len(numbers))])
		}
	case 3:
		return strings.TrimSpace(strings.Repeat("A longer answer in words. ", 1+m.Attempt/2)) + string(rune('a'+m.made%26))
	}
	usual := pick("name@example.com", "2025550123", "Name", "A1B 2C3", "SW1A 1AA", "01/02/2020", "2020-01-02")
	return pick(usual, pick(append(m.hints().Strings, usual)...))
}

// hints returns the literals in the question's validate code.
func (m *maker) hints() (hints python.Facts) {
	for _, validator := range m.node.question.validators {
		facts := validator.body.facts()
		hints.Numbers, hints.Strings = slices.Concat(hints.Numbers, facts.Numbers), slices.Concat(hints.Strings, facts.Strings)
	}
	return hints
}
