package workbench

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"canvass/session/api"
	"canvass/session/atomicfile"
	"canvass/session/report"
	"canvass/survey"
	"canvass/survey/audit/changes"
)

// WriteReport writes the tip's sign-off record, auditing it first if it has no
// audit. It replaces an earlier report, but no other file.
func (w *Workbench) WriteReport(ctx context.Context, path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".xlsx") {
		return fmt.Errorf("the report is a workbook, so its name must end in .xlsx, which %s does not", path)
	}
	if old, err := ReadFile(path); !errors.Is(err, fs.ErrNotExist) && !report.IsReport(old) {
		return fmt.Errorf("%s exists and is not an unedited report, so it was not replaced; choose another name", path)
	}
	record, err := w.record(ctx)
	if err != nil {
		return err
	}
	data, err := record.Bytes()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data, w.opts.Drafts.Docs().WriteOptions())
}

func (w *Workbench) record(ctx context.Context) (r report.Record, err error) {
	if err = errors.Join(w.SendDecisions(ctx), w.Refresh(ctx)); err != nil {
		return r, err
	}
	state := w.State()
	if state.Audit == nil || state.Audit.Outdated || state.Audit.Status != api.Completed {
		if state.Audit, err = w.RunAudit(ctx, AuditOptions{}); err != nil {
			return r, err
		}
	}
	if state.Audit.Status != api.Completed {
		return r, fmt.Errorf("there is no report, because the audit did not finish: %w", state.Audit.Error)
	}
	r = report.Record{
		ProgramName: state.Name, By: w.opts.Actor, At: time.Now(), Audit: state.Audit.Audit,
		Unsaved: w.doc.Snapshot().New.String() != state.Tip.Text,
	}
	if r.Revisions, err = w.backend.Revisions(ctx); err != nil {
		return r, err
	}
	if r.Questionnaires, err = w.backend.QuestionnaireRevisions(ctx); err != nil {
		return r, err
	}
	if r.Findings, err = w.decidedFindings(ctx, state.Audit); err != nil {
		return r, err
	}
	if r.Tests, err = w.testRecord(state); err != nil {
		return r, err
	}
	return r, w.addRounds(ctx, &r, state.Tip.Text)
}

// decidedFindings returns an audit's findings, and then the last decision on
// each that earlier audits had and it has not.
func (w *Workbench) decidedFindings(ctx context.Context, current *Audit) ([]report.Finding, error) {
	var all []report.Finding
	seen := map[string]bool{}
	for _, f := range current.Findings {
		all, seen[f.Key] = append(all, report.Finding{Finding: f.Finding, Revision: current.ContentRevision}), true
	}
	audits, err := w.backend.Audits(ctx)
	if err != nil {
		return nil, err
	}
	for _, a := range audits {
		findings, err := w.backend.Findings(ctx, a.ID)
		if err != nil {
			return nil, err
		}
		for _, f := range findings {
			if f.Status != api.Open && !seen[f.Key] {
				all, seen[f.Key] = append(all, report.Finding{Finding: f, Revision: a.ContentRevision, Earlier: true}), true
			}
		}
	}
	return all, nil
}

// addRounds compares each questionnaire with the one before. Only the latest
// round is set against the program, since later rounds overrule the others.
func (w *Workbench) addRounds(ctx context.Context, r *report.Record, text string) error {
	in, err := w.AuditInput(ctx, text)
	if err != nil {
		return err
	}
	r.Title = in.Program.Title
	var revised *survey.Survey
	for i, q := range r.Questionnaires {
		old, err := w.readQuestionnaire(ctx, q)
		if i > 0 {
			round := report.Round{Questionnaire: r.Questionnaires[i-1]}
			switch {
			case old == nil || revised == nil:
				round.Error = "It could not be compared with the revision before, as one of them cannot be read."
			case i > 1:
				round.Changes = changes.Between(old, revised)
			default:
				in.Questionnaire = revised
				latest, err := changes.Review(ctx, old, in)
				if err != nil {
					return err
				}
				round.Changes = latest.Changes
			}
			r.Rounds = append(r.Rounds, round)
		}
		if revised = old; api.HasCode(err, api.Offline) || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
	}
	return nil
}

func (w *Workbench) testRecord(state State) (report.Tests, error) {
	err := w.LoadTestbook()
	book := w.Testbook()
	tests := report.Tests{Plan: book.Plan, Results: map[string]report.Result{}}
	superseded := book.Questionnaire != "" && book.Questionnaire != state.Questionnaire.SHA256
	for id, r := range book.Results {
		tests.Results[id] = report.Result{Result: r.Result, Walker: string(r.Walker), Outdated: superseded || r.Program != state.Tip.SHA256}
	}
	return tests, err
}
