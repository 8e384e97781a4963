package survey

// Rule is a questionnaire's logic: All, Any, Not, Always, Picked, Compare,
// Count, Answered or Unknown. A test of a question that the respondent was not
// asked is false.
type Rule interface{ isRule() }

// All holds when each of its rules does.
type All []Rule

// Any holds when one of its rules does.
type Any []Rule

// Not holds when its rule does not.
type Not struct{ Rule Rule }

// Always holds for everyone, or for no one.
type Always bool

// Picked holds when one of Options was picked. In a grid, Options are of the
// scale, and Items are the statements of which one must have it; nil means any.
type Picked struct {
	Question *Question
	Options  []*Cell
	Items    []*Cell
}

// Op is a comparison.
type Op string

// The comparisons.
const (
	Less         Op = "<"
	LessEqual    Op = "<="
	Equal        Op = "="
	NotEqual     Op = "!="
	GreaterEqual Op = ">="
	Greater      Op = ">"
)

// Compare tests a number that was entered, for Item when the question has rows.
type Compare struct {
	Question *Question
	Item     *Cell
	Op       Op
	Value    float64
}

// Count tests how many of Options were picked; nil means every option that is
// not exclusive.
type Count struct {
	Question *Question
	Options  []*Cell
	Op       Op
	Value    int
}

// Answered holds when the question was asked and answered.
type Answered struct{ Question *Question }

// Unknown is a part of a rule that was not understood.
type Unknown struct{ Words string }

func (All) isRule()      {}
func (Any) isRule()      {}
func (Not) isRule()      {}
func (Always) isRule()   {}
func (Picked) isRule()   {}
func (Compare) isRule()  {}
func (Count) isRule()    {}
func (Answered) isRule() {}
func (Unknown) isRule()  {}
