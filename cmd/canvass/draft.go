package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/session/store"
	"canvass/session/workbench"
	"canvass/survey/textfile"
)

// draftRun is one run of a draft command on its survey.
type draftRun struct {
	*app
	survey *openSurvey
	bench  *workbench.Workbench
	args   []string // those after SURVEY
	json   bool
	result draftResult
}

// draftResult is what every draft command prints for --json.
type draftResult struct {
	Revision   int           `json:"revision"`
	Unsaved    bool          `json:"unsaved"`
	Unreviewed int           `json:"unreviewed"`
	Conflicts  int           `json:"conflicts"`
	SetAside   []store.Aside `json:"set_aside"`

	Diff   *string       `json:"diff,omitempty"`
	Fixed  []api.Finding `json:"fixed,omitzero"`
	Left   []api.Finding `json:"left,omitzero"`
	Pushed bool          `json:"pushed,omitempty"`
}

func draftCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "draft",
		Short: "Fix, review and save without a screen",
		Long:  "The draft is the workbench's buffer and reviewed base. Only save changes the program.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cmd.SetOut(a.stderr)
			_ = cmd.Usage()
			return fmt.Errorf("name one of the commands above")
		},
	}
	cmd.AddCommand(
		draftFixCommand(a),
		a.draftVerb("diff SURVEY", "Show the unreviewed hunks as a unified diff", cobra.ExactArgs(1), readOnly, (*draftRun).diff),
		a.draftVerb("accept SURVEY", "Accept every hunk, without saving", cobra.ExactArgs(1), readWrite, (*draftRun).accept),
		a.draftVerb("discard SURVEY", "Discard every unreviewed hunk, and set the old buffer aside", cobra.ExactArgs(1), readWrite, (*draftRun).discard),
		a.draftVerb("load SURVEY FILE", "Put FILE in the buffer, and set the old buffer aside", cobra.ExactArgs(2), readWrite, (*draftRun).load),
		a.draftVerb("restore SURVEY [ID]", "Bring back what was set aside", cobra.RangeArgs(1, 2), readWrite, (*draftRun).restore),
		a.draftVerb("status SURVEY", "Show the draft's state, and what is set aside", cobra.ExactArgs(1), readOnly, (*draftRun).status),
		draftSaveCommand(a),
	)
	return cmd
}

func (a *app) draftVerb(use, short string, args cobra.PositionalArgs, mode access, act func(*draftRun, context.Context) error) *cobra.Command {
	r := &draftRun{app: a}
	cmd := &cobra.Command{Use: use, Short: short, Args: args}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.withWorkbench(cmd.Context(), args[0], mode, func(s *openSurvey, w *workbench.Workbench) error {
			r.survey, r.bench, r.args = s, w, args[1:]
			if err := act(r, cmd.Context()); err != nil || !r.json {
				return err
			}
			state, now := w.State(), w.Document().Snapshot()
			buffer := now.New.String()
			r.result.Revision, r.result.SetAside = state.Tip.Number, orEmpty(state.Asides)
			r.result.Unsaved, r.result.Unreviewed, r.result.Conflicts = buffer != state.Tip.Text, len(now.Hunks), workbench.Conflicts(buffer)
			return a.printJSON(r.result)
		})
	}
	jsonFlag(cmd, &r.json)
	return cmd
}

// sayf prints for people.
func (r *draftRun) sayf(format string, args ...any) {
	if !r.json {
		r.printf(format+"\n", args...)
	}
}

func (r *draftRun) hunks() int { return len(r.bench.Document().Snapshot().Hunks) }

func (r *draftRun) unreviewed() string { return count(r.hunks(), "unreviewed hunk") }

func draftFixCommand(a *app) *cobra.Command {
	var questionnaire string
	cmd := a.draftVerb("fix SURVEY", "Apply every rule fix to the buffer", cobra.ExactArgs(1), readWrite,
		func(r *draftRun, ctx context.Context) error { return r.fix(ctx, questionnaire) })
	questionnaireFlag(cmd, &questionnaire)
	return cmd
}

func (r *draftRun) fix(ctx context.Context, questionnaire string) error {
	if err := r.survey.setQuestionnaire(ctx, questionnaire); err != nil {
		return err
	}
	// The tip's audit is recorded first, as the record of what the fixes resolved.
	if err := r.bench.Refresh(ctx); err != nil {
		return err
	}
	r.warnOfQuestionnaire(ctx, r.survey, r.bench.State().Questionnaire)
	if err := r.bench.EnsureAudit(ctx); err != nil {
		return err
	}
	fixed, left, err := r.bench.FixAfresh(ctx)
	if err == nil {
		err = r.bench.Flush(ctx)
	}
	if err != nil {
		return err
	}
	r.result.Fixed, r.result.Left = orEmpty(fixed), []api.Finding{}
	for _, f := range fixed {
		r.sayf("fixed  %s", oneLine(f.Label+" "+f.Message))
	}
	for _, f := range left {
		if f.Status != api.Dismissed {
			r.result.Left = append(r.result.Left, f)
			r.sayf("left   %s", oneLine(f.Label+" "+f.Message))
		}
	}
	r.sayf("Fixed %s and left %d. The draft has %s.", count(len(fixed), "finding"), len(r.result.Left), r.unreviewed())
	if len(fixed) > 0 {
		r.sayf("Review with canvass draft diff, then canvass draft save.")
	}
	return nil
}

func (r *draftRun) diff(context.Context) error {
	name := r.bench.State().Name
	unified := r.bench.Document().Snapshot().Unified("a/"+name, "b/"+name)
	if r.result.Diff = &unified; r.json {
		return nil
	}
	// A line's CR is part of the diff, which patch must be able to apply.
	for i, part := range strings.Split(unified, "\r\n") {
		if i > 0 {
			fmt.Fprint(r.stdout, "\r\n")
		}
		r.printf("%s", part)
	}
	return nil
}

func (r *draftRun) accept(ctx context.Context) error {
	n := r.hunks()
	r.bench.Document().AcceptAll()
	if err := r.bench.Flush(ctx); err != nil {
		return err
	}
	r.sayf("Accepted %s. Nothing is saved until canvass draft save.", count(n, "hunk"))
	return nil
}

func (r *draftRun) discard(ctx context.Context) error {
	n := r.hunks()
	if err := r.bench.Discard(ctx); err != nil {
		return err
	}
	if n == 0 {
		r.sayf("There is no unreviewed hunk to discard.")
	} else {
		r.sayf("Discarded %s. Bring the old buffer back with canvass draft restore.", count(n, "hunk"))
	}
	return nil
}

func (r *draftRun) load(ctx context.Context) error {
	data, _, err := store.ReadProgram(r.args[0])
	if err != nil {
		return err
	}
	text, _ := textfile.Decode(data)
	if err := r.bench.Load(ctx, text); err != nil {
		return err
	}
	r.sayf("Loaded %s. The draft has %s.", r.args[0], r.unreviewed())
	return nil
}

func (r *draftRun) restore(ctx context.Context) error {
	conflicts, err := r.bench.Restore(ctx, strings.Join(r.args, ""))
	if err != nil {
		return err
	}
	r.sayf("Restored. The draft has %s.", r.unreviewed())
	if conflicts > 0 {
		r.sayf("It has %s with the saved program, marked by %q.", count(conflicts, "conflict"), diffview.ConflictStart)
	}
	return nil
}

func (r *draftRun) status(context.Context) error {
	state, plan := r.bench.State(), r.bench.PlanSave()
	r.sayf("%s is at revision %d. The draft has %s and %s.", state.Name, state.Tip.Number, count(len(plan.Diff().Hunks), "unsaved change"), r.unreviewed())
	for _, a := range state.Asides {
		r.sayf("%s  set aside %s from revision %d, when %s", a.ID, a.At.Local().Format(time.DateTime), a.TipRevision, a.Reason)
	}
	return nil
}

func draftSaveCommand(a *app) *cobra.Command {
	var opts workbench.SaveOptions
	cmd := a.draftVerb("save SURVEY", "Accept every hunk and write the program", cobra.ExactArgs(1), readWrite,
		func(r *draftRun, ctx context.Context) error { return r.save(ctx, opts) })
	cmd.Flags().StringVarP(&opts.Message, "message", "m", "", "describe the revision")
	cmd.Flags().BoolVar(&opts.Force, "force", false, "save in spite of conflict marks, or of harm to a live survey's answers")
	return cmd
}

func (r *draftRun) save(ctx context.Context, opts workbench.SaveOptions) error {
	state, plan := r.bench.State(), r.bench.PlanSave()
	if len(state.Asides) > 0 && plan.Buffer.String() == plan.Tip.Text {
		switch last := state.Asides[0]; {
		case last.Reason == store.TipMoved && last.TipRevision == plan.Tip.Number-1:
			return fmt.Errorf("not saved: %s was changed elsewhere, and your draft is set aside; canvass draft restore replays it", state.Name)
		case last.Reason == store.Rescued && last.TipSHA256 == plan.Tip.SHA256:
			return errors.New("not saved: your draft could not be written here, and is set aside; once it can, canvass draft restore brings it back")
		}
	}
	if n := plan.Conflicts(); n > 0 && !opts.Force {
		return fmt.Errorf("not saved: the buffer still has %s, marked by %q; settle that first, or use --force", count(n, "conflict"), diffview.ConflictStart)
	}
	saved, err := r.bench.Save(ctx, plan, opts)
	if _, stopped := errors.AsType[*workbench.GuardError](err); stopped {
		return fmt.Errorf("%w\nTo save it all the same, use --force", err)
	} else if api.HasCode(err, api.UpstreamPushFailed) {
		reasons := api.ListPlatformErrors(api.AsError(err).Details.Errors)
		return errors.New(strings.TrimSpace(fmt.Sprintf("%v (%s)\n%s", err, api.UpstreamPushFailed, reasons)))
	} else if err != nil {
		return err
	}
	if r.result.Pushed = saved.Pushed; saved.Notice != "" {
		r.notef("%s\n", saved.Notice)
	}
	if saved.Number == plan.Tip.Number {
		r.sayf("There is nothing to save: %s is at revision %d.", state.Name, saved.Number)
	} else {
		r.sayf("Saved %s as revision %d.", state.Name, saved.Number)
	}
	if saved.Pushed {
		r.sayf("The platform has it too.")
	}
	return nil
}
