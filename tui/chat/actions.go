package chat

import (
	"cmp"
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/session/workbench"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// Actions returns the tab's keys. Those that are not letters also work while typing.
func (p *Pane) Actions() []pane.Action {
	s, typing := p.state, p.composer.typing
	idle := pane.Unless(!s.Busy, "The agent is still working. Ctrl+C stops it.")
	needsModel := pane.Unless(s.Unavailable == nil, "That needs a model, and none is set.")
	removable := len(s.Attachments)+len(s.Waiting) > 0
	return slices.Concat(
		pane.When(typing, p.typingActions()...),
		pane.When(!typing, p.readingActions(needsModel)...),
		[]pane.Action{
			{Keys: pane.Keys("ctrl+c"), Hint: "stop", Help: "Stop the agent; what it has done is kept", Off: !s.Busy, Stops: true, Run: pane.Do(p.chat.Stop)},
			{Keys: pane.Keys("ctrl+r"), Hint: "retry", Help: "Take up a turn that failed or was stopped", Off: !s.CanRetry(), Disabled: needsModel, Run: p.retry},
			{Keys: pane.Keys("ctrl+t"), Hint: "attach", Help: "Attach a survey file or a local file", Disabled: needsModel, Run: p.pickAttachment},
			{Keys: pane.Keys("ctrl+x"), Hint: "remove", Help: "Remove the last attachment, or else the waiting messages", Off: !removable, Run: p.remove},
			{Keys: pane.Keys("ctrl+n"), Hint: "new", Help: "Start a new conversation", Off: len(s.History) == 0, Disabled: idle, Run: func() pane.Intent { return p.switchTo(api.Conversation{}) }},
			{Keys: pane.Keys("ctrl+o"), Hint: "conversations", Help: "Open another conversation", Off: s.Unavailable != nil && len(s.History) == 0, Disabled: idle, Run: p.pickConversation},
		},
	)
}

func (p *Pane) typingActions() []pane.Action {
	key := func(code rune) func() pane.Intent {
		return func() pane.Intent { return p.edit(tea.KeyPressMsg{Code: code}) }
	}
	recall := func(step int, code rune) func() pane.Intent {
		return func() pane.Intent {
			if p.composer.recall(p.state.History, step) {
				return nil
			}
			return key(code)()
		}
	}
	return []pane.Action{
		{Keys: pane.Keys("enter"), Hint: "send", Help: "Send the message; during a turn it waits", Run: p.send},
		{Keys: pane.Keys("tab"), Help: "Complete an @name, and attach that file", Off: len(p.suggestions()) == 0, Motion: true, Run: p.complete},
		{Keys: pane.Keys("ctrl+j", "alt+enter", "shift+enter"), Hint: "new line", Help: "Add a line", Motion: true, Run: key(tea.KeyEnter)},
		{Keys: pane.Keys("esc"), Hint: "leave", Help: "Leave the composer; its text is kept", Run: pane.Do(func() { p.composer.typing, p.sendWanted = false, false })},
		{Keys: pane.Keys("up"), Help: "Up a line, or recall an earlier message", Motion: true, Run: recall(1, tea.KeyUp)},
		{Keys: pane.Keys("down"), Help: "Down a line, or recall a later message", Motion: true, Run: recall(-1, tea.KeyDown)},
		{Keys: pane.Keys("pgup"), Help: "Scroll the transcript up", Motion: true, Run: pane.Do(func() { p.transcript.Page(-1) })},
		{Keys: pane.Keys("pgdown"), Help: "Scroll the transcript down", Motion: true, Run: pane.Do(func() { p.transcript.Page(1) })},
	}
}

func (p *Pane) readingActions(needsModel string) []pane.Action {
	b, selected := p.transcript.selection()
	opens := selected && b.opens() != ""
	return append([]pane.Action{
		{Keys: pane.Keys("enter"), Hint: "answer", Help: "Answer the agent's request to save", Off: p.asking == nil, Run: p.question},
		{Keys: pane.Keys("enter"), Hint: b.opens(), Help: "Show a patch's hunk or an audit's checklist, or unfold", Off: !opens || p.asking != nil, Run: p.open},
		{Keys: pane.Keys("i"), Hint: "write", Help: "Write a message", Disabled: needsModel, Run: pane.Do(p.write)},
		{Keys: pane.Keys("enter"), Help: "Write a message", Motion: true, Off: opens || p.asking != nil, Disabled: needsModel, Run: pane.Do(p.write)},
		{Keys: pane.Keys("space"), Hint: "details", Help: "Fold or unfold reasoning or a tool call", Off: !selected || !b.folds(), Run: pane.Do(p.transcript.toggle)},
		{Keys: pane.Keys("y"), Hint: "copy", Help: "Copy the selected text", Off: !selected, Run: func() pane.Intent { return pane.Copy{Text: b.plain(), What: "The text"} }},
		{Keys: pane.Keys("esc"), Help: "Stop the agent, or go back to the end", Motion: true, Run: p.escape},
	}, pane.Motions(&p.transcript)...)
}

func (p *Pane) escape() pane.Intent {
	if _, selected := p.transcript.selection(); !selected {
		p.chat.Stop()
	}
	p.transcript.follow()
	return nil
}

func (p *Pane) retry() pane.Intent {
	p.chat.Retry()
	p.transcript.follow()
	return p.refresh()
}

func (p *Pane) remove() pane.Intent {
	if n := len(p.state.Attachments); n > 0 {
		p.chat.Detach(p.state.Attachments[n-1].ID)
	} else {
		p.chat.DropWaiting()
	}
	p.sendWanted = false
	return p.refresh()
}

// open goes to what the selected block stands for, or else unfolds it.
func (p *Pane) open() pane.Intent {
	switch b, _ := p.transcript.selection(); b.opens() {
	case opensHunk:
		return p.showPatch(*b.part, false)
	case opensChecklist:
		return pane.Show{Tab: pane.Audit}
	case opensFold:
		p.transcript.toggle()
	}
	return nil
}

func (p *Pane) switchTo(c api.Conversation) pane.Intent {
	if c.ID == "" { // nothing to read, so keys typed ahead go to the new conversation
		return pane.Batch{pane.Fail(p.chat.Switch(context.Background(), c)), p.refresh()}
	}
	return pane.Async(func(ctx context.Context) tea.Msg { return pane.Fail(p.chat.Switch(ctx, c)) })
}

func (p *Pane) pickConversation() pane.Intent {
	current := p.state.Conversation.ID
	return dialog.PickLater("Conversations", func(ctx context.Context) (items []dialog.Item, at int, err error) {
		list, err := p.chat.Conversations(ctx)
		for _, c := range append(list, api.Conversation{Title: "+ New conversation"}) {
			item := dialog.Item{Label: cmp.Or(c.Title, "Untitled"), Pick: func() pane.Intent { return p.switchTo(c) }}
			if c.ID != "" {
				if item.Right = kit.Time(c.UpdatedAt); c.ID == current {
					at, item.Detail = len(items), "open"
				}
			}
			items = append(items, item)
		}
		return items, at, err
	})
}

// What Enter does on a block, as the footer says it.
const (
	opensHunk      = "show hunk"
	opensChecklist = "checklist"
	opensFold      = "unfold"
)

func (b block) opens() string {
	switch {
	case !b.folds():
		return ""
	case b.isPatch():
		return opensHunk
	case b.part.Tool() == api.AuditTool && workbench.Summarize(*b.part).Outcome != workbench.CallFailed:
		return opensChecklist
	}
	return opensFold
}

func (b block) folds() bool { return b.part != nil && b.part.Type != uimessage.TextPart }

func (b block) isPatch() bool {
	return b.part != nil && b.part.Tool() == api.PatchDocumentTool && b.part.State == uimessage.OutputAvailable
}
