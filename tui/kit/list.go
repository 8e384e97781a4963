package kit

import (
	"slices"

	tea "charm.land/bubbletea/v2"
)

// WheelRows is how far one notch of the mouse wheel scrolls.
const WheelRows = 3

// List is the cursor and scroll position of a list whose items may be several
// rows tall. It holds no items, and draws only those in view. The zero value is
// an empty list.
type List struct {
	index, count int
	top          int   // the first item in view
	skip         int   // rows scrolled past in an item taller than the view
	hidden       int   // rows of the current item below the view, when last drawn
	cutItem, cut int   // the item whose first rows were out of view, and how many
	shown        []int // the item on each row, when last drawn
}

// Index is the current item, or 0 in an empty list.
func (l *List) Index() int { return l.index }

// Len is the number of items.
func (l *List) Len() int { return l.count }

// SetLen sets the number of items, and keeps the cursor on one.
func (l *List) SetLen(n int) {
	l.count = n
	l.Select(l.index)
}

// Select moves the cursor to item i, or the nearest there is.
func (l *List) Select(i int) {
	if i = max(min(i, l.count-1), 0); i != l.index {
		l.index, l.skip, l.hidden = i, 0, 0
	}
}

// Move moves the cursor by n items, after scrolling through a tall one.
func (l *List) Move(n int) {
	switch {
	case n > 0 && l.hidden > 0:
		n = min(n, l.hidden)
		l.skip, l.hidden = l.skip+n, l.hidden-n
	case n < 0 && l.skip > 0:
		l.skip = max(l.skip+n, 0)
	default:
		l.Select(l.index + n)
	}
}

// Page moves the cursor by n screens.
func (l *List) Page(n int) {
	if rows := len(l.shown); l.hidden > 0 || l.skip > 0 {
		l.Move(n * rows)
	} else if rows > 0 {
		l.Move(n * max(l.shown[rows-1]-l.shown[0], 1))
	}
}

// RowOf returns the row of the last View on which item i starts, which is
// negative if it was scrolled partly out of view.
func (l *List) RowOf(i int) (row int, shown bool) {
	row = slices.Index(l.shown, i)
	if i == l.cutItem {
		return row - l.cut, row >= 0
	}
	return row, row >= 0
}

// Mouse handles the wheel and a click, for a list drawn from row top of its
// pane. It reports whether the click was on the item that was already current.
func (l *List) Mouse(msg tea.Msg, top int) (again bool) {
	switch msg := msg.(type) {
	case tea.MouseWheelMsg:
		l.Move(WheelStep(msg) / WheelRows)
	case tea.MouseClickMsg:
		if y := msg.Y - top; y >= 0 && y < len(l.shown) {
			again = l.shown[y] == l.index
			l.Select(l.shown[y])
		}
	}
	return again
}

// WheelStep is the rows by which a wheel event scrolls down.
func WheelStep(msg tea.MouseWheelMsg) int {
	switch msg.Button {
	case tea.MouseWheelUp:
		return -WheelRows
	case tea.MouseWheelDown:
		return WheelRows
	}
	return 0
}

// View returns up to height rows, scrolled so that the current item shows.
func (l *List) View(height int, draw func(i int, current bool) []string) []string {
	l.shown = l.shown[:0]
	if l.count == 0 || height <= 0 {
		return nil
	}
	current := draw(l.index, true)
	l.skip = max(min(l.skip, len(current)-height), 0)
	l.hidden = max(len(current)-l.skip-height, 0)
	first, items, used := l.index, [][]string{current[l.skip:]}, len(current)-l.skip
	growUp := func(limit int) {
		for first > limit && used < height {
			rows := draw(first-1, false)
			if used+len(rows) > height {
				return
			}
			first, items, used = first-1, append([][]string{rows}, items...), used+len(rows)
		}
	}
	growUp(l.top)
	for i := l.index + 1; i < l.count && used < height; i++ {
		rows := draw(i, false)
		items, used = append(items, rows), used+len(rows)
	}
	growUp(0)
	l.top, l.cutItem, l.cut = first, l.index, l.skip
	if first > 0 && used < height { // the end of the item before fills what is left
		rows := draw(first-1, false)
		first, l.cutItem, l.cut = first-1, first-1, len(rows)-(height-used)
		items = append([][]string{rows[l.cut:]}, items...)
	}

	out := make([]string, 0, height)
	for i, rows := range items {
		for _, row := range rows[:min(len(rows), height-len(out))] {
			out, l.shown = append(out, row), append(l.shown, first+i)
		}
	}
	return out
}

// Scroll is the position in rows of text that are read rather than chosen from.
type Scroll struct{ top, height int }

// Move scrolls down by n rows.
func (s *Scroll) Move(n int) { s.top = max(s.top+n, 0) }

// Page scrolls down by n screens.
func (s *Scroll) Page(n int) { s.Move(n * max(s.height-1, 1)) }

// Select puts row i at the top, as far as the text allows.
func (s *Scroll) Select(i int) { s.top = i }

// Window returns the range of count rows that is in view.
func (s *Scroll) Window(count, height int) (first, end int) {
	s.height = max(height, 0)
	s.top = max(min(s.top, count-s.height), 0)
	return s.top, min(s.top+s.height, count)
}

// View returns those of rows that are in view.
func (s *Scroll) View(rows []string, height int) []string {
	first, end := s.Window(len(rows), height)
	return rows[first:end:end]
}
