package pdf

import (
	"math"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"

	"canvass/survey/questionnaire/document"
)

// box is a rectangle in points from the top left corner of a page as it is shown.
type box struct{ left, top, right, bottom float64 }

func (b box) width() float64   { return b.right - b.left }
func (b box) height() float64  { return b.bottom - b.top }
func (b box) centreX() float64 { return (b.left + b.right) / 2 }
func (b box) centreY() float64 { return (b.top + b.bottom) / 2 }

func (b box) union(o box) box {
	return box{min(b.left, o.left), min(b.top, o.top), max(b.right, o.right), max(b.bottom, o.bottom)}
}

// page is what is drawn on a page.
type page struct {
	number        int
	width, height float64
	words         []word
	rules         []box
	pictures      int
}

// word is characters that touch, in a box as high as their font.
type word struct {
	box
	text   string
	size   float64
	format document.Format
	spaced bool // a space character comes before it
}

// pageReader asks the engine about one page.
type pageReader struct {
	engine  pdfium.Pdfium
	handle  requests.Page
	text    references.FPDF_TEXTPAGE
	quarter int // turns that the page is shown at
	page
}

func readPage(engine pdfium.Pdfium, handle requests.Page) (page, error) {
	r := pageReader{engine: engine, handle: handle}
	size, err := engine.GetPageSize(&requests.GetPageSize{Page: handle})
	if err != nil {
		return page{}, err
	}
	rotation, err := engine.FPDFPage_GetRotation(&requests.FPDFPage_GetRotation{Page: handle})
	if err != nil {
		return page{}, err
	}
	text, err := engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: handle})
	if err != nil {
		return page{}, err
	}
	r.width, r.height, r.quarter, r.text = size.Width, size.Height, int(rotation.PageRotation), text.TextPage
	if err := r.readWords(); err != nil {
		return page{}, err
	}
	if _, err := engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: r.text}); err != nil {
		return page{}, err
	}
	err = r.readRules()
	return r.page, err
}

// shown turns a rectangle in the PDF's own coordinates into a box.
func (r *pageReader) shown(x0, y0, x1, y1 float32) box {
	turn := func(x, y float64) (float64, float64) {
		switch r.quarter {
		case 1:
			return y, x
		case 2:
			return r.width - x, y
		case 3:
			return r.width - y, r.height - x
		}
		return x, r.height - y
	}
	ax, ay := turn(float64(x0), float64(y0))
	bx, by := turn(float64(x1), float64(y1))
	return box{min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)}
}

// pen is the state of the word being read.
type pen struct {
	font              string
	upright, slanting bool
	spaced, broken    bool
}

func (r *pageReader) readWords() error {
	count, err := r.engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: r.text})
	if err != nil {
		return err
	}
	p := pen{broken: true}
	for i := range count.Count {
		code, err := r.engine.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: r.text, Index: i})
		if err != nil {
			return err
		}
		switch c := rune(code.Unicode); {
		case c == '\n' || c == '\r':
			p.broken = true
		case unicode.IsSpace(c):
			p.spaced = true
		case c == 2 || c == 0xFFFE || c == 0xAD: // the engine's marks for a hyphen that ends a line
			err = r.addCharacter(&p, i, '-')
		case c != 0x200B && c != 0xFEFF && !unicode.IsControl(c):
			err = r.addCharacter(&p, i, c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *pageReader) addCharacter(p *pen, index int, c rune) error {
	loose, err := r.engine.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: r.text, Index: index})
	if err != nil {
		return err
	}
	b := r.shown(loose.Rect.Left, loose.Rect.Bottom, loose.Rect.Right, loose.Rect.Top)
	if n := len(r.words); n > 0 && !p.broken && !p.slanting && p.continues(r.words[n-1], b) && c != '[' {
		last := &r.words[n-1]
		if p.spaced {
			last.text += " "
		}
		last.text += string(document.Symbol(p.font, c))
		last.box, p.spaced = last.union(b), false
		return nil
	}
	w, err := r.startWord(p, index, b)
	if err == nil && !p.slanting { // slanting text is a watermark
		w.text = string(document.Symbol(p.font, c))
		r.words = append(r.words, w)
	}
	p.spaced, p.broken = false, false
	return err
}

// continues reports whether a character belongs to the last word. Text that
// runs up the page, as a narrow column's heading may, is kept as one word.
func (p *pen) continues(last word, b box) bool {
	if !p.upright {
		return math.Abs(b.centreX()-last.centreX()) < 2
	}
	level := math.Abs(b.bottom-last.bottom) < 1 && math.Abs(b.top-last.top) < last.size/4
	return level && !p.spaced && math.Abs(b.left-last.right) < last.size*wordGap
}

// The flags of a font descriptor.
const (
	italicFlag = 1 << 6
	boldFlag   = 1 << 18
)

func (r *pageReader) startWord(p *pen, index int, b box) (word, error) {
	font, err := r.engine.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: r.text, Index: index})
	if err != nil {
		font = &responses.FPDFText_GetFontInfo{} // a font that is drawn as shapes has no name
	}
	size, err := r.engine.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: r.text, Index: index})
	if err != nil {
		return word{}, err
	}
	matrix, err := r.engine.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: r.text, Index: index})
	if err != nil {
		return word{}, err
	}
	x, y := float64(matrix.Matrix.A), float64(matrix.Matrix.B)
	turns := math.Atan2(y, x)/(math.Pi/2) - float64(r.quarter)
	p.font = strings.ToLower(font.FontName)
	p.slanting = math.Abs(turns-math.Round(turns)) > 0.1
	p.upright = int(math.Round(turns))%2 == 0
	w := word{box: b, size: max(1, math.Abs(size.FontSize)*math.Hypot(x, y)), spaced: p.spaced}
	w.format.Bold = font.Flags&boldFlag != 0 || strings.Contains(p.font, "bold") || strings.Contains(p.font, "black")
	w.format.Italic = font.Flags&italicFlag != 0 || strings.Contains(p.font, "italic") || strings.Contains(p.font, "oblique")
	if color, err := r.engine.FPDFText_GetFillColor(&requests.FPDFText_GetFillColor{TextPage: r.text, Index: index}); err == nil {
		w.format.Color = document.RGB(uint8(color.R), uint8(color.G), uint8(color.B))
	}
	return w, nil
}
