package session

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"canvass/session/atomicfile"
)

// Review is one person's live view of a session file. It follows every writer,
// shows the person's changes at once, and saves them in order in the background.
// None of its methods but Close waits for the disk.
type Review struct {
	file    *File
	actor   string
	changed chan struct{}
	submit  chan struct{}
	stop    context.CancelFunc
	done    chan struct{}
	stored  *Session // what the file held when last read or written; only run uses it

	mu      sync.Mutex
	view    View
	pending []Change
}

// View is what a review shows at one moment.
type View struct {
	*Session
	// Err is why the file cannot be decided on now. The session is then the last
	// one that could be read.
	Err error
	// Saving is whether some of the changes shown are not on disk yet.
	Saving bool
	// Refusal is the last failed save. Each failure is a new value, to be told once.
	Refusal *Refusal

	epoch int // counts the times that the session changed under the reviewer
}

// Refusal is a save that changed nothing.
type Refusal struct {
	Err error
	// Changes are the refused one and those that were queued behind it.
	Changes []Change
}

func (r *Refusal) Unwrap() error { return r.Err }

func (r *Refusal) Error() string {
	what := "Your last change was"
	if len(r.Changes) > 1 {
		what = fmt.Sprintf("Your last %d changes were", len(r.Changes))
	}
	if errors.Is(r.Err, ErrStale) {
		return what + " not saved: another writer changed the session first. It has been reloaded."
	}
	return fmt.Sprintf("%s not saved: %v", what, r.Err)
}

// OpenReview starts following the session file at path, on behalf of actor. It
// refuses a file that cannot be read, an invalid log and a diverging queue.
func OpenReview(path, actor string) (*Review, error) {
	ctx, stop := context.WithCancel(context.Background())
	writes := atomicfile.Watch(ctx, path)
	r := &Review{
		file: &File{Path: path}, actor: actor, stop: stop,
		changed: make(chan struct{}, 1), submit: make(chan struct{}, 1), done: make(chan struct{}),
	}
	if r.reload(nil); r.view.Err != nil {
		stop()
		return nil, r.view.Err
	}
	go r.run(writes)
	return r, nil
}

// Path returns the session file's path.
func (r *Review) Path() string { return r.file.Path }

// View returns the review as it stands.
func (r *Review) View() View {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.view
}

// Changed signals that View may have changed. It serves one receiver.
func (r *Review) Changed() <-chan struct{} { return r.changed }

// Submit shows a change that the reviewer chose on the view seen, and queues it
// to be saved. The error is [ErrStale] if another writer has changed that view.
func (r *Review) Submit(seen View, c Change) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	c.Actor, c.Time = r.actor, time.Now()
	switch {
	case seen.epoch != r.view.epoch:
		return &Refusal{ErrStale, []Change{c}}
	case r.view.Err != nil:
		return r.view.Err
	case r.view.Application != "":
		return ErrApplied
	}
	next, err := r.view.With(c)
	if err != nil {
		return err
	}
	r.view.Session, r.view.Saving, r.pending = next, true, append(r.pending, c)
	signal(r.submit)
	return nil
}

// Close saves what is still queued and stops following the file. The error is a
// refusal that came too late to be shown.
func (r *Review) Close() error {
	told := r.View().Refusal
	r.stop()
	<-r.done
	if refusal := r.View().Refusal; refusal != told {
		return refusal
	}
	return nil
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (r *Review) run(writes <-chan struct{}) {
	defer close(r.done)
	for watching := true; watching; {
		select {
		case <-r.submit:
			r.save()
		case _, watching = <-writes:
			r.save()
			r.reload(nil)
		}
		signal(r.changed)
	}
}

func (r *Review) save() {
	r.mu.Lock()
	batch := r.pending
	r.mu.Unlock()
	if len(batch) == 0 {
		return
	}
	// Closing must not cancel a save that the reviewer has seen take effect.
	next, err := r.file.Apply(context.Background(), r.stored, batch...)
	if err != nil {
		r.reload(err)
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stored, r.pending = next, r.pending[len(batch):]
	if len(r.pending) == 0 {
		r.view.Session, r.view.Saving = next, false
	}
}

// reload shows the file as it is. If that is news, or a save has just failed,
// the changes still queued rest on a view that is gone, and are dropped.
func (r *Review) reload(failure error) {
	s, err := r.file.Load()
	if err == nil && s == r.stored && failure == nil && r.View().Err == nil {
		return
	}
	if err == nil {
		err = r.judge(s)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.pending) > 0 {
		if failure == nil {
			failure = ErrStale
		}
		r.view.Refusal = &Refusal{failure, r.pending}
	}
	if s != nil && s.Attestation().Err() == nil {
		r.stored = s
	}
	r.pending = nil
	r.view = View{Session: r.stored, Err: err, Refusal: r.view.Refusal, epoch: r.view.epoch + 1}
}

func (r *Review) judge(s *Session) error {
	if err := s.Attestation().Err(); err != nil {
		return fmt.Errorf("%s is refused: %w", r.Path(), err)
	}
	if err := s.Validate(); err != nil {
		return fmt.Errorf("the log of %s is not valid: %w", r.Path(), err)
	}
	return nil
}
