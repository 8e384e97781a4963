// Package markdown reads Markdown, with tables and struck text, into blocks.
// List items keep the numbers that were typed, since those are answer codes.
package markdown

import (
	"bytes"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"canvass/survey/questionnaire/document"
)

// indentStep is the indent of one level of a list, in points.
const indentStep = 18

// Read returns the blocks of a Markdown text whose lines end in "\n".
func Read(source string) ([]document.Block, error) {
	r := reader{source: []byte(source), starts: []int{0}}
	for line := range strings.Lines(source) {
		prefix := line[:len(line)-len(strings.TrimLeft(line, ">-*+ "))]
		if len(prefix)-strings.Count(prefix, " ") > document.MaxDepth && strings.Trim(prefix, "-*") != "" {
			return nil, document.ErrTooDeep
		}
		r.starts = append(r.starts, r.starts[len(r.starts)-1]+len(line))
	}
	r.children(newParser().Parse(text.NewReader(r.source)), document.Paragraph{})
	return r.blocks, nil
}

// newParser leaves out HTML and link definitions: in a questionnaire,
// "<BRAND>" and "[1]: Yes" are text.
func newParser() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000)),
		parser.WithInlineParsers(append(parser.DefaultInlineParsers(),
			util.Prioritized(extension.NewStrikethroughParser(), 500))...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)))
}

type reader struct {
	source []byte
	starts []int // the offset of each line
	blocks []document.Block
	lists  int
	gap    bool // a rule came last
}

// children reads the blocks in a node. Its paragraphs start as copies of like.
func (r *reader) children(parent ast.Node, like document.Paragraph) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		r.block(n, like)
		like.Number, like.List = "", 0
	}
}

func (r *reader) block(n ast.Node, like document.Paragraph) {
	switch n := n.(type) {
	case *ast.Heading:
		like.Heading = n.Level
		r.paragraph(n, like)
	case *ast.Blockquote:
		like.Aside = true
		r.children(n, like)
	case *ast.List:
		r.list(n, like)
	case *ast.ThematicBreak:
		r.gap = true
	case *tables.Table:
		r.table(n)
	default:
		r.paragraph(n, like)
	}
}

func (r *reader) list(list *ast.List, like document.Paragraph) {
	r.lists++
	like.List = r.lists
	like.Indent += indentStep
	first, previous, count := "", "", 0
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		like.Number = "•"
		if list.IsOrdered() {
			typed := r.typedNumber(item)
			like.Number = typed
			if count == 0 {
				first = typed
			} else if typed == first && previous == first && list.Start == 1 {
				like.Number = strconv.Itoa(count+1) + string(list.Marker) // "1." on every item
			}
			previous = typed
		}
		count++
		r.children(item, like)
	}
}

// typedNumber returns the marker that stands before an item's text.
func (r *reader) typedNumber(item ast.Node) string {
	if item.FirstChild() == nil || item.FirstChild().Lines().Len() == 0 {
		return ""
	}
	start := item.FirstChild().Lines().At(0).Start
	for field := range bytes.FieldsSeq(r.source[r.starts[r.line(start)-1]:start]) {
		if field[0] >= '0' && field[0] <= '9' {
			return string(field)
		}
	}
	return ""
}

func (r *reader) line(offset int) int {
	i, _ := slices.BinarySearch(r.starts, offset+1)
	return min(i, len(r.starts)-1)
}

func (r *reader) place(n ast.Node) document.Place {
	lines := n.Lines()
	if lines.Len() == 0 {
		return document.Place{}
	}
	return document.Place{Line: r.line(lines.At(0).Start), EndLine: r.line(lines.At(lines.Len() - 1).Start)}
}

func (r *reader) paragraph(n ast.Node, p document.Paragraph) {
	p.Place = r.place(n)
	if n.IsRaw() {
		p.Append(strings.TrimRight(string(n.Lines().Value(r.source)), "\n"), document.Format{})
	} else {
		r.inline(&p, n, document.Format{})
	}
	if !p.Empty() {
		p.Gap = r.gap || p.Line > 1 && len(bytes.TrimSpace(r.source[r.starts[p.Line-2]:r.starts[p.Line-1]])) == 0
		r.blocks, r.gap = append(r.blocks, &p), false
	}
}

func (r *reader) table(n *tables.Table) {
	table := &document.Table{}
	for tr := n.FirstChild(); tr != nil; tr = tr.NextSibling() {
		var row document.Row
		var place document.Place
		for td := tr.FirstChild(); td != nil; td = td.NextSibling() {
			var cell document.Cell
			p := &document.Paragraph{}
			if r.inline(p, td, document.Format{}); !p.Empty() {
				cell.Blocks, place = []document.Block{p}, r.place(td)
			}
			row.Cells = append(row.Cells, cell)
		}
		row.MoveTo(place)
		table.Rows = append(table.Rows, row)
	}
	r.blocks = append(r.blocks, table)
}

// codeColor stands for the type of code spans, with which an author who has no
// colours may set instructions apart.
const codeColor document.Color = 0x808080

func (r *reader) inline(p *document.Paragraph, parent ast.Node, format document.Format) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			p.Append(html.UnescapeString(string(util.UnescapePunctuations(n.Value(r.source)))), format)
			if n.SoftLineBreak() || n.HardLineBreak() {
				p.Append("\n", format)
			}
		case *ast.Emphasis:
			inner := format
			inner.Bold = format.Bold || n.Level == 2
			inner.Italic = format.Italic || n.Level == 1
			r.inline(p, n, inner)
		case *ast.CodeSpan:
			inner := format
			inner.Color = codeColor
			r.inline(p, n, inner)
		case *ast.RawHTML:
			p.Append(tagText(string(n.Segments.Value(r.source))), format)
		case *ast.AutoLink:
			p.Append(string(n.Label(r.source)), format)
		case *tables.Strikethrough, *ast.Image:
		default:
			r.inline(p, n, format)
		}
	}
}

// tagText returns what is left of an HTML tag. A comment is an aside.
func tagText(tag string) string {
	if comment, ok := strings.CutPrefix(tag, "<!--"); ok {
		return "[" + strings.TrimSpace(strings.TrimSuffix(comment, "-->")) + "]"
	}
	return tag
}
