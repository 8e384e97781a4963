package pdf

import (
	"cmp"
	"math"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

const (
	// thickest is the widest that a rule is, and how far apart two may be and still be one.
	thickest = 3.5
	// Past these, a page holds a drawing and not a table.
	mostObjects  = 20_000
	mostSegments = 2_000
)

// readRules finds the straight lines on the page: borders and strikes.
func (r *pageReader) readRules() error {
	count, err := r.engine.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: r.handle})
	if err != nil {
		return err
	}
	for i := range min(count.Count, mostObjects) {
		object, err := r.engine.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: r.handle, Index: i})
		if err != nil {
			return err
		}
		kind, err := r.engine.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		if err != nil {
			return err
		}
		switch kind.Type {
		case enums.FPDF_PAGEOBJ_IMAGE:
			r.pictures++
		case enums.FPDF_PAGEOBJ_PATH:
			if err := r.readPath(object.PageObject); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *pageReader) readPath(path references.FPDF_PAGEOBJECT) error {
	bounds, err := r.engine.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: path})
	if err != nil {
		return err
	}
	if r.addRule(r.shown(bounds.Left, bounds.Bottom, bounds.Right, bounds.Top)) {
		return nil
	}
	mode, err := r.engine.FPDFPath_GetDrawMode(&requests.FPDFPath_GetDrawMode{PageObject: path})
	if err != nil || !mode.Stroke {
		return err // shading says little about where cells end
	}
	return r.readOutline(path)
}

func (r *pageReader) addRule(b box) bool {
	thin := min(b.width(), b.height()) <= thickest
	if thin && max(b.width(), b.height()) > thickest {
		r.rules = append(r.rules, b)
	}
	return thin
}

// readOutline adds the level and upright strokes of a path.
func (r *pageReader) readOutline(path references.FPDF_PAGEOBJECT) error {
	count, err := r.engine.FPDFPath_CountSegments(&requests.FPDFPath_CountSegments{PageObject: path})
	if err != nil {
		return err
	}
	matrix, err := r.engine.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: path})
	if err != nil {
		return err
	}
	m := matrix.Matrix
	var fromX, fromY float32
	for i := range min(count.Count, mostSegments) {
		segment, err := r.engine.FPDFPath_GetPathSegment(&requests.FPDFPath_GetPathSegment{PageObject: path, Index: i})
		if err != nil {
			return err
		}
		point, err := r.engine.FPDFPathSegment_GetPoint(&requests.FPDFPathSegment_GetPoint{PathSegment: segment.PathSegment})
		if err != nil {
			return err
		}
		kind, err := r.engine.FPDFPathSegment_GetType(&requests.FPDFPathSegment_GetType{PathSegment: segment.PathSegment})
		if err != nil {
			return err
		}
		x, y := m.A*point.X+m.C*point.Y+m.E, m.B*point.X+m.D*point.Y+m.F
		if kind.Type == enums.FPDF_SEGMENT_LINETO {
			r.addRule(r.shown(fromX, fromY, x, y))
		}
		fromX, fromY = x, y
	}
	return nil
}

// rule is a straight line: level at a height, or upright at a distance from the left.
type rule struct{ at, from, to float64 }

func (r rule) covers(position float64) bool { return r.from <= position && position <= r.to }

// splitRules returns the level and the upright rules in order, with the pieces
// of each joined.
func splitRules(boxes []box) (level, upright []rule) {
	for _, b := range boxes {
		if b.width() > b.height() {
			level = append(level, rule{b.centreY(), b.left, b.right})
		} else {
			upright = append(upright, rule{b.centreX(), b.top, b.bottom})
		}
	}
	return joinRules(level), joinRules(upright)
}

func joinRules(rules []rule) []rule {
	slices.SortFunc(rules, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	for i := 1; i < len(rules); i++ {
		if rules[i].at-rules[i-1].at < thickest/2 {
			rules[i].at = rules[i-1].at
		}
	}
	slices.SortFunc(rules, func(a, b rule) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.from, b.from)) })
	var joined []rule
	for _, r := range rules {
		if n := len(joined) - 1; n >= 0 && joined[n].at == r.at && r.from <= joined[n].to+thickest {
			joined[n].to = max(joined[n].to, r.to)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// near returns the rules that lie within a distance of a position.
func near(rules []rule, position, distance float64) []rule {
	at := func(r rule, position float64) int { return cmp.Compare(r.at, position) }
	from, _ := slices.BinarySearchFunc(rules, position-distance, at)
	to, _ := slices.BinarySearchFunc(rules, math.Nextafter(position+distance, math.Inf(1)), at)
	return rules[from:max(from, to)]
}

// struck reports whether a rule runs through the middle of a word.
func struck(w word, level []rule) bool {
	return w.height() < 2*w.size && slices.ContainsFunc(near(level, w.centreY()+w.size/16, w.size/6), func(r rule) bool {
		return r.covers(w.left+w.width()/4) && r.covers(w.right-w.width()/4)
	})
}
