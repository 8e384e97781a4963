// Package preview is the Preview tab: the survey as a respondent takes it, run
// from the unsaved buffer by the engine, or on the platform through a browser.
package preview

import (
	"context"
	"errors"
	"time"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/survey"
	"canvass/survey/interview"
	"canvass/survey/interview/web"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// typingPause is how long the buffer must rest before it is compiled again.
const typingPause = 150 * time.Millisecond

// Options is what the tab cannot do by itself.
type Options struct {
	// Browse takes the survey at a URL in a browser, until release is called.
	Browse func(ctx context.Context, url string) (i survey.Interview, release func(), err error)
	// OpenURL shows a link in the user's own browser.
	OpenURL func(url string) error
}

// Pane shows one page of an interview.
type Pane struct {
	pane.Base
	wb   *workbench.Workbench
	opts Options

	program  *interview.Program
	compiled uint64 // the document's version that it is of
	request  int    // of the newest load; older results are dropped
	loading  bool
	failed   error

	traits  interview.Traits
	local   *interview.Interview
	caption string // what the respondent is there to show

	upstream upstream
	server   *web.Server // once the buffer is served as web pages

	page    survey.Page
	form    *form
	facts   facts
	list    kit.List
	across  int        // the cursor's cell in its line
	input   *kit.Input // set while that cell is typed in
	targets []target
	formTop int
}

// loaded is a compiled buffer, and the respondent who was asked for, if one was.
type loaded struct {
	request   int
	version   uint64
	program   *interview.Program
	interview *interview.Interview
	caption   string
	err       error
}

type rested struct{ version uint64 }

// New returns the tab. It compiles nothing until it is shown.
func New(wb *workbench.Workbench, opts Options) *Pane {
	return &Pane{wb: wb, opts: opts, form: &form{}, traits: interview.Traits{Seed: 1}}
}

// Typing reports whether a box is being typed in.
func (p *Pane) Typing() bool { return p.input != nil }

// Update follows the buffer, and takes requests from other tabs.
func (p *Pane) Update(msg tea.Msg) pane.Intent {
	switch msg := msg.(type) {
	case pane.Shown:
		p.input = nil // the key that showed the tab was not meant for a box
		return pane.Batch{p.refresh(), p.watchUpstream()}
	case pane.Changed:
		return pane.Batch{p.awaitRest(), p.watchUpstream()}
	case rested:
		if msg.version == p.version() {
			return p.refresh()
		}
	case pane.WalkTo:
		return p.walkTo(msg)
	case pane.Replay:
		traits := p.traits
		return p.load(func(_ context.Context, program *interview.Program) (*interview.Interview, string, error) {
			return program.Replay(traits, msg.Answers, stopFor(program, traits, msg)), msg.Title, nil
		})
	case loaded:
		return p.take(msg)
	case served:
		p.server = msg.server
		return p.serve()
	case tea.KeyPressMsg, tea.PasteMsg:
		p.typeIn(msg)
	case tea.MouseMsg:
		return p.mouse(msg)
	}
	return p.updateUpstream(msg)
}

func (p *Pane) version() uint64 { return p.wb.Document().Snapshot().Version }

func (p *Pane) current() bool { return p.request > 0 && p.compiled == p.version() }

func (p *Pane) awaitRest() pane.Intent {
	if !p.Visible && p.server == nil || p.current() {
		return nil
	}
	version := p.version()
	return pane.Command(tea.Tick(typingPause, func(time.Time) tea.Msg { return rested{version} }))
}

// refresh compiles the buffer if it has changed.
func (p *Pane) refresh() pane.Intent {
	if p.loading || p.current() {
		return nil
	}
	return p.load(nil)
}

// load compiles the buffer, then lets start, if given, find the respondent to show.
func (p *Pane) load(start func(context.Context, *interview.Program) (*interview.Interview, string, error)) pane.Intent {
	p.request++
	p.loading = true
	snapshot := p.wb.Document().Snapshot()
	result := loaded{request: p.request, version: snapshot.Version}
	return pane.Async(func(ctx context.Context) tea.Msg {
		if result.program, result.err = api.CompileProgram(ctx, p.wb.Backend(), snapshot.New.String()); result.err == nil && start != nil {
			result.interview, result.caption, result.err = start(ctx, result.program)
		}
		return result
	})
}

// stopFor returns the label at which a replay stops: the one asked for if the
// respondent is shown it, else the first that they are shown after passing it.
// Going further would show an ending that has nothing to do with it.
func stopFor(program *interview.Program, traits interview.Traits, r pane.Replay) string {
	trial := program.Replay(traits, r.Answers, r.StopAt)
	if r.StopAt == "" || trial.Shows(r.StopAt) {
		return r.StopAt
	}
	passed := false
	for _, step := range trial.Respondent().Steps {
		label := step.Node.Head().Label
		if passed = passed || label == r.StopAt; passed && step.Shown {
			return label
		}
	}
	return ""
}

func (p *Pane) walkTo(to pane.WalkTo) pane.Intent {
	return p.load(func(ctx context.Context, program *interview.Program) (*interview.Interview, string, error) {
		if to.Label == "" {
			if to.Label = program.LabelAt(to.Line); to.Label == "" {
				return nil, "", errors.New("no question follows that line")
			}
		}
		found, err := program.Seek(ctx, to.Label)
		return found, "A respondent who gets to " + to.Label, err
	})
}

// take shows what was loaded. Without a respondent of its own, the present one
// is replayed through the new program and stays on their page.
func (p *Pane) take(l loaded) pane.Intent {
	if l.request != p.request {
		return nil
	}
	p.loading, p.compiled, p.failed = false, l.version, nil
	if l.program == nil {
		p.failed = l.err
		return p.awaitRest()
	}
	if p.program = l.program; p.server != nil {
		p.server.SetProgram(p.program)
	}
	samePage := false
	switch {
	case l.err == nil && l.interview != nil:
		p.upstream.leave()
		p.local, p.caption, p.traits = l.interview, l.caption, l.interview.Traits()
	case p.local != nil:
		p.keepAnswers()
		p.local, samePage = p.local.Resume(p.program), true
	default:
		p.local = p.program.Interview(p.traits)
	}
	if !p.upstream.taking() {
		p.showLocal(samePage)
	}
	return pane.Batch{pane.Fail(l.err), p.awaitRest()}
}

// keepAnswers gives the engine what is on the form, so that it outlasts the page.
func (p *Pane) keepAnswers() {
	if !p.upstream.taking() {
		_ = enter(context.Background(), p.local, p.form.answers()) // the form was made from this very page
	}
}

type labelled struct {
	label  string
	answer survey.Answer
}

func (f *form) answers() []labelled {
	var answers []labelled
	for _, q := range f.questions {
		if len(q.cells) > 0 {
			answers = append(answers, labelled{q.Label, q.answer()})
		}
	}
	return answers
}

func enter(ctx context.Context, i survey.Interview, answers []labelled) error {
	for _, a := range answers {
		if err := i.Answer(ctx, a.label, a.answer); err != nil {
			return err
		}
	}
	return nil
}

// showLocal shows the engine's page. The engine works in memory, so this and
// the steps that lead to it run on the event loop and keep pace with the keys.
func (p *Pane) showLocal(samePage bool) {
	page, _ := p.local.Page(context.Background())
	p.facts = factsOf(p.local)
	p.show(page, p.local.Entered, samePage)
}

// show lays a page out. The cursor goes to the first refused question, stays
// where it is on the same page, and otherwise starts at the top.
func (p *Pane) show(page survey.Page, entered func(string) survey.Answer, samePage bool) {
	p.page, p.form, p.input = page, newForm(page, entered), nil
	if !samePage {
		p.list, p.across = kit.List{}, 0
	}
	p.list.SetLen(len(p.form.lines))
	for i, l := range p.form.lines {
		if len(l.question.Errors) > 0 && !samePage {
			p.list.Select(i)
			break
		}
	}
}
