package files

import (
	"fmt"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"canvass/survey/sheet"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

const (
	widestColumn = 28
	// measuredRows is how many rows decide the columns' widths.
	measuredRows = 200
)

// table is a dialog that shows a workbook, one sheet at a time.
type table struct {
	pane.Base
	name   string
	sheets []sheet.Sheet

	sheet  int
	widths []int
	rows   kit.List
	column int // of the cursor
	first  int // the first column in view
}

func newTable(name string, sheets []sheet.Sheet) *table {
	if len(sheets) == 0 {
		sheets = []sheet.Sheet{{}}
	}
	t := &table{name: name, sheets: sheets}
	t.turn(0)
	return t
}

// turn goes n sheets on.
func (t *table) turn(n int) {
	t.sheet = (t.sheet + n + len(t.sheets)) % len(t.sheets)
	t.widths, t.rows, t.column, t.first = nil, kit.List{}, 0, 0
	for r, row := range t.sheets[t.sheet].Rows {
		for len(t.widths) < len(row) {
			t.widths = append(t.widths, 3)
		}
		for c := 0; r < measuredRows && c < len(row); c++ {
			t.widths[c] = min(max(t.widths[c], kit.Width(kit.Line(row[c]))), widestColumn)
		}
	}
	t.rows.SetLen(len(t.sheets[t.sheet].Rows))
}

func (t *table) Title() string {
	if len(t.sheets) == 1 {
		return t.name
	}
	return fmt.Sprintf("%s · %s (sheet %d of %d)", t.name, t.sheets[t.sheet].Name, t.sheet+1, len(t.sheets))
}

// Size suits the longest sheet, so that the box stays still between sheets.
func (t *table) Size(maxWidth, maxHeight int) (width, height int) {
	for _, s := range t.sheets {
		height = max(height, len(s.Rows))
	}
	return maxWidth, min(height+2, maxHeight)
}

func (t *table) Actions() []pane.Action {
	across := func(n int) func() pane.Intent {
		return pane.Do(func() { t.column = max(min(t.column+n, len(t.widths)-1), 0) })
	}
	return append(pane.Motions(&t.rows),
		pane.Action{Keys: pane.Keys("right", "l"), Hint: "next column", Run: across(1)},
		pane.Action{Keys: pane.Keys("left", "h"), Run: across(-1)},
		pane.Action{Keys: pane.Keys("tab", "]"), Hint: "next sheet", Off: len(t.sheets) == 1, Run: pane.Do(func() { t.turn(1) })},
		pane.Action{Keys: pane.Keys("shift+tab", "["), Run: pane.Do(func() { t.turn(-1) })},
		pane.Action{Keys: pane.Keys("q"), Run: pane.Send(pane.Close{Dialog: t})},
	)
}

func (t *table) Update(msg tea.Msg) pane.Intent {
	t.rows.Mouse(msg, 2)
	return nil
}

func (t *table) cell(row, column int) string {
	if cells := t.sheets[t.sheet].Rows[row]; column < len(cells) {
		return kit.Line(cells[column])
	}
	return ""
}

// View draws the cursor's cell in full, the columns' letters, and the rows.
func (t *table) View() []string {
	theme := t.Theme
	if len(t.widths) == 0 {
		return []string{theme.Muted.Render("This sheet is empty.")}
	}
	digits := len(strconv.Itoa(t.rows.Len()))
	t.first = min(t.first, t.column)
	for t.first < t.column && t.span(t.first, t.column) > t.Width-digits-1 {
		t.first++
	}
	line := func(number string, cell func(column int) string) string {
		out := theme.Muted.Render(fmt.Sprintf("%*s", digits, number))
		for c := t.first; c < len(t.widths) && t.span(t.first, c-1) < t.Width; c++ {
			out += theme.Faint.Render(" │ ") + kit.Fit(cell(c), t.widths[c])
		}
		return out
	}
	return append([]string{
		theme.Key.Render(columnName(t.column)+strconv.Itoa(t.rows.Index()+1)) + "  " + t.cell(t.rows.Index(), t.column),
		" " + line("", func(c int) string { return theme.Muted.Render(columnName(c)) }),
	}, t.rows.View(t.Height-2, func(r int, current bool) []string {
		return []string{theme.Row(line(strconv.Itoa(r+1), func(c int) string {
			if current && c == t.column {
				return theme.Selection.Render(kit.Fit(t.cell(r, c), t.widths[c]))
			}
			return t.cell(r, c)
		}), t.Width, current, true)}
	})...)
}

// span measures the columns from first to last, with their rules.
func (t *table) span(first, last int) int {
	cells := 0
	for _, width := range t.widths[first : last+1] {
		cells += width + 3
	}
	return cells
}

func columnName(c int) string {
	if c >= 26 {
		return columnName(c/26-1) + columnName(c%26)
	}
	return string(rune('A' + c))
}
