package textfile

import (
	"strings"
	"unicode/utf8"
)

// Printable returns s with every character that could drive or mislead a
// terminal shown as a symbol. Line feeds and tabs stay.
func Printable(s string) string { return strings.Map(Symbol, s) }

// Symbol returns the character to show for r: itself, unless it is a control
// character other than a line feed or tab, or changes the direction of text.
func Symbol(r rune) rune {
	const controlPictures = 0x2400
	switch {
	case r == '\n', r == '\t':
		return r
	case r < ' ':
		return controlPictures + r
	case r == 0x7f:
		return '␡'
	case r >= 0x80 && r < 0xa0, r >= 0x2028 && r <= 0x202e, r >= 0x2066 && r <= 0x2069:
		return utf8.RuneError
	}
	return r
}
