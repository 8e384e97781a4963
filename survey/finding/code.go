package finding

// Code is the kind of a fault.
type Code string

// The codes.
const (
	MissingQuestion        Code = "missing_question"
	ExtraQuestion          Code = "extra_question"
	QuestionOrder          Code = "question_order"
	TextMismatch           Code = "text_mismatch"
	TypeMismatch           Code = "type_mismatch"
	MissingOption          Code = "missing_option"
	ExtraOption            Code = "extra_option"
	OptionTextMismatch     Code = "option_text_mismatch"
	OptionCodeMismatch     Code = "option_code_mismatch"
	OptionOrder            Code = "option_order"
	ConditionMismatch      Code = "condition_mismatch"
	TerminateMismatch      Code = "terminate_mismatch"
	SkipMismatch           Code = "skip_mismatch"
	RandomizationMismatch  Code = "randomization_mismatch"
	AnchorMismatch         Code = "anchor_mismatch"
	ExclusiveMismatch      Code = "exclusive_mismatch"
	OpenEndMismatch        Code = "open_end_mismatch"
	RangeMismatch          Code = "range_mismatch"
	SelectionLimitMismatch Code = "selection_limit_mismatch"
	RequiredMismatch       Code = "required_mismatch"
	PipingMismatch         Code = "piping_mismatch"
	MaskingMismatch        Code = "masking_mismatch"
	SyntaxError            Code = "syntax_error"
	DuplicateLabel         Code = "duplicate_label"
	UndefinedReference     Code = "undefined_reference"
	ForwardReference       Code = "forward_reference"
	MissingPageBreak       Code = "missing_page_break"
	Unreachable            Code = "unreachable"
	DeadEnd                Code = "dead_end"
)

// Severity is how much harm a fault does.
type Severity string

// The severities.
const (
	Critical Severity = "critical" // changes who is interviewed, or loses data
	Major    Severity = "major"    // biases answers
	Minor    Severity = "minor"    // cosmetic
)

// Severity returns the usual severity of a fault of this kind.
func (c Code) Severity() Severity {
	switch c {
	case OptionOrder, AnchorMismatch:
		return Minor
	case ExtraQuestion, QuestionOrder, TextMismatch, ExtraOption, OptionTextMismatch,
		RandomizationMismatch, ExclusiveMismatch, OpenEndMismatch, RangeMismatch,
		SelectionLimitMismatch, RequiredMismatch, PipingMismatch:
		return Major
	default:
		return Critical
	}
}
