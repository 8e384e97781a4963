package kit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"canvass/tui/kit"
)

func TestGuardKeepsOnlyStylesAndText(t *testing.T) {
	for row, want := range map[string]string{
		"\x1b[1;31mé\x1b[m":   "\x1b[1;31mé\x1b[m",
		"\x1b[2Jx\x1b]0;t\a":  "␛[2Jx␛]0;t␇",
		"a\tb\r\nc\x9b\u009b": "a b␍ c��",
	} {
		if got := kit.Guard(row); got != want {
			t.Errorf("Guard(%q) = %q, want %q", row, got, want)
		}
	}
}

func TestWrappedRowsEachCarryTheirStyle(t *testing.T) {
	bold := kit.Style("1")
	got := kit.WrapStyled("a "+bold.Render("bb cc")+" d", 4)
	if want := []string{"a " + bold.Render("bb"), bold.Render("cc") + " d"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzForeignTextFits(f *testing.F) {
	for _, seed := range []string{"plain words", "茶茶茶 e\u0301 👩‍💻", "\x1b[31m\t\r\n\xff", "─│ ● a-b"} {
		f.Add(seed, 5)
	}
	f.Fuzz(func(t *testing.T, text string, width int) {
		width = 2 + (width%40+40)%40
		line := kit.Line(text)
		if kit.Guard(line) != line || strings.Contains(line, "\x1b") {
			t.Fatalf("%q is not safe", line)
		}
		if got, want := kit.Width(line), ansi.StringWidth(line); got != want {
			t.Fatalf("%q measures %d, want %d", line, got, want)
		}
		if clipped := kit.Clip(line, width); kit.Width(clipped) > width {
			t.Fatalf("%q is wider than %d", clipped, width)
		}
	})
}

func TestListKeepsTheCursorInViewAndScrollsThroughATallItem(t *testing.T) {
	var l kit.List
	l.SetLen(4)
	view := func() string {
		return strings.Join(l.View(3, func(i int, _ bool) (rows []string) {
			for row := range []int{1, 1, 4, 1}[i] {
				rows = append(rows, fmt.Sprint(i, ".", row))
			}
			return rows
		}), " ")
	}
	for _, want := range []string{"0.0 1.0 2.0", "0.0 1.0 2.0", "2.0 2.1 2.2", "2.1 2.2 2.3", "2.2 2.3 3.0"} {
		if got := view(); got != want {
			t.Errorf("at item %d: got %s, want %s", l.Index(), got, want)
		}
		l.Move(1)
	}
}
