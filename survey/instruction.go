package survey

import "slices"

// Topic is what an instruction is about.
type Topic string

// The topics.
const (
	AboutType      Topic = "type"
	AboutBase      Topic = "base"
	AboutTerminate Topic = "terminate"
	AboutSkip      Topic = "skip"
	AboutOrder     Topic = "order"
	AboutAnchor    Topic = "anchor"
	AboutExclusive Topic = "exclusive"
	AboutOpenEnd   Topic = "open_end"
	AboutRange     Topic = "range"
	AboutSelection Topic = "selection"
	AboutRequired  Topic = "required"
	AboutPipe      Topic = "pipe"
	AboutMask      Topic = "mask"
	AboutList      Topic = "list" // cites another question's list
	AboutRepeat    Topic = "repeat"
)

// Instruction is something that a questionnaire says to its programmer. What
// was understood of it is in the fields of the model; the words stay here so
// that a finding can quote them.
type Instruction struct {
	Text   string
	Origin Origin
	Cell   *Cell   // the option that it stands beside, if any
	Topics []Topic // what was understood
	Unread string  // the part that was not, which an audit lists as unchecked
	Doubts []Topic // what the unread part may be about

	// Restated is a model's rewording of Text, which was read in its place.
	Restated string
}

// InDoubt reports whether one of the instructions has an unread part that may
// be about topic. The model's silence on that topic then proves nothing.
func InDoubt(instructions []Instruction, topic Topic) bool {
	return slices.ContainsFunc(instructions, func(in Instruction) bool { return slices.Contains(in.Doubts, topic) })
}

// Insert is a place in a question's wording where text is piped in.
type Insert struct {
	Placeholder string    // as it stands in Text.Plain: "[INSERT BRAND]"
	From        *Question // nil when the source is not named or is the loop's item
}

// Repeat says that a question is asked once for each of some items.
type Repeat struct {
	Items []*Cell // each with the Cond under which its pass is asked; nil when not understood
	Words string
}
