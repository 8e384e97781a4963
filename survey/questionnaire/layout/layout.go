// Package layout finds the questions in a document by how it is laid out, so
// that it works in any language. It holds no words of its own: where a word
// decides, it asks package phrase.
//
// Reading has three steps. Paragraphs and tables become lines, each split into
// marker, wording and instructions. Each line is given a role. Then the lines
// are gathered into questions, text pages and sections.
package layout

import (
	"canvass/survey"
	"canvass/survey/questionnaire/document"
)

// Read returns the questionnaire that blocks lay out. Its instructions are
// attached to what they stand beside, but not yet interpreted.
func Read(blocks []document.Block) *survey.Survey {
	f := flattener{house: learnHouseStyle(blocks)}
	f.blocks(blocks)
	lines := prepare(f.lines)
	assignRoles(lines)
	placeInstructions(lines)
	return build(lines)
}
