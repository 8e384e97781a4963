package workbench

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"canvass/session/api"
	"canvass/session/api/uimessage"
)

// CallOutcome is how a tool call stands.
type CallOutcome int

// The outcomes.
const (
	CallRunning CallOutcome = iota
	CallDone
	CallDoubtful // done, with something for the user to look at
	CallFailed
)

// A CallSummary is a tool call in a few words. They may hold a model's text.
type CallSummary struct {
	Outcome CallOutcome
	Action  string // "Patch"
	Subject string // "line 55"
	Result  string // "+1 −1"
	Remarks []string
}

// String returns the summary on one line, and each remark on another.
func (s CallSummary) String() string {
	line := strings.TrimSpace(s.Action + " " + s.Subject)
	if s.Result != "" {
		line += " · " + s.Result
	}
	return strings.Join(append([]string{line}, s.Remarks...), "\n")
}

// callFields has the keys of the tools' inputs and outputs that a summary shows.
type callFields struct {
	api.PatchDocumentOutput
	Name, Query, Status, Notice, End string

	FileName                        string `json:"file_name"`
	Revision                        int
	Issues, Files, Scenarios, Shown []json.RawMessage
}

// Summarize describes a tool part.
func Summarize(call uimessage.Part) CallSummary {
	var in, out callFields
	// Whatever does not fit is just not shown.
	_, _ = json.Unmarshal(call.Input, &in), json.Unmarshal(call.Output, &out)
	s := CallSummary{Outcome: CallDone, Action: callAction(call.Tool()), Subject: cmp.Or(out.Label, in.Label, in.Query, out.Name, in.Name, out.FileName)}
	switch {
	case call.Open():
		s.Outcome = CallRunning
	case call.State != uimessage.OutputAvailable:
		reason, _, _ := strings.Cut(cmp.Or(call.ErrorText, "not allowed"), "\n")
		s.Outcome, s.Remarks = CallFailed, []string{reason}
	case out.Status == string(api.Cancelled):
		s.Outcome, s.Result = CallDoubtful, out.Status
	default:
		s.describe(call, out)
	}
	return s
}

func callAction(tool string) string {
	actions := map[string]string{
		api.ReadDocumentTool: "Read", api.SearchDocumentTool: "Search", api.OutlineDocumentTool: "Outline", api.WalkTool: "Walk",
		api.PatchDocumentTool: "Patch", api.SaveContentTool: "Save", api.AuditTool: "Audit", api.UpdateFindingTool: "Finding",
		api.ListFilesTool: "List files", api.ReadFileTool: "Read", api.ReadSpreadsheetTool: "Read",
		api.WriteFileTool: "Write", api.WriteSpreadsheetTool: "Write",
		api.GetQuestionnaireTool: "Questionnaire", api.SetQuestionnaireTool: "Set questionnaire",
	}
	return cmp.Or(actions[tool], strings.ToUpper(tool[:1])+strings.ReplaceAll(tool[1:], "_", " "))
}

func (s *CallSummary) describe(call uimessage.Part, out callFields) {
	heading, _, _ := strings.Cut(uimessage.Plain(call.Output), "\n")
	switch call.Tool() {
	case api.ReadDocumentTool:
		s.Result, _, _ = strings.Cut(strings.ToLower(heading), " of ")
	case api.SearchDocumentTool:
		s.Result = heading
	case api.OutlineDocumentTool, api.ReadFileTool:
		if i := strings.LastIndex(heading, ", "); i >= 0 {
			if s.Result = heading[i+2:]; call.Tool() == api.ReadFileTool {
				s.Subject = heading[:i]
			}
		}
	case api.PatchDocumentTool:
		s.describePatch(out.PatchDocumentOutput)
	case api.AuditTool:
		s.Result = counted(len(out.Issues), "finding")
	case api.UpdateFindingTool:
		s.Result = out.Status
	case api.ListFilesTool:
		s.Result = counted(len(out.Files), "file")
	case api.SaveContentTool, api.GetQuestionnaireTool, api.SetQuestionnaireTool:
		if s.Result = "none"; out.Revision > 0 {
			s.Result = fmt.Sprint("revision ", out.Revision)
		}
	default:
		if s.Result = out.End; out.Scenarios != nil {
			s.Result = counted(len(out.Scenarios), "scenario")
		}
	}
	if out.Notice != "" {
		s.Remarks = append(s.Remarks, out.Notice)
	}
}

func (s *CallSummary) describePatch(out api.PatchDocumentOutput) {
	if s.Result = fmt.Sprintf("+%d −%d", out.Added, out.Removed); len(out.Lines) > 0 {
		s.Subject = strings.TrimSpace(fmt.Sprintf("%s line %d", out.Label, out.Lines[0]))
	}
	if len(out.Lines) > 1 {
		s.Subject += fmt.Sprintf(" and %d more", len(out.Lines)-1)
	}
	for _, f := range out.NewFaults {
		s.Outcome, s.Remarks = CallDoubtful, append(s.Remarks, "New fault: "+f.Message)
	}
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
