package termtest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Type sends text as if it were typed.
func (t *Terminal) Type(text string) {
	t.tb.Helper()
	if _, err := t.pty.WriteString(text); err != nil {
		t.tb.Fatalf("type %q: %v\n%s", text, err, t.Screen())
	}
}

// Paste sends text as a bracketed paste.
func (t *Terminal) Paste(text string) {
	t.tb.Helper()
	t.Type(ansi.BracketedPasteStart + text + ansi.BracketedPasteEnd)
}

// Press sends keys by name: "F", "enter", "ctrl+s", "shift+down".
func (t *Terminal) Press(keys ...string) {
	t.tb.Helper()
	for _, key := range keys {
		sequence := keySequence(key)
		if sequence == "" {
			t.tb.Fatalf("no key is called %q", key)
		}
		t.Type(sequence)
	}
}

func keySequence(key string) string {
	if utf8.RuneCountInString(key) == 1 {
		return key
	}
	if letter, ok := strings.CutPrefix(key, "ctrl+"); ok && len(letter) == 1 {
		return string(rune(letter[0] & 0x1f))
	}
	finals := map[string]string{"up": "A", "down": "B", "right": "C", "left": "D", "home": "H", "end": "F"}
	for prefix, modifier := range map[string]string{"": "", "shift+": "1;2", "ctrl+": "1;5"} {
		if name, ok := strings.CutPrefix(key, prefix); ok && finals[name] != "" {
			return "\x1b[" + modifier + finals[name]
		}
	}
	return map[string]string{
		"enter": "\r", "tab": "\t", "shift+tab": "\x1b[Z", "space": " ", "backspace": "\x7f", "alt+enter": "\x1b\r",
		"delete": "\x1b[3~", "pgup": "\x1b[5~", "pgdown": "\x1b[6~",
		"esc": "\x1b[27u", // a bare ESC would join the next key and read as Alt
	}[key]
}

// Find waits for text, and returns the 0-based cell at which it starts.
func (t *Terminal) Find(text string) (x, y int) {
	t.tb.Helper()
	t.WaitUntil(fmt.Sprintf("%q", text), func(screen string) bool {
		before, _, found := strings.Cut(screen, text)
		x, y = ansi.StringWidth(before[strings.LastIndexByte(before, '\n')+1:]), strings.Count(before, "\n")
		return found
	})
	return x, y
}

// Click clicks on the first cell of text.
func (t *Terminal) Click(text string) {
	t.tb.Helper()
	x, y := t.Find(text)
	t.Type(ansi.MouseSgr(0, x, y, false) + ansi.MouseSgr(0, x, y, true))
}

// WheelDown turns the wheel one notch with the pointer on text.
func (t *Terminal) WheelDown(text string) {
	t.tb.Helper()
	const wheelDown = 65
	x, y := t.Find(text)
	t.Type(ansi.MouseSgr(wheelDown, x, y, false))
}
