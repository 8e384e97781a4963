package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"canvass/survey/questionnaire/document"
)

// mark is what matters of a character's format.
type mark uint8

const (
	bold mark = 1 << iota
	italic
	tinted // in any colour
	aside  // in a colour that this document keeps for instructions
)

// styled is text with a mark for each of its bytes.
type styled struct {
	text  string
	marks []mark
}

func (h *houseStyle) styled(p *document.Paragraph) styled {
	var text []byte
	var marks []mark
	for _, run := range p.Runs {
		text = appendClean(text, run.Text)
		for m := h.mark(run.Format); len(marks) < len(text); {
			marks = append(marks, m)
		}
	}
	return styled{string(text), marks}.withoutTags()
}

// appendClean leaves out invisible characters and makes all spaces alike.
func appendClean(to []byte, text string) []byte {
	for _, r := range text {
		switch {
		case r == '\t' || r == '\n' || r >= ' ' && r < 0x7F:
		case unicode.IsSpace(r):
			r = ' '
		case unicode.IsControl(r) || r == 0x200B || r == 0xFEFF || r == 0xAD || r == 0x2060:
			continue
		}
		to = utf8.AppendRune(to, r)
	}
	return to
}

// withoutTags removes the HTML that some authors type for emphasis.
func (s styled) withoutTags() styled {
	if !strings.Contains(s.text, "<") {
		return s
	}
	var text []byte
	var marks []mark
	for i := 0; i < len(s.text); i++ {
		c := s.text[i]
		if c == '<' {
			tag, _, closed := strings.Cut(s.text[i+1:min(i+10, len(s.text))], ">")
			switch name := strings.ToLower(strings.Trim(tag, "/ ")); {
			case !closed:
			case name == "br":
				i, c = i+len(tag)+1, '\n'
			case name == "b" || name == "i" || name == "u" || name == "em" || name == "strong" || name == "sup" || name == "p":
				i += len(tag) + 1
				continue
			}
		}
		text, marks = append(text, c), append(marks, s.marks[i])
	}
	return styled{string(text), marks}
}

func unstyled(text string) styled { return styled{text, make([]mark, len(text))} }

func (s styled) slice(from, to int) styled { return styled{s.text[from:to], s.marks[from:to]} }

func (s styled) from(i int) styled { return s.slice(i, len(s.text)) }

func (s styled) trim() styled {
	s = s.slice(0, len(strings.TrimRight(s.text, " \t\n")))
	return s.from(len(s.text) - len(strings.TrimLeft(s.text, " \t\n")))
}

// all reports whether s has letters and they all have the mark.
func (s styled) all(m mark) bool {
	letters := false
	for i, r := range s.text {
		if unicode.IsLetter(r) {
			if letters = true; s.marks[i]&m == 0 {
				return false
			}
		}
	}
	return letters
}

// isUnmarked reports whether s has none of the outward signs of an instruction:
// a format, capitals, brackets, a key or a number.
func (s styled) isUnmarked() bool {
	return !s.all(tinted) && !s.all(italic) && !mostlyShouts(s.text) && !strings.ContainsAny(s.text, "[<{(:"+digits)
}
