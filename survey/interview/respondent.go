package interview

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/python"
)

// Device is what a respondent takes the survey on.
type Device string

// The devices.
const (
	Desktop    Device = ""
	Smartphone Device = "smartphone"
	Tablet     Device = "tablet"
)

// DeviceNamed returns the device of that name.
func DeviceNamed(name string) (Device, error) {
	switch device := Device(name); device {
	case Desktop, "desktop":
		return Desktop, nil
	case Smartphone, Tablet:
		return device, nil
	}
	return Desktop, fmt.Errorf("the device must be desktop, smartphone or tablet, not %q", name)
}

// Traits are what a respondent brings to a survey, besides answers. The same
// traits and answers always give the same interview.
type Traits struct {
	Seed      uint64            // of every shuffle and random choice
	Variables map[string]string // from the URL; "list" names the sample source
	Device    Device
	// Anyone makes the device, the pace, the survey's state and the URL
	// variables not given unknown, for a caller whose conclusions must hold for
	// every respondent.
	Anyone bool
}

// Driver takes one respondent through a program. Its zero value gives the
// simplest valid answer to each question.
type Driver struct {
	Traits
	// Answer is asked for each question that is shown, and again while the
	// answer is refused. It may return the Prompt's Simplest, Random or Complete.
	Answer func(*Prompt) survey.Answer
	// Attempts is how often a page is submitted before the respondent is stuck.
	// 0 allows enough for the Prompt's own answers to get past most validate code.
	Attempts int
	// Reach is called as the flow comes to each node, before its condition.
	Reach func(*Respondent, survey.Node)
	// PastFaults goes on after an error in the program, with what the faulty
	// code would have given unknown. Otherwise the respondent is stuck there.
	PastFaults bool

	tally tally // how full the quota cells are; nil leaves them all empty
}

// Respondent is the state of one interview. It is for one goroutine.
type Respondent struct {
	Trace

	program *Program
	driver  Driver
	thread  python.Thread
	chance  rand.PCG   // behind the program's own random numbers
	whim    *rand.Rand // behind the respondent's answers

	stack    []cursor
	detour   detour
	current  *node
	page     []*Prompt
	finishes bool // a <finish> ends the interview after this page
	stopped  bool
	endings  []possibleEnd
	pages    int
	jumps    map[*node]jumpCount
	asked    []*Prompt

	values     []python.Value // the slots of every question
	states     []answerState
	orders     map[orderKey]*order
	texts      map[*cell]python.Value // wording that code replaced
	persistent map[string]python.Value
	markers    []marker
	cells      []*quotaCell    // the quota cells that the respondent is in
	blind      *python.Unknown // code may have written to any hidden question
	validating *Prompt

	budget, codeBudget int
	running            bool // code is running, so more code runs inline
	aside              bool // what runs is not part of the interview, and cannot end it
	withinText         bool // a text is being filled in
	pipes              int  // how many more texts may be filled into it
	noted              map[Note]bool
}

const defaultAttempts = 80

// Run takes one respondent from the start until they end or are stopped.
func (p *Program) Run(d Driver) *Respondent {
	r := p.start(d)
	for r.going() {
		r.answerPage()
	}
	return r
}

func (p *Program) newRespondent(d Driver) *Respondent {
	r := &Respondent{
		program:    p,
		driver:     d,
		whim:       rand.New(rand.NewPCG(d.Seed, 1)),
		values:     make([]python.Value, p.slots),
		states:     make([]answerState, len(p.questions)),
		budget:     respondentBudget,
		codeBudget: codeBudget,
	}
	r.Steps = make([]Step, 0, min(len(p.nodes), 128))
	r.chance.Seed(d.Seed, 2)
	r.thread = python.Thread{Env: (*environment)(r), Random: rand.New(&r.chance), Now: p.now, Shared: p.shared}
	return r
}

// start brings a new respondent to the first page.
func (p *Program) start(d Driver) *Respondent {
	r := p.newRespondent(d)
	for _, note := range p.loading {
		if note.Kind == Fault {
			r.fault(note.Line, note.Reason, nil)
		} else if r.note(note); note.Reason == python.ErrBudget.Error() {
			r.mayEnd(survey.Stuck, &python.Unknown{Line: note.Line, Reason: note.Reason})
		}
	}
	r.runScripts(survey.WhenStarted)
	r.enter(p.root, nil)
	r.advance()
	return r
}

func (r *Respondent) going() bool { return r.End == survey.NotEnded && !r.stopped }

// Work measures what the interview has cost so far, in units of about a
// microsecond that are the same on every machine.
func (r *Respondent) Work() int {
	return 20 + len(r.Steps) + len(r.values)/20 + (respondentBudget-r.budget)/10
}

// Stop ends a Run early, from one of its Driver's functions.
func (r *Respondent) Stop() { r.stopped = true }

// answerPage answers the page until it is accepted or the attempts run out.
func (r *Respondent) answerPage() {
	answer := r.driver.Answer
	if answer == nil {
		answer = (*Prompt).Simplest
	}
	for attempt := range cmp.Or(r.driver.Attempts, defaultAttempts) {
		for _, prompt := range r.page {
			// Validate code may blame one question for another's answer, so in
			// time every question of the page is answered anew.
			if prompt.Question != nil && (attempt%8 == 0 || len(prompt.Errors) > 0) && r.going() {
				prompt.Attempt = attempt
				prompt.answer = answer(prompt)
			}
		}
		if !r.going() || r.submit() {
			return
		}
	}
	refused := r.page[slices.IndexFunc(r.page, func(p *Prompt) bool { return len(p.Errors) > 0 })]
	r.current = refused.node
	r.finish(survey.Stuck, fmt.Sprintf("line %d: %s refuses the answer: %s",
		refused.Question.Origin.Line, refused.Question.Label, strings.Join(refused.Errors, " ")))
}

// Answers returns the answers that were accepted, by label.
func (r *Respondent) Answers() map[string]survey.Answer {
	answers := make(map[string]survey.Answer, len(r.asked))
	for _, prompt := range r.asked {
		answers[prompt.Question.Label] = prompt.answer
	}
	return answers
}

// Test evaluates a condition in the respondent's present state. What it meets
// is added to the Notes, but cannot end the interview.
func (r *Respondent) Test(condition *survey.Code) Verdict {
	defer r.stepAside()()
	verdict, _ := r.holds(r.program.code(condition, test), nil)
	return verdict
}

// stepAside lets code run without changing how the interview goes on, until
// the function that it returns is called.
func (r *Respondent) stepAside() (back func()) {
	aside, chance, budget, endings := r.aside, r.chance, r.budget, r.endings
	r.aside = true
	return func() { r.aside, r.chance, r.budget, r.endings = aside, chance, budget, endings }
}

// bind gives a cell's name (row, col or choice) to code, until the function
// that it returns is called.
func (r *Respondent) bind(c *cell) (unbind func()) {
	name := [...]string{"row", "col", "choice", "row"}[c.axis]
	r.thread.Set(name, c.view)
	return func() { r.thread.Unset(name) }
}

func (r *Respondent) runScripts(when survey.When) {
	for _, n := range r.program.scripts[when] {
		r.current = n
		r.runScript(script{n.cond, n.script}, nil)
	}
}

func (r *Respondent) runScript(s script, doubt *python.Unknown) {
	if verdict, why := r.holds(s.cond, doubt); verdict != False {
		r.run(s.body, cmp.Or(doubt, why))
	}
}

func (r *Respondent) persist(name string, value python.Value) {
	if r.persistent == nil {
		r.persistent = map[string]python.Value{}
	}
	r.persistent[name] = value
}
