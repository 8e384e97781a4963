package chat

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"canvass/tui/kit"
)

// markdownParser knows no HTML, since a tag in an answer is XML to be read.
var markdownParser = sync.OnceValue(func() parser.Parser {
	inOrder := func(parsers ...any) (values []util.PrioritizedValue) {
		for i, p := range parsers {
			values = append(values, util.Prioritized(p, i))
		}
		return values
	}
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(), parser.NewCodeBlockParser(),
			parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(), parser.NewParagraphParser())...),
		parser.WithInlineParsers(inOrder(parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewEmphasisParser())...),
		parser.WithParagraphTransformers(inOrder(extension.NewTableParagraphTransformer())...),
	)
})

// A markdown draws a text that grows at its end. What comes before its last
// paragraph can no longer change, and is drawn only once.
type markdown struct {
	finished string
	rows     []string
}

func (m *markdown) render(t *kit.Theme, source string, width int) []string {
	if !strings.HasPrefix(source, m.finished) {
		*m = markdown{}
	}
	for {
		rest := source[len(m.finished):]
		end := paragraphEnd(rest)
		piece := []byte(kit.Clean(rest[:end]))
		rows := (&renderer{t, piece}).children(markdownParser().Parse(text.NewReader(piece)), width)
		if len(m.rows) > 0 && len(rows) > 0 {
			rows = append([]string{""}, rows...)
		}
		if end == len(rest) {
			return slices.Concat(m.rows, rows)
		}
		m.finished, m.rows = source[:len(m.finished)+end], append(m.rows, rows...)
	}
}

// paragraphEnd returns where the first unindented line after a blank one
// starts, outside fenced code, or else the text's length.
func paragraphEnd(source string) (offset int) {
	fence, afterBlank := "", false
	for line := range strings.Lines(source) {
		trimmed := strings.TrimSpace(line)
		if afterBlank && fence == "" && trimmed != "" && line[0] != ' ' && line[0] != '\t' {
			break
		}
		switch marks := trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, "`~"))]; {
		case fence != "" && marks == trimmed && strings.HasPrefix(marks, fence):
			fence = ""
		case fence == "" && len(marks) >= 3 && !strings.Contains(trimmed[len(marks):], "`"):
			fence = marks
		}
		offset, afterBlank = offset+len(line), trimmed == ""
	}
	return offset
}

// A renderer draws the tree of a source that is already safe to show.
type renderer struct {
	theme  *kit.Theme
	source []byte
}

func (r *renderer) children(parent ast.Node, width int) (rows []string) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if len(rows) > 0 && parent.Kind() != ast.KindListItem {
			rows = append(rows, "")
		}
		rows = append(rows, r.block(n, max(width, 4))...)
	}
	return rows
}

func (r *renderer) block(n ast.Node, width int) []string {
	t := r.theme
	switch n := n.(type) {
	case *ast.Heading:
		return kit.WrapStyled(t.Bold.With(t.Accent).Render(r.inline(n)), width)
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		code := strings.TrimRight(string(n.Lines().Value(r.source)), "\n")
		return kit.Indent(t.Faint.Render("│")+" ", t.Code, kit.Wrap(code, width-2))
	case *ast.Blockquote:
		return kit.Indent(t.Faint.Render("│")+" ", t.Italic, r.children(n, width-2))
	case *ast.ThematicBreak:
		return []string{t.Rule("", width)}
	case *ast.List:
		return r.list(n, width)
	case *tables.Table:
		return r.table(n, width)
	}
	return kit.WrapStyled(r.inline(n), width)
}

func (r *renderer) list(list *ast.List, width int) (rows []string) {
	for item, n := list.FirstChild(), list.Start; item != nil; item, n = item.NextSibling(), n+1 {
		mark := "• "
		if list.IsOrdered() {
			mark = fmt.Sprintf("%d. ", n)
		}
		rows = append(rows, hang(r.theme.Muted.Render(mark), r.children(item, width-kit.Width(mark)))...)
	}
	return rows
}

// table narrows its widest column until it fits, and wraps the cells.
func (r *renderer) table(table ast.Node, width int) (rows []string) {
	const gutter, narrowest = 2, 4
	var cells [][]string
	var widths []int
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var texts []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			if len(texts) == len(widths) {
				widths = append(widths, 2)
			}
			text := r.inline(cell)
			widths[len(texts)] = min(max(widths[len(texts)], kit.Width(text)), width)
			texts = append(texts, text)
		}
		cells = append(cells, texts)
	}
	total := -gutter
	for _, w := range widths {
		total += w + gutter
	}
	for ; total > width && slices.Max(widths) > narrowest; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	for i, texts := range cells {
		var lines []string
		indent := 0
		for c, text := range texts {
			for y, part := range kit.WrapStyled(text, widths[c]) {
				if y == len(lines) {
					lines = append(lines, "")
				}
				lines[y] = kit.Fit(lines[y], indent) + part
			}
			indent += widths[c] + gutter
		}
		if i == 0 {
			lines = append(kit.Indent("", r.theme.Bold, lines), r.theme.Rule("", min(total, width)))
		}
		rows = append(rows, lines...)
	}
	return rows
}

func (r *renderer) inline(parent ast.Node) string {
	t := r.theme
	var out strings.Builder
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			value := n.Value(r.source)
			if parent.Kind() != ast.KindCodeSpan {
				value = util.UnescapePunctuations(value)
			}
			if out.Write(value); n.SoftLineBreak() || n.HardLineBreak() {
				out.WriteByte('\n')
			}
		case *ast.CodeSpan:
			if t.Code == "" { // without colour, only the marks show where code ends
				out.WriteString("`" + r.inline(n) + "`")
			} else {
				out.WriteString(t.Code.Render(r.inline(n)))
			}
		case *ast.Emphasis:
			out.WriteString([...]kit.Style{1: t.Italic, 2: t.Bold}[n.Level].Render(r.inline(n)))
		case *ast.Link:
			// The address is always shown, so a link cannot pass for another.
			out.WriteString(r.inline(n) + t.Muted.Render(" ("+string(n.Destination)+")"))
		default:
			out.WriteString(r.inline(n))
		}
	}
	return out.String()
}
