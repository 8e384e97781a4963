// Package workbench is the client side of a review, without a screen: the
// buffer and its draft on disk, Save, and the audit's checklist. The terminal,
// the commands and MCP are thin layers over it, so each rule is written once.
//
// A Workbench is safe for use by several goroutines. A method that takes a
// context may wait for the disk or the network. The others work in memory, and
// so may be called while a key is handled or a frame is drawn.
package workbench

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/session/store"
	"canvass/survey/questionnaire"
)

const (
	// patience is how long to wait for a server when there is a way on without it.
	patience = 3 * time.Second
	// retryInterval paces further tries at a write that failed.
	retryInterval = 2 * time.Second
)

// Options says which survey to open, and how.
type Options struct {
	Backend api.Backend
	Drafts  *store.Drafts
	// Rescue, if set, takes the draft while Drafts cannot be written.
	Rescue *store.Drafts
	// Name is what the user calls the program, such as "survey.xml".
	Name string
	// Host is the server of a remote survey, and empty for a local one.
	Host string
	// Actor is recorded with decisions.
	Actor string
	// ReadOnly keeps the draft from being written.
	ReadOnly bool
	// Reading is how the questionnaire is read.
	Reading questionnaire.Options
	// Notices are the first things to tell the user.
	Notices []string
}

// Workbench is one open survey.
type Workbench struct {
	opts    Options
	backend api.Backend
	doc     *diffview.Document

	life    context.Context // ends on Close
	end     context.CancelFunc
	workers sync.WaitGroup
	changes signal

	draft      draftKeeper
	saving     sync.Mutex // one Save at a time
	decisions  decisionQueue
	refreshing refresher
	tests      testbook
	tracking   signal // the findings' places and standing need working out again

	mu      sync.Mutex // guards what follows; never held across I/O
	state   State
	notices []string
	audit   *checklist // nil before the first audit
}

// Open reads the tip and the draft, and nothing else. From then until Close,
// every change to the document reaches the disk within half a second.
func Open(ctx context.Context, opts Options) (*Workbench, error) {
	w := &Workbench{
		opts: opts, backend: opts.Backend, notices: opts.Notices,
		changes: newSignal(), tracking: newSignal(),
		state: State{Name: opts.Name, Host: opts.Host, Connection: Local},
	}
	w.draft.edited, w.decisions.added = newSignal(), newSignal()
	if err := w.openDraft(ctx); err != nil {
		return nil, err
	}
	w.life, w.end = context.WithCancel(context.WithoutCancel(ctx))
	w.doc.OnChange(func() {
		w.draft.edited.raise()
		w.tracking.raise()
		w.changes.raise()
	})
	w.Go(w.keepDraft)
	w.Go(w.keepDecisions)
	return w, nil
}

// Close stops the background work, then writes the draft and the decisions
// that are still owed. It does so even if the context of Open has ended.
func (w *Workbench) Close() error {
	w.mu.Lock()
	w.end()
	w.mu.Unlock()
	ctx := context.WithoutCancel(w.life)
	err := w.Flush(ctx) // first, since a worker may be slow to stop
	w.workers.Wait()
	if err == nil {
		err = w.Flush(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if sendErr := w.SendDecisions(ctx); !api.HasCode(sendErr, api.Offline) {
		err = errors.Join(err, sendErr)
	}
	return err
}

// Go runs work in the background. Close ends its context and waits for it.
func (w *Workbench) Go(work func(ctx context.Context)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.life.Err() == nil {
		w.workers.Go(func() { work(w.life) })
	}
}

// Document returns the buffer with its reviewed base. It is the same one for
// the life of the workbench.
func (w *Workbench) Document() *diffview.Document { return w.doc }

// Backend returns the survey's backend.
func (w *Workbench) Backend() api.Backend { return w.backend }

// Changes delivers a value after the document, the State or the notices have
// changed. Changes that nobody has received yet merge into one.
func (w *Workbench) Changes() <-chan struct{} { return w.changes }

// Notices returns what the user has not been told yet, oldest first, once.
func (w *Workbench) Notices() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	notices := w.notices
	w.notices = nil
	return notices
}

func (w *Workbench) noticef(format string, args ...any) {
	w.update(func() { w.notices = append(w.notices, fmt.Sprintf(format, args...)) })
}

// update runs change under w.mu, and wakes the receiver of Changes.
func (w *Workbench) update(change func()) {
	w.mu.Lock()
	change()
	w.mu.Unlock()
	w.changes.raise()
}

// signal wakes one goroutine, however often it was raised meanwhile.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// wait returns true when the signal is raised or, if retry is set, after a
// while. It returns false when ctx ends.
func (s signal) wait(ctx context.Context, retry bool) bool {
	var again <-chan time.Time
	if retry {
		again = time.After(retryInterval)
	}
	select {
	case <-s:
	case <-again:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// pause reports whether d passed before ctx ended.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
