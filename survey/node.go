package survey

// Node is one step of the flow: *Question, *Display, *Block, *PageBreak,
// *Terminate, *Jump, *Finish, *Landmark, *Script, *Quota, *Marker, *Pipe,
// *NamedCondition, *Resource or *Opaque.
type Node interface{ Head() *Header }

// Header is what every node and cell has.
type Header struct {
	Label  string     // "S1", "r3"; empty when the source gives none
	Cond   *Condition // who gets here; nil means everyone
	Origin Origin
}

// Head returns the header itself, which makes its embedders Nodes.
func (h *Header) Head() *Header { return h }

// Condition selects respondents: by Code in a program, by Rule in a
// questionnaire. A questionnaire's condition that was found but not understood
// has only its Words, and selects an unknown set of respondents.
type Condition struct {
	Code  *Code
	Rule  Rule
	Words string // the questionnaire's own
}

// Code is an expression or statements in the program's script language.
type Code struct {
	Text   string // entities decoded and loop variables filled in
	Attr   string // the attribute of Origin.Element that holds it; "" for its body or text
	Origin Origin // Line is the line of Text's first byte
}

// Text is wording that a respondent sees.
type Text struct {
	// Plain has no markup, entities or runs of white space. Pipes stay as they
	// were written: "[pipe: Q5]", "${p.brand}", "[INSERT BRAND]".
	Plain string

	// Program only.
	HTML   string // with its inline markup, loop variables filled in
	Attr   string // the attribute of Origin.Element that holds it; "" for its body
	Origin Origin
}

// Display shows text and collects nothing.
type Display struct {
	Header
	Text  Text
	Final bool // the interview ends here, unsaved
}

// Block groups nodes under one condition. A loop is a Block whose children
// are its passes, each a Block with a Pass.
type Block struct {
	Header
	Title    string
	Children []Node
	Shuffle  bool // its children come in random order
	Count    int  // when above 0, only this many children are shown
	Moves    bool // it moves when its parent shuffles
	Loop     bool
	Pass     *Pass
}

// Pass is one turn of a loop.
type Pass struct {
	Label string            // "1" in Q10_1
	Vars  map[string]string // the loop variables' values
}

// PageBreak ends a page.
type PageBreak struct{ Header }

// Terminate screens out the respondents that its condition selects.
type Terminate struct {
	Header
	Reason  string
	Markers []string
	After   *Question // questionnaire only: the question that it is written at
}

// Jump sends the respondents that its condition selects on to a label.
type Jump struct {
	Header
	Target string    // in a questionnaire, a question's or block's label, or "" for the end
	After  *Question // questionnaire only: the question that it is written at
}

// Finish ends the interview early, as a complete.
type Finish struct {
	Header
	Now bool
}

// Landmark is an empty place that a Jump can name.
type Landmark struct{ Header }

// When says at which moment a Script runs.
type When string

// The moments.
const (
	WhenReached  When = ""
	WhenInit     When = "init"
	WhenStarted  When = "started"
	WhenFinished When = "finished"
)

// Script is code that the interview runs.
type Script struct {
	Header
	When When
	Code Code
}

// Quota applies the tables of one sheet of the quota workbook.
type Quota struct {
	Header
	Sheet     string
	Overquota string // the label that a respondent over quota jumps to
}

// Marker tags the respondent.
type Marker struct {
	Header
	Names []string
}

// Pipe is named text: that of its first case whose condition holds.
type Pipe struct {
	Header
	Cases []*Cell
}

// NamedCondition gives its Cond a label that other logic can use.
type NamedCondition struct{ Header }

// Resource is a named string.
type Resource struct {
	Header
	Text Text
}

// Opaque is something that acts on the interview in a way that the model does
// not hold, such as a plug-in or browser script.
type Opaque struct {
	Header
	What string
}

// Entry describes the ways into and out of a program.
type Entry struct {
	Variables []string // URL variables that every source has
	Default   string   // the List of the source used when none is named
	Sources   []SampleSource
}

// SampleSource is one way in.
type SampleSource struct {
	List      string
	Title     string
	Variables []string
	Exits     []Exit
	Origin    Origin
}

// Exit is what a respondent gets at the end; the first whose Cond holds wins.
type Exit struct {
	Header
	Text Text
	URL  string // may hold secrets
}
