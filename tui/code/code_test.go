package code_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"canvass/diffview"
	"canvass/tui/code"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

type editor struct {
	*code.Pane
	doc *diffview.Document
}

func open(base, buffer string, width, height int) editor {
	doc, theme := diffview.New(base, buffer), kit.NewTheme(true, kit.Colours256)
	e := editor{code.New(doc, "survey.xml", "vi"), doc}
	e.SetLayout(pane.Layout{Width: width, Height: height, Theme: &theme, Visible: true, Focused: true})
	return e
}

// press routes keys as the frame does, and draws after each.
func (e editor) press(keys ...string) {
	for _, key := range keys {
		text := utf8.RuneCountInString(key) == 1
		actions := e.Actions()
		switch i := slices.IndexFunc(actions, func(a pane.Action) bool { return a.Available() && slices.Contains(a.Keys, key) }); {
		case i >= 0 && (!text || !e.Typing()):
			actions[i].Run()
		case text:
			e.Update(tea.KeyPressMsg{Code: []rune(key)[0], Text: key})
		}
		e.View()
	}
}

func (e editor) screen() string { return ansi.Strip(strings.Join(e.View(), "\n")) }

func TestEditing(t *testing.T) {
	for _, c := range []struct{ name, base, buffer, keys, want string }{
		{"indent is kept", "", "  a\r\n", "i end enter b", "  a\r\n  b\r\n"},
		{"a line ending goes whole", "", "a\r\nb", "G i home backspace", "ab"},
		{"a mark goes with its letter", "", "xe\u0301", "G i backspace", "x"},
		{"typing replaces a selection", "", "one two", "g i shift+right shift+right shift+right 1", "1 two"},
		{"a line is cut and pasted", "", "a\nb\nc", "g j x p", "a\nc\nb"},
		{"selected text is copied", "", "ab", "g j s l y G p", "aba"},
		{"lines are indented", "", "a\nb\n", "g V j >", "  a\n  b\n"},
		{"a word is deleted", "", "one two", "G i ctrl+w", "one "},
		{"moving ends an undo step", "", "", "i a b left c esc u", "ab"},
		{"redo", "", "", "i a esc u ctrl+r", "a"},
		{"search ignores case", "", "a Éb éb", "g / é enter n i x", "a Éb xéb"},
		{"a removal is discarded", "a\nb\n", "a\n", "d", "a\nb\n"},
		{"discarding goes on to the next hunk", "a\nb\nc\nd\ne\n", "A\nb\nC\nd\nE\n", "] d d", "A\nb\nc\nd\ne\n"},
		{"discarding all is undone at once", "a\nb\nc\n", "A\nb\nC\n", "D u", "A\nb\nC\n"},
	} {
		base := c.base
		if base == "" {
			base = c.buffer
		}
		e := open(base, c.buffer, 60, 12)
		if e.press(strings.Fields(c.keys)...); e.doc.Snapshot().New.String() != c.want {
			t.Errorf("%s: got %q, want %q", c.name, e.doc.Snapshot().New, c.want)
		}
	}
}

func numbered(lines int) string {
	var b strings.Builder
	for i := range lines {
		fmt.Fprintf(&b, "line %d\n", i+1)
	}
	return b.String()
}

func TestAHunkOutOfViewIsShownBeforeItIsDecided(t *testing.T) {
	e := open(numbered(100), "new\n"+numbered(100), 60, 12)
	if e.press("G", "d"); len(e.doc.Snapshot().Hunks) != 1 || !strings.Contains(e.screen(), "1 + new") {
		t.Errorf("the hunk is gone or not shown:\n%s", e.screen())
	}
}

func TestTypingGoesOnWhileOthersEdit(t *testing.T) {
	e := open(numbered(100), numbered(100), 60, 12)
	e.Update(pane.ShowLine{Line: 50})
	e.press("i", "a")
	_, row, _ := e.Cursor()
	if err := e.doc.Apply(diffview.Edit{New: "first\nsecond\n"}); err != nil {
		t.Fatal(err)
	}
	e.View()
	if e.press("b"); !strings.Contains(e.screen(), "52 + abline 50") {
		t.Errorf("got\n%s", e.screen())
	}
	if _, now, _ := e.Cursor(); now != row {
		t.Errorf("the cursor went from row %d to %d", row, now)
	}
}

func TestMarkersFollowTheirLines(t *testing.T) {
	e := open(numbered(5), numbered(5), 60, 12)
	e.SetMarkers(code.Findings, diffview.NewText(numbered(5)), []code.Marker{{Line: 3, Message: "wrong code"}})
	e.SetMarkers(code.Platform, diffview.NewText(numbered(5)), []code.Marker{{Line: 5, Message: "refused"}})
	e.press("i", "enter", "esc", "m")
	for _, want := range []string{"●  4   line 3", "● wrong code", "↑ refused"} {
		if !strings.Contains(e.screen(), want) {
			t.Errorf("no %q in\n%s", want, e.screen())
		}
	}
}

func TestChangesInOneLongLineAreDecidedOneByOne(t *testing.T) {
	base := "<a>" + strings.ReplaceAll(numbered(20_000), "\n", "<Name>q7</Name>")
	e := open(base, strings.NewReplacer("line 5000<", "first<", "line 15000<", "second<").Replace(base), 80, 12)
	for _, want := range [][2]string{{"first", "was line 5000"}, {"second", "was line 15000"}} {
		if screen := e.screen(); !strings.Contains(screen, want[0]) || !strings.Contains(screen, want[1]) {
			t.Errorf("no %q in\n%s", want, screen)
		}
		e.press("]")
	}
	e.press("d", "a")
	if now := e.doc.Snapshot(); len(now.Hunks) > 0 || now.New.String() != strings.Replace(base, "line 15000<", "second<", 1) {
		t.Errorf("the first change was not discarded, or the second not accepted:\n%s", e.screen())
	}
}

func TestAnyKeysLeaveTheCursorInViewAndTheTextWhole(t *testing.T) {
	pieces := []string{"<a b='c'>", "word ", "\n", "\n", "\r\n", "\t", "茶", "e\u0301", "\u200b", "\x1b", "👩‍💻", strings.Repeat("long ", 450)}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30), func(p []string) string { return strings.Join(p, "") })
	keys := strings.Fields("i esc esc a d ] [ A D u ctrl+r x y p s V > < / n N v w m g G j k up down left right home end pgup pgdown " +
		"shift+down shift+left ctrl+left ctrl+right enter backspace delete tab ctrl+k ctrl+u ctrl+w ctrl+e ctrl+y 茶")
	rapid.Check(t, func(t *rapid.T) {
		e := open(text.Draw(t, "base"), text.Draw(t, "buffer"), 40, 10)
		press := func(t *rapid.T) { e.press(rapid.SliceOfN(rapid.SampledFrom(keys), 1, 3).Draw(t, "keys")...) }
		t.Repeat(map[string]func(*rapid.T){
			"press": press, "press again": press, "press more": press,
			"outside edit": func(t *rapid.T) { e.doc.SetBuffer(text.Draw(t, "buffer")) },
			"click": func(t *rapid.T) {
				e.Update(tea.MouseClickMsg{X: rapid.IntRange(0, e.Width-1).Draw(t, "x"), Y: rapid.IntRange(0, e.Height-1).Draw(t, "y")})
			},
			"resize": func(t *rapid.T) {
				l := e.Layout
				l.Width, l.Height, l.Focused = rapid.IntRange(28, 90).Draw(t, "width"), rapid.IntRange(4, 20).Draw(t, "height"), rapid.Bool().Draw(t, "focused")
				e.SetLayout(l)
			},
			"": func(t *rapid.T) {
				for _, row := range e.View() {
					if kit.Width(row) > e.Width || kit.Guard(row) != row {
						t.Fatalf("row %q is too wide or unsafe", row)
					}
				}
				if x, y, shown := e.Cursor(); !shown || x < 0 || x >= e.Width || y >= e.Height {
					t.Fatalf("the cursor is at %d,%d (shown: %v) in\n%s", x, y, shown, e.screen())
				}
				if buffer := e.doc.Snapshot().New.String(); !utf8.ValidString(buffer) {
					t.Fatalf("a character was split: %q", buffer)
				}
			},
		})
	})
}
