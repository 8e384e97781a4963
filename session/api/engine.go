package api

import (
	"context"
	"fmt"
	"path"
	"strings"

	"canvass/survey"
	"canvass/survey/interview"
	"canvass/survey/program"
	"canvass/survey/sheet"
)

// EngineOptions gathers the survey files that the engine reads when it runs a
// program's text: the quota workbook, and the data files that the text names.
func EngineOptions(ctx context.Context, files Files, text string) (interview.Options, error) {
	options := interview.Options{Files: map[string][]byte{}}
	list, err := files.Files(ctx)
	if err != nil {
		return options, fmt.Errorf("list the survey's files: %w", err)
	}
	for _, f := range list {
		isQuota := strings.EqualFold(f.Name, "quota.xls")
		if f.Status != FileReady || !isQuota && (!isDataFile(f.Name) || !strings.Contains(text, f.Name)) {
			continue
		}
		data, err := files.FileContent(ctx, f.ID)
		switch {
		case HasCode(err, NotFound):
		case err != nil:
			return options, fmt.Errorf("read %s: %w", f.Name, err)
		case isQuota:
			options.Quotas, options.QuotaError = sheet.Read(f.Name, data)
		default:
			options.Files[f.Name] = data
		}
	}
	return options, nil
}

func isDataFile(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".dat", ".txt", ".csv", ".tsv", ".tab":
		return true
	}
	return false
}

// CompileProgram reads a program's text and prepares it to run with the survey's files.
func CompileProgram(ctx context.Context, files Files, text string) (*interview.Program, error) {
	s, err := program.Read(text)
	if err != nil {
		return nil, err
	}
	if err := interview.Runnable(s); err != nil {
		return nil, err
	}
	options, err := EngineOptions(ctx, files, text)
	if err != nil {
		return nil, err
	}
	return interview.Compile(s, options), nil
}

// WalkInput is one respondent for the agent to take through the buffer.
type WalkInput struct {
	Answers []WalkAnswer `json:"answers" doc:"One entry for each tick or typed value. Other questions get a valid answer"`
	Through string       `json:"through,omitempty" doc:"A question's label. The answers not given are then chosen so as to get to it"`
}

// WalkAnswer is one tick or entry, by the labels of its question and options. One
// that has only a Question leaves that blank.
type WalkAnswer struct {
	Question string `json:"question"`
	Row      string `json:"row,omitempty"`
	Col      string `json:"col,omitempty"`
	Choice   string `json:"choice,omitempty"`
	Text     string `json:"text,omitempty" doc:"The number or words typed"`
}

// AnswersOf gathers ticks and entries by question.
func AnswersOf(given []WalkAnswer) map[string]survey.Answer {
	answers := map[string]survey.Answer{}
	for _, a := range given {
		answer := append(survey.Answer{}, answers[a.Question]...)
		if mark := (survey.Mark{Row: a.Row, Col: a.Col, Choice: a.Choice, Text: a.Text}); mark != (survey.Mark{}) {
			answer = append(answer, mark)
		}
		answers[a.Question] = answer
	}
	return answers
}
