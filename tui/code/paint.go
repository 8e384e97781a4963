package code

import (
	"slices"
	"strings"
	"unicode/utf8"

	"canvass/diffview"
	"canvass/diffview/draw"
	"canvass/survey/textfile"
	"canvass/tui/kit"
)

// overlay is what is laid over a byte's XML colour. Later ones win.
type overlay uint8

const (
	bare overlay = iota
	changedWord
	searchMatch
	selected
	overlays
)

// lineKind is the part that a line plays in the diff.
type lineKind int

const (
	unchanged lineKind = iota
	removed
	added
	lineKinds
)

// painter turns a row's bytes into styled text. It keeps its buffers between rows.
type painter struct {
	theme    kit.Theme
	styles   [lineKinds][overlays][draw.Tokens]kit.Style
	tokens   []draw.Token
	overlays []overlay
}

func (b *painter) setTheme(t *kit.Theme) {
	b.theme = *t
	syntax := [draw.Tokens]kit.Style{draw.Tag: t.Tag, draw.Attribute: t.Attribute, draw.Value: t.Value, draw.Comment: t.Muted, draw.Code: t.Code}
	lines := [lineKinds]kit.Style{removed: t.Removed, added: t.Added}
	words := [lineKinds]kit.Style{removed: t.RemovedWord, added: t.AddedWord}
	for kind := range lineKinds {
		for token, colour := range syntax {
			if t.Depth < kit.Colours256 && kind != unchanged {
				colour = "" // the line's own colour is then its text's
			}
			styles := &b.styles[kind]
			styles[bare][token], styles[changedWord][token] = colour.With(lines[kind]), words[kind]
			styles[searchMatch][token], styles[selected][token] = t.Match, t.Selection
		}
	}
}

// mark lays an overlay on the bytes of r, for a row that starts at offset.
func (b *painter) mark(r diffview.Range, offset int, o overlay) {
	for i := max(r.Start-offset, 0); i < min(r.End-offset, len(b.overlays)); i++ {
		b.overlays[i] = o
	}
}

// paint draws text in exactly width cells.
func (b *painter) paint(text string, kind lineKind, width int) string {
	var out, run strings.Builder
	styles := &b.styles[kind]
	style := styles[bare][draw.Plain]
	flush := func(next kit.Style) {
		if next != style {
			out.WriteString(style.Render(run.String()))
			style = next
			run.Reset()
		}
	}
	for i := 0; i < len(text); {
		size, cells := draw.Next(text[i:])
		flush(styles[b.overlays[i]][b.tokens[i]])
		run.WriteString(glyph(text[i : i+size]))
		i, width = i+size, width-cells
	}
	flush(styles[bare][draw.Plain])
	run.WriteString(strings.Repeat(" ", max(width, 0)))
	return out.String() + style.Render(run.String())
}

// glyph is what stands for a character on the screen.
func glyph(char string) string {
	switch c := char[0]; {
	case c == '\t':
		return strings.Repeat(" ", draw.TabCells)
	case len(char) == 1 && c >= ' ' && c < utf8.RuneSelf-1:
		return char
	}
	if char = textfile.Printable(char); kit.Width(char) == 0 {
		return "◌"
	}
	return char
}

// text draws one row of an entry's line on one side.
func (p *Pane) text(e draw.Entry, side draw.Side, part diffview.Range, width int) string {
	b, source := &p.painter, p.layout.Text(side)
	line := source.Content(side.Line(e))
	row, skipped := line[part.Start:part.End], 0
	if !p.viewport.wrap {
		skipped = draw.Fit(row, p.viewport.left)
		row = row[skipped:]
	}
	row = row[:draw.Fit(row, width)]
	start := source.LineStart(side.Line(e)) + part.Start + skipped

	b.overlays = append(b.overlays[:0], make([]overlay, len(row))...)
	if p.isXML {
		b.tokens = p.colours[side].Append(b.tokens[:0], start, start+len(row))
	} else {
		b.tokens = append(b.tokens[:0], make([]draw.Token, len(row))...)
	}
	changes := p.layout.Changes(e, side)
	if !wholeLineChanged(changes, side, source.LineStart(side.Line(e)), line) {
		for _, c := range draw.Touching(changes, side, start, start+len(row)) {
			b.mark(side.Of(c), start, changedWord)
		}
	}
	if side == draw.New {
		if s := &p.search; s.shown {
			from := max(start-len(s.query), 0)
			s.matches(source.Slice(from, start+len(row)+len(s.query)), func(at int) {
				b.mark(diffview.Range{Start: from + at, End: from + at + len(s.query)}, start, searchMatch)
			})
		}
		b.mark(p.selection(), start, selected)
	}
	return b.paint(row, kindOf(e, side), width)
}

// wholeLineChanged reports whether marking words would say no more than the line's sign.
func wholeLineChanged(changes []diffview.Change, side draw.Side, start int, line string) bool {
	first, end := start+len(indentOf(line))+1, start+len(line)-1
	return slices.ContainsFunc(changes, func(c diffview.Change) bool { return side.Of(c).Start <= first && side.Of(c).End >= end })
}

func kindOf(e draw.Entry, side draw.Side) lineKind {
	switch {
	case e.Hunk == draw.None:
		return unchanged
	case side == draw.Old:
		return removed
	}
	return added
}
