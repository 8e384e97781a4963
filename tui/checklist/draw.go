package checklist

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"canvass/diffview"
	"canvass/session"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// shorten bounds the text that is drawn on every key. A value can be megabytes long.
func shorten(s string) string {
	const limit = 4000
	if len(s) <= limit {
		return s
	}
	return fmt.Sprintf("%s… (%s more)", strings.ToValidUTF8(s[:limit], ""), kit.Size(int64(len(s)-limit)))
}

// paragraph wraps and styles foreign text. No text gives no rows.
func paragraph(style kit.Style, text string, width int) []string {
	if text == "" {
		return nil
	}
	return kit.Indent("", style, kit.Wrap(shorten(text), width))
}

// block draws foreign text under a heading, or nothing.
func block(t *kit.Theme, heading string, style kit.Style, text string, width int) []string {
	if text == "" {
		return nil
	}
	return append(paragraph(t.Muted, heading, width), kit.Indent("  ", "", paragraph(style, text, width-2))...)
}

// banner draws a remark in the header.
func banner(style kit.Style, text string, width int) []string {
	return kit.Indent(" ", "", paragraph(style, text, width-2))
}

// facts joins those of its arguments that are not empty.
func facts(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " · ")
}

func when(ok bool, text string) string {
	if !ok {
		return ""
	}
	return text
}

// sentence gives an error's text a capital.
func sentence(s string) string {
	r, size := utf8.DecodeRuneInString(s)
	return when(size > 0, string(unicode.ToUpper(r))+s[size:])
}

func progress(t *kit.Theme, done, total, width int, more ...string) string {
	text := facts(append([]string{fmt.Sprintf("%d of %d", done, total)}, more...)...)
	return " " + t.Bar(done, total, min(max(width-kit.Width(text)-3, 6), 20)) + " " + text
}

func byWhom(actor string, at time.Time) string {
	return facts(actor, when(!at.IsZero(), at.Local().Format("2 Jan 2006 15:04")))
}

// MarkWords returns two foreign texts, safe and with the words that differ styled.
func MarkWords(t *kit.Theme, before, after string) (old, changed string) {
	before, after = kit.Clean(shorten(before)), kit.Clean(shorten(after))
	var a, b strings.Builder
	atA, atB := 0, 0
	for _, c := range diffview.Words(before, after) {
		a.WriteString(before[atA:c.Old.Start] + t.RemovedWord.Render(before[c.Old.Start:c.Old.End]))
		b.WriteString(after[atB:c.New.Start] + t.AddedWord.Render(after[c.New.Start:c.New.End]))
		atA, atB = c.Old.End, c.New.End
	}
	return a.String() + before[atA:], b.String() + after[atB:]
}

func sideBySide(t *kit.Theme, left, right []string, column int) []string {
	rows := make([]string, max(len(left), len(right)))
	left, right = append(left, make([]string, len(rows))...), append(right, make([]string, len(rows))...)
	for i := range rows {
		rows[i] = kit.Fit(left[i], column) + t.Faint.Render(" │ ") + right[i]
	}
	return rows
}

// patchRows draws a fix as the lines that it removes and adds.
func patchRows(t *kit.Theme, before, after string, width int) []string {
	const maxRows = 8
	old, changed := strings.Split(shorten(before), "\n"), strings.Split(shorten(after), "\n")
	for len(old) > 0 && len(changed) > 0 && old[0] == changed[0] {
		old, changed = old[1:], changed[1:]
	}
	for len(old) > 0 && len(changed) > 0 && old[len(old)-1] == changed[len(changed)-1] {
		old, changed = old[:len(old)-1], changed[:len(changed)-1]
	}
	flush := func(lines []string) string {
		var kept []string
		for _, line := range lines {
			if line = strings.TrimSpace(line); line != "" {
				kept = append(kept, line)
			}
		}
		return strings.Join(kept, "\n")
	}
	before, after = flush(old), flush(changed)
	if before != "" && after != "" {
		before, after = MarkWords(t, before, after)
	} else {
		before, after = kit.Clean(before), kit.Clean(after)
	}
	side := func(sign string, style kit.Style, text string) []string {
		if text == "" {
			return nil
		}
		var rows []string
		for _, line := range kit.WrapStyled(text, math.MaxInt32) { // splits at line feeds, keeping styles
			wrapped := kit.WrapStyled(line, width-2)
			rows = slices.Concat(rows, []string{style.Render(sign) + " " + wrapped[0]}, kit.Indent("  ", "", wrapped[1:]))
		}
		if len(rows) > maxRows {
			rows = append(rows[:maxRows-1], t.Muted.Render(fmt.Sprintf("  and %d more lines", len(rows)-maxRows+1)))
		}
		return rows
	}
	return append(side("−", t.Bad, before), side("+", t.Good, after)...)
}

func historyDialog(title string, history []session.Entry) pane.Intent {
	if len(history) == 0 {
		return pane.Notice{Text: "Nobody has decided on it or left a note yet."}
	}
	return pane.Open{Dialog: &dialog.Text{Heading: "History of " + kit.Line(title), Body: func(t *kit.Theme, width int) []string {
		var rows []string
		for _, e := range history {
			at, _ := time.Parse(time.RFC3339, e.Time) // other writers may put anything there
			rows = append(rows, block(t, byWhom(e.Actor, at), "", e.What, width)...)
		}
		return rows
	}}}
}

func fileDialog(path string) pane.Intent {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	d := dialog.Message("Session file", path+"\n\nDecide on it in a browser with canvass console --session FILE, "+
		"or hand it to an agent with canvass mcp --session FILE. Their decisions show here at once.",
		pane.Action{Keys: pane.Keys("y", "enter"), Hint: "copy the path", Help: "Copy the path", Run: pane.Send(pane.Copy{Text: path, What: "The path"})})
	d.Wide = true
	return pane.Open{Dialog: d}
}
