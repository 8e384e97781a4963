package survey

import "context"

// Interview is one respondent's way through a survey. The engine and the
// browser both provide it, so that Preview and scenarios work with either.
type Interview interface {
	// Page returns what the respondent sees now.
	Page(ctx context.Context) (Page, error)
	// Answer fills in one question of the page, by its Label.
	Answer(ctx context.Context, label string, answer Answer) error
	// Next submits the page. A refused page stays, with its Errors set.
	Next(ctx context.Context) error
}

// End is how an interview ended.
type End string

// The ends.
const (
	NotEnded   End = ""
	Complete   End = "complete"
	Terminated End = "terminate"
	Overquota  End = "overquota"
	Stuck      End = "stuck"
	EndUnknown End = "unknown"
	// Ended is an end on a real page that does not say which of the first three it is.
	Ended End = "ended"
)

// Page is one screen of an interview.
type Page struct {
	Items  []Item
	End    End
	Reason string // the closing text, or why the end is Stuck or EndUnknown
}

// Item is a question or a text as it is shown: pipes filled in, masked options
// gone, lists in the order on screen.
type Item struct {
	Label               string
	Type                Type // Unstated for text that takes no answer
	Text, Hint          string
	Rows, Cols, Choices []Option
	NoAnswers           []Option
	PerColumn           bool
	Errors              []string
	Line                int // in the program; 0 when not known
}

// Option is a row, column or choice as it is shown.
type Option struct {
	Label string
	Text  string
	Open  bool // it has a text box
}

// Answer is everything entered for one question. An empty one leaves it blank.
type Answer []Mark

// Mark is one tick or entry. Row, Col and Choice are the Labels of options,
// each empty when the question lacks that axis; an opt-out box is a Row. Text
// is the number or words typed, or the words in an option's text box.
type Mark struct {
	Row    string `json:"row,omitempty"`
	Col    string `json:"col,omitempty"`
	Choice string `json:"choice,omitempty"`
	Text   string `json:"text,omitempty"`
}
