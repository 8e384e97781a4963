package query

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/wording"
)

// band is the whole numbers that an option such as "25-34" or "Under 18" covers.
type band struct {
	low, high float64
	unit      string // its other words, which must agree for two bands to be compared
}

// The words that bound a band, in English, German, French and Spanish.
const (
	belowWords  = " under less fewer below younger before < unter weniger moins menos menor "
	aboveWords  = " over more above older greater after > über mehr plus más mayor "
	upToWords   = " up ≤ bis jusquà hasta earlier "
	orMoreWords = " + ≥ älter ab least later "
	joinWords   = " or and to than between aged from at oder und als von ou et de à a o y entre "
)

func among(list, word string) bool { return strings.Contains(list, " "+word+" ") }

func readBand(text string) (band, bool) {
	var numbers []float64
	var unit []string
	side, inclusive := 0, true
	words := wording.Words(text)
	for i, w := range words {
		// "Fewer visits were made in 2020" bounds nothing.
		if (among(belowWords, w) || among(aboveWords, w)) && !slices.ContainsFunc(words[max(i-4, 0):min(i+4, len(words))], wording.IsNumber) {
			return band{}, false
		}
		switch n, err := strconv.Atoi(w); {
		case err == nil:
			numbers = append(numbers, float64(n))
		case wording.IsNumber(w):
			return band{}, false
		case among(belowWords, w):
			side, inclusive = -1, len(numbers) == 1 && !slices.ContainsFunc(words[i:], wording.IsNumber) // "17 or under", not "2 to under 5"
		case among(aboveWords, w):
			side, inclusive = 1, len(numbers) > 0
		case among(upToWords, w):
			side = -1
		case among(orMoreWords, w):
			side = 1
		case !among(joinWords, w):
			unit = append(unit, strings.TrimSuffix(w, "s"))
		}
	}
	slices.Sort(unit)
	b := band{unit: strings.Join(slices.Compact(unit), " ")}
	step := 1.0
	if inclusive {
		step = 0
	}
	switch {
	case len(numbers) == 2 && side > 0:
		return b, false // "more than 2, up to 5" and its kin vary too much to read
	case len(numbers) == 2:
		b.low, b.high = numbers[0], numbers[1]-step
	case len(numbers) != 1:
		return b, false
	case side < 0:
		b.low, b.high = math.Inf(-1), numbers[0]-step
	case side > 0:
		b.low, b.high = numbers[0]+step, math.Inf(1)
	default:
		b.low, b.high = numbers[0], numbers[0]
	}
	return b, b.low <= b.high
}

// bands reports the first two neighbouring options that overlap or leave a gap.
func (f *finder) bands(q *survey.Question, cells []*survey.Cell) {
	for i := 1; i < len(cells); i++ {
		first, second := cells[i-1].Text.Plain, cells[i].Text.Plain
		a, isBand := readBand(first)
		b, both := readBand(second)
		if !isBand || !both || a.unit != b.unit && a.unit != "" && b.unit != "" || a.low == a.high && b.low == b.high || a == b {
			continue
		}
		if b.low < a.low {
			a, b = b, a
		}
		switch {
		case b.low <= a.high && b.high > a.high && !math.IsInf(b.low, -1):
			f.raise(q.Label, cells[i].Origin, q.Text.Plain, "%q and %q overlap: %.0f fits both.", first, second, b.low)
			return
		case b.low > a.high+1:
			f.raise(q.Label, cells[i].Origin, q.Text.Plain, "There is a gap between %q and %q: %.0f fits neither.", first, second, a.high+1)
			return
		}
	}
}
