package survey

// Type is the kind of answer that a question takes.
type Type string

// The types. A grid is any of them with both rows and columns.
const (
	Unstated Type = "" // the questionnaire does not say, and its layout does not tell
	Single   Type = "single"
	Multi    Type = "multi"
	Dropdown Type = "dropdown"
	Ranking  Type = "ranking" // Rows are the items; a program's Choices are the ranks
	Number   Type = "number"
	Decimal  Type = "decimal"
	OpenText Type = "text"
)

// Flag is a setting that a questionnaire may leave unsaid. A program's flags
// are never Unsaid.
type Flag int8

// The values of a Flag.
const (
	Unsaid Flag = iota
	Yes
	No
)

// FlagOf returns Yes or No.
func FlagOf(yes bool) Flag {
	if yes {
		return Yes
	}
	return No
}

// Axis names one of a question's lists.
type Axis int8

// The axes.
const (
	Rows Axis = iota
	Cols
	Choices
)

// Axes lists every Axis.
func Axes() [3]Axis { return [3]Axis{Rows, Cols, Choices} }

// String returns the name of one member of the axis.
func (a Axis) String() string { return [...]string{"row", "column", "choice"}[a] }

// Question collects answers.
//
// In a questionnaire, plain options and a grid's statements are Rows and its
// scale is Cols, whatever the type. A program keeps the axes as written.
type Question struct {
	Header
	Type Type
	Text Text
	Hint Text // the instruction line that respondents see

	Rows, Cols, Choices List
	PerColumn           bool // a grid takes one answer per column, not per row

	Required Flag
	Limits   Limits

	// Hidden questions are filled by code and never shown.
	Hidden bool

	// Program only.
	Long        bool      // a text question has a box of several lines
	Anchored    bool      // it stays in place when its block shuffles
	Widget      string    // the question style, such as "ranksort.4"
	Groups      []*Cell   // headings that cells join
	NoAnswers   []*Cell   // opt-out boxes, which waive the other checks
	Scripts     []*Script // run before it is shown
	Validators  []Validator
	Resources   []*Resource
	Virtual     *Code // computes it when a report is made
	BrowserCode bool  // browser script may hide, fill or submit it

	// Questionnaire only.
	TypeImplied  bool // Type comes from layout or wording, not from an instruction
	Instructions []Instruction
	Inserts      []Insert
	Repeat       *Repeat
	Doubt        string // why the reading may be wrong; empty when it is sure
}

// List returns the question's list on an axis.
func (q *Question) List(a Axis) *List {
	return [...]*List{&q.Rows, &q.Cols, &q.Choices}[a]
}

// IsGrid reports whether the question has both rows and columns.
func (q *Question) IsGrid() bool { return len(q.Rows.Cells) > 0 && len(q.Cols.Cells) > 0 }

// OptionAxis returns the axis that holds a question's options: the rows, or
// for want of them the columns or the choices.
func (q *Question) OptionAxis() Axis {
	for _, a := range Axes() {
		if len(q.List(a).Cells) > 0 {
			return a
		}
	}
	return Rows
}

// Order is how a list is arranged for each respondent.
type Order string

// The orders.
const (
	OrderUnsaid Order = "" // questionnaire only
	Fixed       Order = "fixed"
	Shuffled    Order = "shuffled"
	Rotated     Order = "rotated"
	Flipped     Order = "flipped"
	Sorted      Order = "sorted"
)

// List is a question's rows, columns or choices.
type List struct {
	Cells   []*Cell
	Order   Order
	OrderBy string // the label of a question whose order it reuses
	Mask    *Mask
}

// Mask narrows a list for each respondent.
type Mask struct {
	// Program only: true for each cell to show.
	Code *Code

	// Questionnaire only. A mask that was not understood has only its Words.
	// An understood one is also spelled out in the Cond of each cell it covers.
	From    *Question
	Exclude bool // it shows what was not picked at From
	Words   string
}

// Cell is a row, column or choice.
type Cell struct {
	Header
	Text Text
	// Code is what the data records. CodeImplied is set when the source gives
	// none: a questionnaire's cell then has its 1-based position, and a
	// program's the number in its label, or else its position.
	Code        string
	CodeImplied bool

	Anchored  bool
	Exclusive bool
	Open      bool // it has a text box
	Required  Flag // overrides the question's, unless Unsaid
	Limits    Limits

	// Program only.
	OpenOptional bool     // the pick needs no text
	OpenAlone    bool     // text needs no pick
	Repeatable   bool     // exempt from Limits.Unique
	Hidden       bool     // never shown
	Groups       []string // labels of the headings it is under
	Autofill     *Code    // the cell is set when this is true
	Shared       bool     // written in a list or question other than its own
}

// Limits are the checks on an answer. A nil bound is not set; bounds are inclusive.
type Limits struct {
	AtLeast, AtMost      *int     // how many picks or ranks; equal for "exactly"
	Min, Max             *float64 // each number
	Total                *float64 // the sum of the numbers
	MinLength, MaxLength *int     // characters of text
	Formats              []string // other checks, as written: "email", "daterange(…)"
	Unique               bool     // no answer twice
}

// Validator is code that may refuse an answer.
type Validator struct {
	Header
	Per  ValidatorScope
	Code Code
}

// ValidatorScope says how often a Validator runs.
type ValidatorScope int8

// The scopes.
const (
	PerQuestion ValidatorScope = iota
	PerRow
	PerCol
	PerCell
)
