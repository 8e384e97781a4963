package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"canvass/agent/local"
	"canvass/session"
	"canvass/session/api"
	"canvass/session/atomicfile"
	"canvass/session/workbench"
	"canvass/survey/finding"
)

type auditOptions struct {
	survey, questionnaire, session string
	draft, ai, json                bool
}

func auditCommand(a *app) *cobra.Command {
	var o auditOptions
	cmd := &cobra.Command{
		Use:   "audit SURVEY",
		Short: "List where a program differs from its questionnaire",
		Long: "Audit compares the saved program with its questionnaire, and lists the findings and what it\n" +
			"could not check. It exits with 1 if a finding is open, and writes nothing beside the survey.",
		Example: "  canvass audit survey.xml -q questionnaire.docx",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			o.survey = args[0]
			return runAudit(cmd.Context(), a, o)
		},
	}
	questionnaireFlag(cmd, &o.questionnaire)
	draftFlag(cmd, &o.draft)
	jsonFlag(cmd, &o.json)
	cmd.Flags().BoolVar(&o.ai, "ai", false, "send what the rules leave unchecked to the model")
	cmd.Flags().StringVar(&o.session, "session", "", "also write the findings as a new session `FILE`")
	return cmd
}

// auditResult is what audit prints.
type auditResult struct {
	Issues    []api.Finding       `json:"issues"`
	Unchecked []finding.Unchecked `json:"unchecked"`
	Queries   []finding.Query     `json:"queries"`
	Coverage  finding.Coverage    `json:"coverage"`
}

func runAudit(ctx context.Context, a *app, o auditOptions) error {
	if _, err := os.Lstat(o.session); err == nil {
		return fmt.Errorf("%s already exists, and a session file is never written over", o.session)
	}
	s, err := a.open(ctx, o.survey, readOnly)
	if err != nil {
		return err
	}
	defer s.Close()
	if err := s.setQuestionnaire(ctx, o.questionnaire); err != nil {
		return err
	}
	req := api.AuditRequest{QuestionnaireOptional: true, AI: o.ai}
	if o.draft {
		text, err := s.text(ctx, true)
		if err != nil {
			return err
		}
		req.Draft = &text
	}
	info, findings, err := api.RunAudit(ctx, s, req)
	if err != nil {
		return err
	}
	q, _ := s.Questionnaire(ctx) // without one, the user is told so
	if o.session != "" {
		if err := writeSession(ctx, s, o.session, req, info, q.FileName, findings); err != nil {
			return err
		}
	}
	a.warnOfQuestionnaire(ctx, s, q)
	return a.printAudit(s.bench.Name, o, auditResult{orEmpty(findings), orEmpty(info.Unchecked), orEmpty(info.Queries), info.Coverage})
}

// warnOfQuestionnaire says so if there is none, or if its file has changed since it was set.
func (a *app) warnOfQuestionnaire(ctx context.Context, files api.Files, q api.Questionnaire) {
	if q.Revision == 0 {
		a.notef("No questionnaire is set, so the program is checked only against itself. Name one with -q FILE.\n")
	} else if notice := workbench.QuestionnaireNotice(ctx, files, q); notice != "" {
		a.notef("%s\n", notice)
	}
}

// orEmpty makes a nil slice print as [] in JSON.
func orEmpty[T any](s []T) []T {
	if s == nil {
		return []T{}
	}
	return s
}

func writeSession(ctx context.Context, s *openSurvey, path string, req api.AuditRequest, info api.Audit, questionnaire string, findings []api.Finding) error {
	source := session.Audit{Program: s.bench.Name, Questionnaire: questionnaire, Actor: s.bench.Actor}
	if req.Draft != nil {
		source.Text = *req.Draft
	} else {
		audited, err := s.Revision(ctx, info.ContentRevision)
		if err != nil {
			return err
		}
		source.Text = audited.Text
	}
	file, err := local.NewSession(source, findings)
	if err != nil {
		return err
	}
	return atomicfile.Create(path, file.Bytes(), s.bench.Drafts.Docs().WriteOptions())
}

func (a *app) printAudit(name string, o auditOptions, r auditResult) error {
	open, fixable := 0, 0
	for _, f := range r.Issues {
		if f.Status == api.Dismissed {
			continue
		}
		if open++; f.Fixable {
			fixable++
		}
		if !o.json {
			a.printFinding(name, f.Finding)
		}
	}
	if o.json {
		if err := a.printJSON(r); err != nil {
			return err
		}
	} else {
		a.printRemarks(r)
		a.printf("%s\n", auditSummary(r, open, fixable))
	}
	if open > 0 {
		return errFaults
	} else if r.Coverage.Empty() {
		return fmt.Errorf("none of the questionnaire could be compared with %s, so this is no pass; canvass outline shows how each was read", name)
	}
	return nil
}

// printFinding begins with FILE:LINE, which editors and terminals can follow.
func (a *app) printFinding(name string, f finding.Finding) {
	if f.StartLine > 0 {
		name = fmt.Sprintf("%s:%d", name, f.StartLine)
	}
	tags := string(f.Code)
	if f.Fixable {
		tags += ", fixable"
	}
	if f.FromModel {
		tags += ", from the model"
	}
	a.printf("%s: %s (%s)\n    %s\n", name, strings.TrimSpace(string(f.Severity)+" "+f.Label), tags, oneLine(f.Message))
	if f.Quote != "" {
		a.printf("    %s: %s\n", strings.TrimSuffix("Questionnaire, "+f.Place, ", "), oneLine(f.Quote))
	}
	if f.Example != nil && !strings.Contains(f.Message, f.Example.Summary) {
		a.printf("    For example, %s\n", oneLine(f.Example.Summary))
	}
	a.printf("\n")
}

func (a *app) printRemarks(r auditResult) {
	if len(r.Queries) > 0 {
		a.printf("Queries for the client:\n")
		for _, q := range r.Queries {
			a.printf("    %s\n", oneLine(q.Label+" "+q.Message))
		}
		a.printf("\n")
	}
	if len(r.Unchecked) > 0 {
		a.printf("Not checked:\n")
		for _, u := range r.Unchecked {
			a.printf("    %s (%s)\n", oneLine(u.Label+" "+u.Text), oneLine(u.Reason))
		}
		a.printf("\n")
	}
}

func auditSummary(r auditResult, open, fixable int) string {
	parts := []string{count(open, "finding")}
	if fixable > 0 {
		parts = append(parts, fmt.Sprintf("%d fixable with canvass draft fix", fixable))
	}
	if dismissed := len(r.Issues) - open; dismissed > 0 {
		parts = append(parts, fmt.Sprintf("%d dismissed", dismissed))
	}
	parts = append(parts, fmt.Sprintf("%d not checked", len(r.Unchecked)))
	if r.Coverage.Questions > 0 {
		parts = append(parts, fmt.Sprintf("%d of %s paired", r.Coverage.Paired, count(r.Coverage.Questions, "question")))
	}
	return strings.Join(parts, ", ") + "."
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }
