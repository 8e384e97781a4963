// Package patch writes the smallest edits that repair a Decipher program, in
// the file's own style, and applies them.
package patch

import (
	"cmp"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/finding"
	"canvass/survey/markup"
)

// File makes edits for one program. Its methods return nil when there is
// nothing to change or no safe way to change it.
type File struct {
	source  string
	newline string
	quote   string
	copies  map[*markup.Element]int
}

// New studies a program's style.
func New(program *survey.Survey) *File {
	f := &File{source: program.Source, newline: "\n", quote: `"`, copies: map[*markup.Element]int{}}
	if 2*strings.Count(f.source, "\r\n") > strings.Count(f.source, "\n") {
		f.newline = "\r\n"
	}
	if strings.Count(f.source, "label='") > strings.Count(f.source, `label="`) {
		f.quote = "'"
	}
	for n := range program.All() {
		f.copies[n.Head().Origin.Element]++
		if q, ok := n.(*survey.Question); ok {
			for _, c := range slices.Concat(q.Rows.Cells, q.Cols.Cells, q.Choices.Cells, q.NoAnswers) {
				f.copies[c.Origin.Element]++
			}
		}
	}
	return f
}

// Copies returns how many nodes or cells an element stands for. Above one, it
// is in a loop or a shared list, and an edit to it changes them all.
func (f *File) Copies(e *markup.Element) int { return f.copies[e] }

// Join makes one patch of several parts.
func Join(parts ...[]finding.Edit) []finding.Edit {
	all := slices.Concat(parts...)
	slices.SortStableFunc(all, func(a, b finding.Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(len(a.Old), len(b.Old)))
	})
	return all
}

func (f *File) replace(r markup.Range, text string) []finding.Edit {
	if old := r.Of(f.source); old != text {
		return []finding.Edit{{Start: r.Start, Old: old, New: text}}
	}
	return nil
}

func insert(at int, text string) []finding.Edit { return []finding.Edit{{Start: at, New: text}} }

// spaceBefore returns the white space that ends at an offset.
func (f *File) spaceBefore(at int) string {
	return f.source[len(strings.TrimRight(f.source[:at], " \t\r\n")):at]
}

// indent returns the indentation of an element, and whether it starts a line.
func (f *File) indent(e *markup.Element) (string, bool) {
	space := f.spaceBefore(e.Range.Start)
	i := strings.LastIndexByte(space, '\n')
	if i < 0 {
		return "", len(space) == e.Range.Start
	}
	return space[i+1:], true
}

// quoteOf returns the quotation mark that an element's attributes use.
func (f *File) quoteOf(e *markup.Element) string {
	if len(e.Attrs) > 0 {
		if q := f.source[e.Attrs[0].Range.End-1]; q == '"' || q == '\'' {
			return string(q)
		}
	}
	return f.quote
}

func escapeAttr(value, quote string) string {
	entity := "&quot;"
	if quote == "'" {
		entity = "&apos;"
	}
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", quote, entity).Replace(value)
}

// SetAttr gives an element an attribute. It leaves alone a value that a loop
// variable fills in.
func (f *File) SetAttr(e *markup.Element, name, value string) []finding.Edit {
	if a := e.Attr(name); a != nil {
		if a.Value == value || strings.Contains(a.Value, loopVar) && !strings.Contains(value, loopVar) {
			return nil
		}
		return f.replace(a.Inner, escapeAttr(value, f.source[a.Inner.Start-1:a.Inner.Start]))
	}
	at, space := e.Tag.Start+len("<")+len(e.Name), " "
	if n := len(e.Attrs); n > 0 {
		at = e.Attrs[placeFor(e.Attrs, name)].Range.End
		if before := f.spaceBefore(e.Attrs[n-1].Range.Start); strings.Contains(before, "\n") {
			space = f.newline + before[strings.LastIndexByte(before, '\n')+1:]
		}
	}
	quote := f.quoteOf(e)
	return insert(at, space+name+"="+quote+escapeAttr(value, quote)+quote)
}

// placeFor returns the attribute that a new one should follow. The platform's
// editor puts the label first and the rest in alphabetical order.
func placeFor(attrs []markup.Attr, name string) int {
	byName := func(a, b markup.Attr) int { return strings.Compare(a.Name, b.Name) }
	if !slices.IsSortedFunc(attrs[1:], byName) {
		return len(attrs) - 1
	}
	i, _ := slices.BinarySearchFunc(attrs[1:], markup.Attr{Name: name}, byName)
	return i
}

const loopVar = "[loopvar"

// RemoveAttr takes an attribute off an element.
func (f *File) RemoveAttr(e *markup.Element, name string) []finding.Edit {
	a := e.Attr(name)
	if a == nil {
		return nil
	}
	return f.replace(markup.Range{Start: a.Range.Start - len(f.spaceBefore(a.Range.Start)), End: a.Range.End}, "")
}

// Rename changes an element's name in both of its tags.
func (f *File) Rename(e *markup.Element, name string) []finding.Edit {
	nameAt := func(at int) []finding.Edit { return f.replace(markup.Range{Start: at, End: at + len(e.Name)}, name) }
	if e.SelfClosing() {
		return nameAt(e.Tag.Start + len("<"))
	}
	if !strings.HasPrefix(f.source[e.Inner.End:], "</"+e.Name) {
		return nil
	}
	return Join(nameAt(e.Tag.Start+len("<")), nameAt(e.Inner.End+len("</")))
}

// span covers some neighbouring elements and the white space before them.
func (f *File) span(first, last *markup.Element) markup.Range {
	return markup.Range{Start: first.Range.Start - len(f.spaceBefore(first.Range.Start)), End: last.Range.End}
}

// Remove deletes the elements from first to last, which share a parent.
func (f *File) Remove(first, last *markup.Element) []finding.Edit {
	return f.replace(f.span(first, last), "")
}

// Spot is a place between elements.
type Spot struct {
	offset int
	beside *markup.Element // the neighbour whose layout new text copies
}

// After is the spot that follows an element.
func (f *File) After(e *markup.Element) Spot { return Spot{e.Range.End, e} }

// Before is the spot that precedes an element.
func (f *File) Before(e *markup.Element) Spot { return Spot{f.span(e, e).Start, e} }

// Move takes the elements from first to last, which share a parent, to a spot.
func (f *File) Move(first, last *markup.Element, to Spot) []finding.Edit {
	r := f.span(first, last)
	if r.Start <= to.offset && to.offset <= r.End {
		return nil
	}
	return Join(f.replace(r, ""), insert(to.offset, r.Of(f.source)))
}

// Insert writes lines of XML at a spot, indented like their neighbour.
func (f *File) Insert(at Spot, lines ...string) []finding.Edit {
	indent, ownLine := f.indent(at.beside)
	var text strings.Builder
	for _, line := range lines {
		switch {
		case !ownLine:
			line = strings.TrimLeft(line, " \t")
		case line == "":
			text.WriteString(f.newline)
		default:
			text.WriteString(f.newline + indent)
		}
		text.WriteString(line)
	}
	return insert(at.offset, text.String())
}

// Element writes an element on one line, for Insert. Attributes come as name
// and value in turn; with no text, the element closes itself.
func (f *File) Element(name, text string, attrs ...string) string {
	tag := "<" + strings.Join(append([]string{name}, f.attrs(attrs)...), " ")
	if text == "" {
		return tag + "/>"
	}
	return tag + ">" + escapeText(text) + "</" + name + ">"
}

func (f *File) attrs(attrs Attrs) []string {
	var written []string
	for attr := range slices.Chunk(attrs, 2) {
		if attr[1] != "" {
			written = append(written, attr[0]+"="+f.quote+escapeAttr(attr[1], f.quote)+f.quote)
		}
	}
	return written
}

// escapeText keeps words as words: the platform decodes XML and then HTML.
func escapeText(text string) string {
	return strings.NewReplacer("&", "&amp;", "<", "&amp;lt;", ">", "&gt;").Replace(text)
}
