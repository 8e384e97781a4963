package api

import (
	"fmt"
	"strings"

	"canvass/session/api/schema"
)

// Tool declares something that a model may call.
type Tool struct {
	Name        string
	Description string
	Input       *schema.Schema
}

// Declare returns the declaration of a tool whose input is an In.
func Declare[In any](name, description string) Tool {
	return Tool{name, description, schema.For[In]()}
}

// Check says what is wrong with a call's input, so that a model can correct it.
func (t Tool) Check(input []byte) error {
	if err := t.Input.Check(input); err != nil {
		return fmt.Errorf("bad arguments for %s: %w", t.Name, err)
	}
	return nil
}

// FindTool returns the tool with a name, or an error that lists the others.
func FindTool(tools []Tool, name string) (Tool, error) {
	names := make([]string, len(tools))
	for i, t := range tools {
		if names[i] = t.Name; t.Name == name {
			return t, nil
		}
	}
	return Tool{}, fmt.Errorf("there is no tool %q; the tools are: %s", name, strings.Join(names, ", "))
}

// InterruptedCall is the result of a call that a crash left open.
const InterruptedCall = "interrupted before it gave a result; check whether it took effect before trying again"

// The tools that a client runs, since only it has the buffer and the user.
const (
	ReadDocumentTool    = "read_document"
	SearchDocumentTool  = "search_document"
	OutlineDocumentTool = "outline_document"
	PatchDocumentTool   = "apply_document_patch"
	SaveContentTool     = "save_survey_content"
	AuditTool           = "audit_against_questionnaire"
	WalkTool            = "walk_respondent"
	UpdateFindingTool   = "update_audit_finding"
)

// The tools that a backend runs.
const (
	ListFilesTool        = "list_survey_files"
	ReadFileTool         = "read_survey_file"
	WriteFileTool        = "write_survey_file"
	ReadSpreadsheetTool  = "read_survey_spreadsheet"
	WriteSpreadsheetTool = "write_survey_spreadsheet"
	GetQuestionnaireTool = "get_questionnaire_revision"
	SetQuestionnaireTool = "set_questionnaire_revision"
)

// ClientTools declares the tools that a backend offers to the model and then
// waits for the client to run.
func ClientTools() []Tool {
	return []Tool{
		Declare[ReadDocumentInput](ReadDocumentTool,
			"Read part of the survey program in the user's editor, unsaved edits included. Give a label or a line range. "+
				"Each line starts with its number and a tab, which are not part of the text."),
		Declare[SearchDocumentInput](SearchDocumentTool,
			"Find the lines of the program that hold some text, in any case. Use it to find what refers to a label before you change it."),
		Declare[OutlineDocumentInput](OutlineDocumentTool,
			"List the program's questions and routing elements with their lines, a page at a time."),
		Declare[PatchDocumentInput](PatchDocumentTool,
			"Edit the program in the user's editor. All edits apply or none does. Each old_text must occur exactly once in the text "+
				"as it is before this call, and edits may not overlap. Nothing is saved. The result names any fault that the patch introduced."),
		Declare[WalkInput](WalkTool,
			"Run one respondent through the program in the editor, unsaved edits included, to check a change to logic. "+
				"It returns the questions shown, how the interview ended, and what each condition gave and why. Nothing is recorded."),
		Declare[SaveContentInput](SaveContentTool,
			"Save the editor's text as a new revision, only when the user asks for that. The user must agree, and the edits stay marked as unreviewed."),
		Declare[NoInput](AuditTool,
			"Audit the last saved revision, not unsaved edits, against the questionnaire. The user sees the findings as a checklist. "+
				"Their line numbers refer to that revision."),
		Declare[NoInput](DiscoverTool,
			"Plan test scenarios from the questionnaire alone. The user sees them in the Scenarios tab, and runs them there."),
		Declare[UpdateFindingInput](UpdateFindingTool,
			"Mark an audit finding as resolved once you have patched it, or as dismissed if it is not a fault."),
	}
}

// NoInput is the input of a tool that takes none.
type NoInput struct{}

// ReadDocumentInput chooses lines of the buffer. Lines are 1-based.
type ReadDocumentInput struct {
	StartLine   int    `json:"start_line,omitempty"`
	EndLine     int    `json:"end_line,omitempty"`
	Label       string `json:"label,omitempty" doc:"A question or other labelled element, read whole"`
	StartColumn int    `json:"start_column,omitempty" doc:"Only to go on inside a very long line"`
}

// SearchDocumentInput is a search of the buffer.
type SearchDocumentInput struct {
	Query     string `json:"query"`
	Regex     bool   `json:"regex,omitempty" doc:"The query is an RE2 expression"`
	StartLine int    `json:"start_line,omitempty"`
}

// OutlineDocumentInput chooses a page of the outline.
type OutlineDocumentInput struct {
	StartLine int `json:"start_line,omitempty"`
}

// PatchDocumentInput is a set of edits to the buffer.
type PatchDocumentInput struct {
	Edits []TextEdit `json:"edits"`
}

// TextEdit replaces the one place that has OldText.
type TextEdit struct {
	OldText string `json:"old_text" doc:"Exact text, with just enough around it to be unique"`
	NewText string `json:"new_text"`
}

// PatchDocumentOutput says what a patch did.
type PatchDocumentOutput struct {
	Applied int    `json:"applied"` // edits
	Lines   []int  `json:"lines"`   // where each change now starts, 1-based, in order
	Label   string `json:"label,omitempty"`
	Added   int    `json:"lines_added"`
	Removed int    `json:"lines_removed"`
	// NewFaults are those that the program did not have before the patch.
	NewFaults []Issue `json:"new_faults,omitempty"`
	Note      string  `json:"note,omitempty"`
}

// SaveContentInput describes a save.
type SaveContentInput struct {
	Message string `json:"message,omitempty" doc:"One line on what changed"`
}

// SaveContentOutput is the tip after the agent's save.
type SaveContentOutput struct {
	Revision int    `json:"revision"`
	Notice   string `json:"notice,omitempty"`
}

// AuditOutput is the one result of the audit tool.
type AuditOutput struct {
	AuditID    string    `json:"audit_id"`
	WorkflowID string    `json:"workflow_id"`
	Status     RunStatus `json:"status"`
	Issues     []Issue   `json:"issues"`
	Unchecked  []string  `json:"unchecked,omitempty"`
	Note       string    `json:"note,omitempty"`
}

// Issue is as much of a finding as a model needs.
type Issue struct {
	ID        string        `json:"id,omitempty"`
	Code      string        `json:"code"`
	Label     string        `json:"label,omitempty"`
	Message   string        `json:"message"`
	StartLine int           `json:"start_line,omitempty"`
	EndLine   int           `json:"end_line,omitempty"`
	Quote     string        `json:"questionnaire_says,omitempty"`
	Status    FindingStatus `json:"status,omitempty"` // left out while open
}

// UpdateFindingInput is a decision on a finding.
type UpdateFindingInput struct {
	FindingID string        `json:"finding_id"`
	Status    FindingStatus `json:"status" enum:"resolved,dismissed,open"`
	Note      string        `json:"note,omitempty" doc:"What you changed, or why it is not a fault"`
	AuditID   string        `json:"audit_id,omitempty" doc:"By default the audit on the user's checklist"`
}
