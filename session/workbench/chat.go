package workbench

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"canvass/session/api"
	"canvass/session/api/uimessage"
)

// Reasons for which a Chat does not do something now.
var (
	ErrTurnRunning = errors.New("the agent is still working; stop it first")
	ErrPreparing   = errors.New("an attachment is not ready yet")
)

// A Chat is the client's side of the conversation with the agent: it sends the
// user's messages one at a time, runs the client tools and lets the turn go on
// until the agent has answered. Like its Workbench it is safe for concurrent
// use, and only the methods that take a context wait.
type Chat struct {
	w       *Workbench
	opts    ChatOptions
	changes signal
	typed   signal // what is unsent needs writing

	mu    sync.Mutex
	state ChatState
	stop  context.CancelFunc // of the running turn
	// unconfirmed is what the user sent and the backend has not yet stored.
	unconfirmed []uimessage.Message
	attached    int // counts attachments, for their ids
}

// ChatOptions adjusts a Chat.
type ChatOptions struct {
	// AllowSave is as in Caller.
	AllowSave func(context.Context, SavePlan) error
}

// ChatState is a snapshot of a Chat. Do not change what it points to.
type ChatState struct {
	Loaded bool
	Model  api.Model
	// Unavailable is why no message can be sent, such as that no model is set.
	Unavailable error

	// Conversation has no ID until its first message is sent.
	Conversation api.Conversation
	// History holds every message but an Answer that a running turn is adding to.
	History []uimessage.Message
	Answer  *uimessage.Message

	Busy   bool
	Notice string // why the answer is taking longer
	Err    error  // how the last turn failed; context.Canceled after Stop
	// Waiting are messages that will be sent when the turn has ended.
	Waiting []uimessage.Message

	Unsent      string
	Attachments []Attachment
}

// CanRetry reports whether the last turn is unfinished, and Retry would take it up.
func (s ChatState) CanRetry() bool {
	if s.Busy || len(s.History) == 0 {
		return false
	}
	last := s.History[len(s.History)-1]
	step := lastStep(last)
	return s.Err != nil || last.Role == uimessage.User || len(step) == 0 || slices.ContainsFunc(step, func(p uimessage.Part) bool {
		return p.State == uimessage.Streaming || p.Tool() != ""
	})
}

// NewChat returns a chat that has read nothing yet.
func (w *Workbench) NewChat(opts ChatOptions) *Chat {
	return &Chat{w: w, opts: opts, changes: newSignal(), typed: newSignal()}
}

// Changes delivers a value after the state has changed. Changes that nobody
// has received yet merge into one.
func (c *Chat) Changes() <-chan struct{} { return c.changes }

// State returns the present state, at a cost that does not grow with the history.
func (c *Chat) State() ChatState {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state
}

func (c *Chat) update(change func(s *ChatState)) {
	c.mu.Lock()
	change(&c.state)
	c.mu.Unlock()
	c.changes.raise()
}

// Load finds out which model answers, and takes up the latest conversation
// unless fresh is set. If that one cannot be read, a new one can still be had.
func (c *Chat) Load(ctx context.Context, fresh bool) error {
	model, unavailable := c.w.backend.Model(ctx)
	if api.HasCode(c.w.observe(unavailable), api.Offline) || api.HasCode(unavailable, api.NotFound) {
		unavailable = nil // the server may still answer a message
	}
	defer c.update(func(s *ChatState) {
		s.Loaded, s.Model, s.Unavailable = true, model, unavailable
		c.startNext()
	})
	if fresh {
		return nil
	}
	list, err := c.Conversations(ctx)
	if err != nil || len(list) == 0 {
		return err
	}
	return c.Switch(ctx, list[0])
}

// Conversations lists them, the last updated first.
func (c *Chat) Conversations(ctx context.Context) ([]api.Conversation, error) {
	list, err := c.w.backend.Conversations(ctx)
	return list, c.w.observe(err)
}

// Switch takes up a conversation, or with a zero one begins anew. Calls that a
// crash left open are closed, so that no conversation is ever stuck.
func (c *Chat) Switch(ctx context.Context, to api.Conversation) (err error) {
	var history []uimessage.Message
	if to.ID != "" {
		if history, err = c.w.backend.Messages(ctx, to.ID); c.w.observe(err) != nil {
			return err
		}
	}
	for i := range history {
		if closeCalls(&history[i], api.InterruptedCall) {
			c.store(ctx, to.ID, history[i])
		}
	}
	c.update(func(s *ChatState) {
		if s.Busy {
			err = ErrTurnRunning
			return
		}
		s.Conversation, s.History, s.Err = to, history, nil
	})
	return err
}

// Send sends what the user wrote, with the attachments, once no turn is
// running. It refuses while an attachment is not ready.
func (c *Chat) Send(text string) (err error) {
	c.update(func(s *ChatState) {
		var parts []uimessage.Part
		if parts, err = attachedParts(s.Attachments); err == nil {
			err = c.enqueue(text, parts)
		}
		if err == nil {
			s.Unsent, s.Attachments = "", nil
		}
	})
	return err
}

// Ask is Send for a message that the user did not type, such as a request to
// fix a finding. It leaves what they are writing alone.
func (c *Chat) Ask(text string) (err error) {
	c.update(func(s *ChatState) {
		if !slices.ContainsFunc(s.Waiting, func(m uimessage.Message) bool { return m.Text() == text }) {
			err = c.enqueue(text, nil)
		}
	})
	return err
}

// enqueue is called with c.mu held.
func (c *Chat) enqueue(text string, parts []uimessage.Part) error {
	if c.state.Unavailable != nil {
		return c.state.Unavailable
	}
	if text = strings.TrimSpace(text); text != "" {
		parts = append(parts, uimessage.Part{Type: uimessage.TextPart, Text: text})
	}
	if len(parts) == 0 {
		return errors.New("the message is empty")
	}
	message := uimessage.Message{ID: uuid.NewString(), Role: uimessage.User, Parts: parts}
	c.state.Waiting = append(slices.Clip(c.state.Waiting), message)
	c.typed.raise()
	c.startNext()
	return nil
}

// DropWaiting forgets the messages that wait for the turn.
func (c *Chat) DropWaiting() {
	c.update(func(s *ChatState) { s.Waiting = nil })
	c.typed.raise()
}

// Retry takes up an unfinished turn. What its tools did stands, and only the
// step that broke off is asked for again.
func (c *Chat) Retry() {
	c.update(func(s *ChatState) {
		if s.CanRetry() {
			c.start()
		}
	})
}

// Stop ends the running turn. What it has done so far is kept.
func (c *Chat) Stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.state.Busy {
		c.stop()
	}
}

// startNext and start are called with c.mu held.
func (c *Chat) startNext() {
	s := &c.state
	if s.Busy || !s.Loaded || s.Unavailable != nil || len(s.Waiting) == 0 {
		return
	}
	c.unconfirmed = append(c.unconfirmed, s.Waiting[0])
	s.History, s.Waiting = append(slices.Clip(s.History), s.Waiting[0]), s.Waiting[1:]
	c.start()
}

func (c *Chat) start() {
	ctx, stop := context.WithCancel(c.w.life)
	t := newTurn(c)
	c.stop, c.state.Busy, c.state.Err = stop, true, nil
	c.w.Go(func(life context.Context) {
		defer stop()
		err := t.run(ctx)
		c.update(func(s *ChatState) {
			s.History, s.Answer, s.Busy, s.Notice, s.Err = t.messages(), nil, false, "", err
			if life.Err() == nil {
				c.startNext()
			}
		})
	})
}

// store records a message at once. If it cannot, the next request carries the
// message, and failing that the next start closes its calls again.
func (c *Chat) store(ctx context.Context, conversationID string, m uimessage.Message) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	_ = c.w.backend.PutMessages(ctx, conversationID, []uimessage.Message{m})
}
