package workbench

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/session/store"
	"canvass/survey/scenario"
)

const testbookName = "scenarios.json"

// Testbook is the scenarios that the user has, and how each last ran. It is a
// snapshot: do not change what it points to.
type Testbook struct {
	scenario.Plan
	// Questionnaire is the SHA-256 of the one that they were discovered from;
	// empty when they came from a file.
	Questionnaire string            `json:"questionnaire,omitempty"`
	Results       map[string]Tested `json:"results,omitempty"`

	Discovering bool `json:"-"`
	// Pending has the scenarios of the run under way that have not finished:
	// nil for one that waits, else the keys of the pages that it has seen.
	Pending map[string][]string `json:"-"`
	Queued  int                 `json:"-"` // how many that run has in all; 0 when there is none
}

// Tested is a result, with what it is a result for.
type Tested struct {
	scenario.Result
	Walker  api.Walker `json:"walker"`
	URL     string     `json:"url,omitempty"`
	Program string     `json:"program"` // the SHA-256 of its text
}

// testbook guards the Testbook, and copies it only when it is read after a change.
type testbook struct {
	work     sync.Mutex // one discovery or test at a time
	unstored bool       // guarded by work
	loaded   bool       // guarded by work

	mu    sync.Mutex
	book  Testbook
	shown *Testbook
	// texts holds programs by their digest, to tell without hashing whether the buffer is still one of them.
	texts map[string]diffview.Text
}

var errBusy = errors.New("scenarios are being discovered or tested; stop that first")

// Testbook returns the scenarios and their results. It is the same value until they change.
func (w *Workbench) Testbook() *Testbook {
	t := &w.tests
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.shown == nil {
		book := t.book
		book.Scenarios, book.Results, book.Pending = slices.Clip(book.Scenarios), maps.Clone(book.Results), maps.Clone(book.Pending)
		t.shown = &book
	}
	return t.shown
}

func (w *Workbench) changeTestbook(change func(*Testbook)) {
	w.tests.mu.Lock()
	change(&w.tests.book)
	w.tests.shown = nil
	w.tests.mu.Unlock()
	w.changes.raise()
}

// CurrentPrograms returns the digests under which results are up to date: one
// for those that ran the buffer, and the tip's for those that ran a URL.
func (w *Workbench) CurrentPrograms() Programs {
	p := Programs{tip: w.State().Tip.SHA256}
	buffer := w.doc.Snapshot().New
	w.tests.mu.Lock()
	defer w.tests.mu.Unlock()
	for digest, text := range w.tests.texts {
		if text.Equal(buffer) {
			p.buffer = digest
		}
	}
	return p
}

// Programs is what results are compared with to tell whether they are out of date.
type Programs struct{ buffer, tip string }

// Outdates reports whether the program has changed since a result was got.
func (p Programs) Outdates(r Tested) bool {
	if r.URL != "" {
		return r.Program != p.tip
	}
	return r.Program != p.buffer
}

// noteProgram returns the buffer and its digest, and remembers the two together.
func (w *Workbench) noteProgram() (text, digest string) {
	buffer := w.doc.Snapshot().New
	text = buffer.String()
	digest = api.DigestText(text)
	w.tests.mu.Lock()
	defer w.tests.mu.Unlock()
	used := map[string]bool{}
	for _, r := range w.tests.book.Results {
		used[r.Program] = true
	}
	if w.tests.texts == nil {
		w.tests.texts = map[string]diffview.Text{}
	}
	maps.DeleteFunc(w.tests.texts, func(digest string, _ diffview.Text) bool { return !used[digest] })
	w.tests.texts[digest] = buffer
	return text, digest
}

// withTestbook runs one piece of work on the stored Testbook, and stores it again.
func (w *Workbench) withTestbook(work func() error) error {
	if !w.tests.work.TryLock() {
		return errBusy
	}
	defer w.tests.work.Unlock()
	if err := w.loadTestbook(); err != nil {
		w.noticef("Earlier scenario results could not be read, and are replaced: %v", err)
	}
	err := work()
	if !w.opts.ReadOnly {
		w.storeTestbook()
	}
	return err
}

// storeTestbook does not fail the work whose results it keeps: they stand without it.
func (w *Workbench) storeTestbook() {
	data, err := json.Marshal(w.Testbook())
	if err == nil {
		err = w.opts.Drafts.Docs().Write(testbookName, data)
	}
	if err != nil && !w.tests.unstored {
		w.noticef("The scenarios and their results last only until you quit: %v", err)
	}
	w.tests.unstored = err != nil
}

// LoadTestbook reads the scenarios and results of earlier sittings, once.
func (w *Workbench) LoadTestbook() error {
	if !w.tests.work.TryLock() {
		return nil // whoever holds it has loaded them
	}
	defer w.tests.work.Unlock()
	return w.loadTestbook()
}

func (w *Workbench) loadTestbook() error {
	if w.tests.loaded {
		return nil
	}
	w.tests.loaded = true // a file that cannot be read is reported once, and then replaced
	book, err := store.Load[Testbook](w.opts.Drafts.Docs(), testbookName)
	if err != nil {
		return err
	}
	w.changeTestbook(func(b *Testbook) { *b = book })
	if len(book.Results) > 0 {
		w.noteProgram()
	}
	return nil
}

// UseScenarios puts scenarios from a file in place of the present ones.
func (w *Workbench) UseScenarios(plan scenario.Plan) error {
	return w.withTestbook(func() error {
		w.replacePlan(w.Testbook(), plan, "")
		return nil
	})
}

// replacePlan keeps the results of the scenarios that are just as they were.
func (w *Workbench) replacePlan(old *Testbook, plan scenario.Plan, questionnaire string) {
	before, kept := map[string]scenario.Scenario{}, map[string]Tested{}
	for _, s := range old.Scenarios {
		before[s.ID] = s
	}
	for _, s := range plan.Scenarios {
		if r, ok := old.Results[s.ID]; ok && s.SameAs(before[s.ID]) {
			kept[s.ID] = r
		}
	}
	w.changeTestbook(func(b *Testbook) { *b = Testbook{Plan: plan, Questionnaire: questionnaire, Results: kept} })
}

// Discover plans scenarios from the questionnaire. They stream into the
// Testbook; if none comes, the earlier ones stay.
func (w *Workbench) Discover(ctx context.Context, ai bool) (run api.Run, err error) {
	err = w.withTestbook(func() error {
		started, err := w.backend.StartDiscovery(ctx, api.DiscoveryRequest{AI: ai})
		if w.observe(err) != nil {
			return err
		}
		q, _ := w.backend.Questionnaire(ctx) // without it the scenarios only count as out of date
		old := w.Testbook()
		w.changeTestbook(func(b *Testbook) { *b = Testbook{Discovering: true} })
		run, err = api.Await(ctx, w.backend, api.DiscoveryRun, started.WorkflowID, func(c api.Chunk) error {
			var found api.ScenarioChunk
			if c.Type != api.ScenarioFound {
				return nil
			}
			if err := c.Decode(&found); err != nil {
				return err
			}
			w.changeTestbook(func(b *Testbook) { b.Scenarios = append(b.Scenarios, found.Scenario) })
			return nil
		})
		run.StreamURL = cmp.Or(run.StreamURL, started.StreamURL)
		var result struct{ Uncovered []scenario.Gap }
		err = cmp.Or(err, run.DecodeResult(&result))
		if plan := (scenario.Plan{Scenarios: w.Testbook().Scenarios, Uncovered: result.Uncovered}); err != nil && plan.Scenarios == nil {
			w.changeTestbook(func(b *Testbook) { *b = *old })
		} else {
			w.replacePlan(old, plan, q.SHA256)
		}
		return w.observe(err)
	})
	return run, err
}

// TestOptions says which scenarios to run, and how.
type TestOptions struct {
	IDs  []string // by default all
	Walk api.Walk
	// Tip runs the saved program, and not the buffer.
	Tip bool
	// Afresh runs even the dependencies that are known to pass.
	Afresh bool
}

// aim fills in the program that a walk takes, and returns its digest.
func (w *Workbench) aim(o *TestOptions) string {
	tip := w.State().Tip
	if o.Tip || o.Walk.URL != "" {
		return tip.SHA256
	}
	text, digest := w.noteProgram()
	if text != tip.Text {
		o.Walk.Draft = &text
	}
	return digest
}

// Test runs scenarios with the dependencies that they still lack, and returns
// the results that it got, even when it is stopped.
func (w *Workbench) Test(ctx context.Context, o TestOptions) (results []scenario.Result, err error) {
	err = w.withTestbook(func() error {
		walker, err := o.Walk.Settled()
		if err != nil {
			return err
		}
		book, on := w.Testbook(), Tested{Walker: walker, URL: o.Walk.URL, Program: w.aim(&o)}
		req := api.TestRequest{Scenarios: book.Scenarios, ScenarioIDs: o.IDs, Walk: o.Walk}
		for _, s := range book.Scenarios {
			if r := book.Results[s.ID]; !o.Afresh && r.Outcome == scenario.Passed && r.Program == on.Program && r.Walker == walker && r.URL == on.URL {
				req.PassedIDs = append(req.PassedIDs, s.ID)
			}
		}
		queue, err := scenario.Queue(req.Scenarios, req.ScenarioIDs, req.PassedIDs)
		if err != nil {
			return err
		}
		w.changeTestbook(func(b *Testbook) {
			b.Pending, b.Queued = map[string][]string{}, len(queue)
			for _, s := range queue {
				b.Pending[s.ID] = nil
			}
		})
		defer w.changeTestbook(func(b *Testbook) { b.Pending, b.Queued = nil, 0 })
		run, err := w.backend.StartTest(ctx, req)
		if err == nil {
			_, err = api.Await(ctx, w.backend, api.TestRun, run.WorkflowID, func(c api.Chunk) error { return w.followTest(c, on) })
		}
		book = w.Testbook()
		for _, s := range queue {
			if _, unfinished := book.Pending[s.ID]; !unfinished {
				results = append(results, book.Results[s.ID].Result)
			}
		}
		return w.observe(err)
	})
	return results, err
}

func (w *Workbench) followTest(c api.Chunk, on Tested) (err error) {
	var seen scenario.Observation
	switch c.Type {
	case api.ScenarioStarted, api.ScenarioObserved:
		err = c.Decode(&seen)
	case api.ScenarioResult:
		err = c.Decode(&on.Result)
	default:
		return nil
	}
	if err != nil {
		return err
	}
	w.changeTestbook(func(b *Testbook) {
		switch c.Type {
		case api.ScenarioStarted:
			b.Pending[seen.ScenarioID] = []string{}
		case api.ScenarioObserved:
			b.Pending[seen.ScenarioID] = append(b.Pending[seen.ScenarioID], seen.PageKey)
		default:
			if on.Path == nil {
				on.Path = b.Pending[on.ScenarioID]
			}
			if b.Results == nil {
				b.Results = map[string]Tested{}
			}
			b.Results[on.ScenarioID] = on
			delete(b.Pending, on.ScenarioID)
		}
	})
	return nil
}

// Replay replays the regression edges with the ids of o, or all, and passes each result to report.
func (w *Workbench) Replay(ctx context.Context, o TestOptions, report func(scenario.Replayed)) error {
	w.aim(&o)
	run, err := w.backend.StartRegressions(ctx, api.RegressionRequest{EdgeIDs: o.IDs, Walk: o.Walk})
	if err != nil {
		return w.observe(err)
	}
	_, err = api.Await(ctx, w.backend, api.RegressionRun, run.WorkflowID, func(c api.Chunk) error {
		var r scenario.Replayed
		if c.Type != api.RegressionResult {
			return nil
		}
		if err := c.Decode(&r); err != nil {
			return err
		}
		report(r)
		return nil
	})
	return w.observe(err)
}
