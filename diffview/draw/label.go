package draw

import (
	"strings"

	"canvass/diffview"
)

// labelReach is how far from a hunk its question's start tag is looked for.
const labelReach = 32 << 10

// Label names the question, or other labelled element, that hunk i is in or
// follows. It reads the text nearby rather than a parse of all of it, which
// would be too slow for every key and fails on half-typed XML.
func (l *Layout) Label(i int) string {
	h := l.Hunks[i]
	text, first, end := l.New, h.NewStart, h.NewEnd
	if h.Added() == 0 {
		text, first, end = l.Old, h.OldStart, h.OldEnd
	}
	at := text.LineStart(first)
	if h.Added() == 0 || h.Removed() == 0 {
		if label := firstLabel(text.Slice(at, min(text.LineStart(end), at+labelReach))); label != "" {
			return label
		}
	} else if changes := l.Changes(Entry{i, None, first}, New); len(changes) > 0 {
		at = changes[0].New.Start
	}
	return LabelAt(text, at)
}

// LabelAt names the labelled element that an offset is in or follows.
func LabelAt(text diffview.Text, offset int) string {
	offset += strings.IndexByte(text.Slice(offset, offset+LongLine), '>') + 1
	for reach := 1 << 10; ; reach = labelReach {
		s := text.Slice(offset-reach, offset)
		for at := len(s); ; {
			if at = strings.LastIndexByte(s[:at], '<'); at < 0 {
				break
			}
			if label := tagLabel(s[at:]); label != "" {
				return label
			}
		}
		if reach == labelReach {
			return ""
		}
	}
}

func firstLabel(s string) string {
	for {
		at := strings.IndexByte(s, '<')
		if at < 0 {
			return ""
		}
		if label := tagLabel(s[at:]); label != "" {
			return label
		}
		s = s[at+1:]
	}
}

// tagLabel returns the label of the start tag that s begins with: Decipher's
// attribute or ConfirmIt's Name. Options have labels too, and are passed over.
func tagLabel(s string) string {
	if rest, ok := strings.CutPrefix(s, "<Name>"); ok {
		name, _, _ := strings.Cut(rest, "<")
		return name
	}
	tag, _, _ := strings.Cut(s[1:], "<")
	end := strings.IndexAny(tag, " \t\r\n>")
	if end < 0 {
		return ""
	}
	switch tag[:end] {
	case "row", "col", "choice", "group", "noanswer", "case", "looprow", "net", "style":
		return ""
	}
	for {
		before, value, _ := strings.Cut(tag, "label=")
		if value == "" {
			return ""
		}
		if before != "" && before[len(before)-1] <= ' ' {
			label, _, _ := strings.Cut(value[1:], value[:1])
			return label
		}
		tag = value
	}
}
