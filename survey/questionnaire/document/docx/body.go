package docx

import (
	"slices"
	"strconv"
	"strings"

	"canvass/survey/questionnaire/document"
)

// maxSpan is the most columns that a table has in Word.
const maxSpan = 63

// flow collects the blocks of a body, cell, text box or footnote.
type flow struct {
	blocks []document.Block
	gap    bool           // an empty paragraph came last
	joined []document.Run // of paragraphs whose mark was deleted, which join the next
}

func (f *flow) finish() []document.Block {
	if rest := (&document.Paragraph{Runs: f.joined}); !rest.Empty() {
		return append(f.blocks, rest)
	}
	return f.blocks
}

// visible returns the elements in n that a reader sees, with wrappers such as
// insertions, links and content controls opened up.
func visible(n *node) []*node {
	switch n.name {
	case "ins", "moveTo", "hyperlink", "smartTag", "customXml", "fldSimple", "sdtContent", "dir", "bdo", "oMath", "oMathPara":
		return n.children
	case "sdt":
		settings := n.child("sdtPr")
		if strings.Contains(settings.child("docPartObj").val("docPartGallery"), "Contents") || settings.child("showingPlcHdr").on() {
			return nil
		}
		return n.child("sdtContent").all()
	case "AlternateContent":
		return n.child("Choice").all()
	}
	return nil
}

// each calls visit with the children of a name, looking inside wrappers.
func each(children []*node, name string, visit func(*node)) {
	for _, c := range children {
		if c.name == name {
			visit(c)
		} else {
			each(visible(c), name, visit)
		}
	}
}

func (r *reader) blocks(parent *node) []document.Block {
	var f flow
	for _, n := range parent.all() {
		r.block(&f, n)
	}
	return f.finish()
}

func (r *reader) block(f *flow, n *node) {
	switch n.name {
	case "p":
		r.paragraph(f, n)
	case "tbl":
		if table := r.table(n); len(table.Rows) > 0 {
			f.blocks, f.gap = append(f.blocks, table), false
		}
	default:
		for _, c := range visible(n) {
			r.block(f, c)
		}
	}
}

func (r *reader) table(tbl *node) *document.Table {
	table := &document.Table{}
	each(tbl.children, "tr", func(tr *node) {
		settings := tr.child("trPr")
		if removed(settings) {
			return
		}
		row := document.Row{Cells: make([]document.Cell, span(settings.val("gridBefore"), 0))}
		each(tr.children, "tc", func(tc *node) {
			if settings := tc.child("tcPr"); settings.child("cellDel") == nil {
				row.Cells = append(row.Cells, document.Cell{Blocks: r.blocks(tc), Extra: span(settings.val("gridSpan"), 1) - 1})
			}
		})
		table.Rows = append(table.Rows, row)
	})
	return table
}

func span(value string, least int) int { return min(max(number(value, least), least), maxSpan) }

func removed(settings *node) bool {
	return settings.child("del") != nil || settings.child("moveFrom") != nil
}

func (p properties) indent() int { return (p.left - p.hanging) / 20 }

// content is what the runs of a paragraph add up to.
type content struct {
	*document.Paragraph
	attached  []document.Block // text boxes and footnotes
	withdrawn bool             // some text was struck or hidden
}

func (r *reader) paragraph(f *flow, n *node) {
	pPr := n.child("pPr")
	style := pPr.val("pStyle")
	props := r.styles.paragraph(style)
	props.setParagraph(pPr)
	p := &document.Paragraph{
		Runs: f.joined, Style: style, Heading: props.outline, Title: props.name == "title",
		Indent: props.indent(), Gap: f.gap,
	}
	f.joined = nil
	c := content{Paragraph: p}
	each(n.children, "r", func(run *node) { r.run(&c, run, props) })
	if mark := pPr.child("rPr"); removed(mark) || mark.child("vanish").on() && p.Empty() {
		f.joined = p.Runs
		f.blocks = append(f.blocks, c.attached...)
		return
	}
	r.numbering.number(p, props)
	switch {
	case strings.HasPrefix(props.name, "toc "), p.Empty() && c.withdrawn:
	case p.Empty() && !strings.ContainsAny(p.Number, "0123456789"):
		f.gap = true
	default:
		f.blocks, f.gap = append(f.blocks, p), false
	}
	f.blocks = append(f.blocks, c.attached...)
}

func (r *reader) run(c *content, run *node, props properties) {
	rPr := run.child("rPr")
	for _, style := range r.styles.chain(rPr.val("rStyle")) {
		props.setRun(style.child("rPr"))
	}
	props.setRun(rPr)
	for _, n := range run.children {
		switch {
		case n.name == "fldChar":
			r.field(c, n)
		case slices.Contains(r.fields, true):
		case props.struck || props.hidden:
			c.withdrawn = true
		case n.name == "footnoteReference" || n.name == "endnoteReference":
			r.note(c, n.name+n.attr("id"))
		case n.name == "drawing" || n.name == "pict" || n.name == "AlternateContent":
			r.textBoxes(c, n)
		default:
			c.Append(characters(n, props), props.format)
		}
	}
}

func characters(n *node, props properties) string {
	switch n.name {
	case "t":
		text := n.text
		if props.caps {
			text = strings.ToUpper(text)
		}
		if strings.Contains(props.font, "dings") || strings.IndexByte(text, 0xEF) >= 0 {
			return strings.Map(func(r rune) rune { return document.Symbol(props.font, r) }, text)
		}
		return text
	case "tab", "ptab":
		return "\t"
	case "br", "cr":
		return "\n"
	case "noBreakHyphen":
		return "-"
	case "sym":
		if code, err := strconv.ParseUint(n.attr("char"), 16, 16); err == nil {
			return string(document.Symbol(n.attr("font"), rune(code)))
		}
	}
	return ""
}

// field follows the marks between a field's code and its result.
func (r *reader) field(c *content, mark *node) {
	last := len(r.fields) - 1
	switch kind := mark.attr("fldCharType"); {
	case kind == "begin" && last < document.MaxDepth:
		r.fields = append(r.fields, true)
		if mark.child("ffData").child("checkBox") != nil {
			c.Append("☐", document.Format{})
		}
	case kind == "separate" && last >= 0:
		r.fields[last] = false
	case kind == "end" && last >= 0:
		r.fields = r.fields[:last]
	}
}

func (r *reader) note(c *content, key string) {
	note := r.notes[key]
	delete(r.notes, key) // a note that cites itself is read once
	blocks := r.blocks(note)
	for p := range document.Paragraphs(blocks) {
		p.Aside = true
	}
	c.attached = append(c.attached, blocks...)
}

func (r *reader) textBoxes(c *content, n *node) {
	switch n.name {
	case "Fallback": // the same box again, for older programs
	case "txbxContent":
		c.attached = append(c.attached, r.blocks(n)...)
	default:
		for _, child := range n.children {
			r.textBoxes(c, child)
		}
	}
}
