package diffview

import (
	"fmt"
	"strings"
)

// contextLines is how many unchanged lines stand around a change in a unified diff.
const contextLines = 3

// Unified writes the diff in the form that patch(1) reads, or "" when there is none.
func (d Diff) Unified(oldName, newName string) string {
	if len(d.Hunks) == 0 {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "--- %s\n+++ %s\n", oldName, newName)
	for rest := d.Hunks; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].OldStart-rest[n-1].OldEnd <= 2*contextLines {
			n++
		}
		d.writeGroup(&b, rest[:n])
		rest = rest[n:]
	}
	return b.String()
}

func (d Diff) writeGroup(b *strings.Builder, group []Hunk) {
	first, last := group[0], group[len(group)-1]
	before, after := min(contextLines, first.OldStart), min(contextLines, d.Old.lines-last.OldEnd)
	fmt.Fprintf(b, "@@ -%s +%s @@\n",
		unifiedRange(first.OldStart-before, last.OldEnd+after), unifiedRange(first.NewStart-before, last.NewEnd+after))
	at := first.OldStart - before
	for _, h := range group {
		writeLines(b, ' ', d.Old.lineList(at, h.OldStart))
		writeLines(b, '-', d.Old.lineList(h.OldStart, h.OldEnd))
		writeLines(b, '+', d.New.lineList(h.NewStart, h.NewEnd))
		at = h.OldEnd
	}
	writeLines(b, ' ', d.Old.lineList(at, at+after))
}

func unifiedRange(start, end int) string {
	switch end - start {
	case 0:
		return fmt.Sprintf("%d,0", start)
	case 1:
		return fmt.Sprint(start + 1)
	}
	return fmt.Sprintf("%d,%d", start+1, end-start)
}

func writeLines(b *strings.Builder, sign byte, lines []string) {
	for _, line := range lines {
		b.WriteByte(sign)
		b.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			b.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
