package workbench

import (
	"context"
	"errors"

	"canvass/session/api"
	"canvass/session/store"
)

// State is what a screen shows beside the document. It is a snapshot: do not
// change what it points to.
type State struct {
	Name  string // of the program
	Title string // the program's own, once it has been read
	Tip   api.Content
	// Survey and Questionnaire are zero until Start or Refresh has read them.
	// A Questionnaire whose Revision is 0 is none.
	Survey        api.Survey
	Questionnaire api.Questionnaire

	Host       string // of a remote survey
	Connection Connection

	Asides []store.Aside // drafts that were set aside, newest first
	// DraftError is why the draft is not on disk, or nil. Its text is for the user.
	DraftError error

	Audit *Audit // nil before the first one
}

// Connection is how the backend can be reached.
type Connection string

// The states of a connection.
const (
	Local   Connection = "local"
	Online  Connection = "online"
	Offline Connection = "offline"
	Refused Connection = "key refused"
)

// State returns the present state.
func (w *Workbench) State() State {
	w.mu.Lock()
	defer w.mu.Unlock()
	state := w.state
	if w.audit != nil {
		state.Audit = w.audit.view(state, w.decisions.queue)
	}
	return state
}

// observe learns from the outcome of a backend call how the connection is.
func (w *Workbench) observe(err error) error {
	if w.opts.Host == "" || errors.Is(err, context.Canceled) {
		return err
	}
	now := Online
	switch {
	case api.HasCode(err, api.Offline):
		now = Offline
	case api.HasCode(err, api.Unauthorized):
		now = Refused
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.state.Connection != now {
		w.state.Connection = now
		w.changes.raise()
	}
	return err
}
