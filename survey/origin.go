package survey

import (
	"fmt"

	"canvass/survey/markup"
)

// Origin is where something stands in its source.
type Origin struct {
	// Line and EndLine are 1-based and inclusive: lines of a program or of a
	// text questionnaire, paragraphs of a DOCX or PDF, rows of a sheet.
	Line, EndLine int

	// Program only. The copies that a loop or a shared list makes of an
	// element all point at the one Element that was written.
	Element *markup.Element

	// Questionnaire only.
	Page    int    // 1-based; 0 when the format has no pages
	Section string // the heading above it
}

// Place describes the origin to someone who has the source open.
func (o Origin) Place() string {
	switch {
	case o.Page > 0:
		return fmt.Sprintf("page %d", o.Page)
	case o.Section != "":
		return o.Section
	}
	return fmt.Sprintf("line %d", o.Line)
}
