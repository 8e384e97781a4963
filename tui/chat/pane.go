// Package chat is the Chat tab: a transcript of the conversation with the agent
// above a composer. It draws only what is in view, so a streamed chunk costs
// the same however long the conversation is.
package chat

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/session/workbench"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// DrawDiff draws the changes that a save would write.
type DrawDiff func(t *kit.Theme, diff diffview.Diff, width int) []string

// Pane is the Chat tab.
type Pane struct {
	pane.Base
	bench    *workbench.Workbench
	chat     *workbench.Chat
	drawDiff DrawDiff

	state      workbench.ChatState
	transcript transcript
	composer   composer
	loading    bool // Load has been asked for
	unseen     bool // a turn ended while the tab was hidden
	// sendWanted is set by Enter, and lasts until the attachments are ready.
	sendWanted bool
	lookUps    int // pastes and mentions that may yet turn out to be attachments
	candidates candidates

	saves  chan *saveRequest
	asking *saveRequest
}

// New returns the tab. It reads nothing until it is first needed.
func New(bench *workbench.Workbench, drawDiff DrawDiff) *Pane {
	p := &Pane{bench: bench, drawDiff: drawDiff, saves: make(chan *saveRequest)}
	p.chat = bench.NewChat(workbench.ChatOptions{AllowSave: p.allowSave})
	p.transcript.audit = func() *workbench.Audit { return bench.State().Audit }
	return p
}

// SetLayout also ends typing when the focus leaves, so that the tab's digit
// never leads into the composer.
func (p *Pane) SetLayout(l pane.Layout) {
	if p.Focused && !l.Focused {
		p.composer.typing = false
	}
	p.Layout = l
	p.unseen = p.unseen && !l.Visible
}

// Typing reports whether keys go to the composer.
func (p *Pane) Typing() bool { return p.composer.typing }

// Badge shows that the agent is working, has a question or has answered.
func (p *Pane) Badge() string {
	switch {
	case p.asking != nil:
		return "?"
	case p.state.Busy:
		return "…"
	case p.unseen:
		return "•"
	}
	return ""
}

type (
	changed struct{}
	// loaded carries what was unsent when the last run ended.
	loaded struct {
		unsent string
		err    error
	}
)

// Update takes what no action did.
func (p *Pane) Update(msg tea.Msg) pane.Intent {
	switch msg := msg.(type) {
	case pane.Shown:
		return p.load()
	case pane.Started:
		if p.Visible {
			return p.load()
		}
	case loaded:
		p.composer.set(msg.unsent + p.composer.value())
		p.chat.SetUnsent(p.composer.value())
		return pane.Fail(msg.err)
	case changed:
		return pane.Batch{p.refresh(), p.listen()}
	case pane.AskAgent:
		p.transcript.follow()
		return pane.Batch{p.load(), refusal(p.chat.Ask(msg.Message)), p.refresh()}
	case *saveRequest:
		return pane.Batch{p.ask(msg), p.awaitSave()}
	case lookedUp:
		return p.attachFound(msg)
	case candidates:
		p.candidates = msg
	case tea.PasteMsg:
		if !p.composer.fits(msg.Content) {
			return pane.Notice{Text: "Not pasted: a message holds at most 5,000 lines and 256 KB. Attach it as a file.", Level: pane.Warning}
		}
		return pane.Batch{p.edit(msg), p.lookUp(msg.Content)}
	case tea.KeyPressMsg:
		return p.press(msg)
	case tea.MouseWheelMsg:
		p.transcript.scroll(kit.WheelStep(msg))
	case tea.MouseClickMsg:
		return p.click(msg.Y)
	}
	return nil
}

func (p *Pane) load() pane.Intent {
	if p.loading {
		return nil
	}
	p.loading = true
	return pane.Batch{p.listen(), p.awaitSave(), pane.Async(func(ctx context.Context) tea.Msg {
		return loaded{p.chat.KeepUnsent(), p.chat.Load(ctx, false)}
	})}
}

func (p *Pane) listen() pane.Intent {
	return pane.Receive(p.chat.Changes(), func(struct{}) tea.Msg { return changed{} })
}

// refusal explains why a message was not taken. The pane itself says how to set a model.
func refusal(err error) pane.Intent {
	if api.HasCode(err, api.ModelNotConfigured) {
		return pane.Notice{Text: "That needs a model, and none is set.", Level: pane.Warning}
	}
	return pane.Fail(err)
}

// refresh takes the chat's new state, and does what waited for it.
func (p *Pane) refresh() pane.Intent {
	before := p.state
	p.state = p.chat.State()
	patch := p.transcript.show(p.state)
	intents := pane.Batch{p.dropStaleQuestion(), p.sendIfReady()}
	if before.Busy && !p.state.Busy && !p.Visible {
		if p.unseen = true; p.state.Err != nil && !errors.Is(p.state.Err, context.Canceled) {
			intents = append(intents, pane.Notice{Text: "The agent failed: " + p.state.Err.Error(), Level: pane.Failure})
		}
	}
	// Code follows the agent's patches, unless the user is at work elsewhere.
	if patch != nil && p.Focused && before.Busy {
		intents = append(intents, p.showPatch(*patch, true))
	}
	return intents
}

func (p *Pane) showPatch(call uimessage.Part, peek bool) pane.Intent {
	if line, ok := p.bench.LocatePatch(call); ok {
		return pane.ShowLine{Line: line, Peek: peek}
	}
	return nil
}

// press lets any letter that is not a command begin a message.
func (p *Pane) press(key tea.KeyPressMsg) pane.Intent {
	if !p.composer.typing && key.Text == "" {
		return nil
	}
	switch key.Text {
	case "@":
		return pane.Batch{p.edit(key), p.loadCandidates()}
	case " ":
		return pane.Batch{p.endMention(), p.edit(key)}
	}
	return p.edit(key)
}

func (p *Pane) edit(msg tea.Msg) pane.Intent {
	if p.state.Unavailable != nil {
		return refusal(p.state.Unavailable)
	}
	p.write()
	p.composer.update(msg)
	p.chat.SetUnsent(p.composer.value())
	return nil
}

// write gives the keys to the composer.
func (p *Pane) write() {
	p.composer.typing = true
	p.transcript.deselect()
}

func (p *Pane) send() pane.Intent {
	if p.composer.blank() && len(p.state.Attachments) == 0 {
		return p.question()
	}
	p.sendWanted = true
	return pane.Batch{p.endMention(), p.refresh()}
}

func (p *Pane) sendIfReady() pane.Intent {
	if !p.sendWanted || p.lookUps > 0 {
		return nil
	}
	err := p.chat.Send(p.composer.value())
	if p.sendWanted = errors.Is(err, workbench.ErrPreparing); p.sendWanted {
		return nil
	}
	if err != nil {
		return refusal(err)
	}
	p.composer.reset()
	p.transcript.follow()
	return p.refresh()
}

func (p *Pane) click(y int) pane.Intent {
	if y -= headerRows; y >= p.transcript.height {
		if p.state.Unavailable == nil {
			p.write()
		}
		return nil
	}
	if !p.transcript.selectRow(y) {
		return nil
	}
	p.composer.typing = false
	return p.open()
}
