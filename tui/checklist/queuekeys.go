package checklist

import (
	"cmp"
	"errors"
	"fmt"

	"canvass/session"
	"canvass/session/ordered"
	"canvass/tui/dialog"
	"canvass/tui/pane"
)

func (q *queue) actions(i int) []pane.Action {
	item, st, none := &session.Item{}, &session.ItemState{}, "The list is empty."
	if i >= 0 {
		item, st, none = &q.view.Items[i], &q.view.States[i], ""
	}
	needs := func(ok bool, reason string) string { return cmp.Or(none, pane.Unless(ok, reason)) }
	decide := func(d session.Decision) func() pane.Intent {
		return func() pane.Intent { return q.send(session.Change{Item: item.Name, Decision: d}) }
	}
	proposals, open := item.WithRole(session.Proposed), st.Decision == ""
	proposed := needs(len(proposals) > 0, "It has no proposed value.")
	accept, acceptHint := decide(session.Accept), "accept"
	if len(proposals) > 1 {
		accept, acceptHint = func() pane.Intent { return q.choose(item) }, "choose"
	}
	f, listed := q.finding(i)
	fixable := listed && len(f.Patch) > 0
	fix := accept
	if fixable {
		fix = func() pane.Intent { return q.fix(item.Name) }
	}
	enter := pane.Do(q.pane.flip)
	if listed && f.StartLine > 0 {
		enter = func() pane.Intent { return q.show(i) }
	}
	return []pane.Action{
		{Keys: pane.Keys("a"), Hint: when(open, acceptHint), Help: "Accept the proposed value, or choose one of several", Disabled: proposed, Run: accept},
		{Keys: pane.Keys("f"), Hint: when(fixable && f.NeedsFix(), "fix"), Help: "Accept, and apply the fix if it is one for the open survey", Disabled: proposed, Run: fix},
		{Keys: pane.Keys("F"), Help: "Apply every accepted fix to the open survey", Off: q.bench == nil, Run: q.fixAccepted},
		{Keys: pane.Keys("d"), Hint: when(open, "keep current"), Help: "Keep the current value",
			Disabled: needs(len(item.WithRole(session.Current)) == 1, "It has no single current value."), Run: decide(session.Keep)},
		{Keys: pane.Keys("x"), Hint: when(open, "reject"), Help: "Reject what is proposed", Disabled: proposed, Run: decide(session.Reject)},
		{Keys: pane.Keys("c"), Hint: when(open, "can't confirm"), Help: "Record that it could not be confirmed, with a reason",
			Disabled: proposed, Run: pane.Do(func() { q.askReason(item, st) })},
		{Keys: pane.Keys("u"), Hint: when(!open, "undo"), Help: "Undo the decision", Disabled: needs(!open, "It has no decision."), Run: decide(session.Undo)},
		{Keys: pane.Keys("e"), Hint: "edit", Help: "Edit the proposed value, and accept that",
			Disabled: needs(item.Editable && len(proposals) == 1, "Its value cannot be edited."), Run: pane.Do(func() { q.askEdit(item, orEdit(st, proposals[0])) })},
		{Keys: pane.Keys("n"), Hint: "note", Help: "Write a note on the item", Disabled: none, Run: pane.Do(func() { q.askNote(item, st) })},
		{Keys: pane.Keys("enter"), Help: "Show a finding in Code; fold or unfold any other item", Disabled: none, Run: enter},
		{Keys: pane.Keys("h"), Hint: when(!open, "history"), Help: "Show the item's history", Disabled: none,
			Run: func() pane.Intent { return historyDialog(item.Target, q.view.History(item.Name)) }},
		{Keys: pane.Keys("s"), Help: "Show where the session file is", Run: func() pane.Intent { return fileDialog(q.review.Path()) }},
	}
}

// orEdit returns what accepting a proposal has given, or would give.
func orEdit(st *session.ItemState, proposal session.Candidate) ordered.Value {
	return cmp.Or(st.Edit, proposal.Value)
}

// submit shows a change and queues it to be saved. The intent tells of an
// earlier one that was refused.
func (q *queue) submit(c session.Change) (pane.Intent, error) {
	err := q.review.Submit(q.view, c)
	if err == nil && (c.Note != nil || c.Reason != "") {
		delete(q.unsaved, c.Item)
	}
	earlier := q.read()
	q.pane.decided()
	return earlier, err
}

func (q *queue) send(c session.Change) pane.Intent {
	earlier, err := q.submit(c)
	if err != nil {
		return pane.Fail(err)
	}
	return earlier
}

func (q *queue) fix(name string) pane.Intent {
	earlier, err := q.submit(session.Change{Item: name, Decision: session.Accept, Applied: true})
	if err != nil {
		return pane.Fail(err)
	}
	fixed := q.bench.Fix(name)
	q.readAudit()
	q.pane.decided()
	return pane.Batch{locate(q.bench, name, true), reportFixes(q.bench, fixed, ""), earlier}
}

func (q *queue) fixAccepted() pane.Intent {
	var ids []string
	for i := range q.view.States {
		if q.view.States[i].Decision != session.Accept {
			continue
		}
		if f, listed := q.finding(i); listed && f.NeedsFix() {
			ids = append(ids, f.ID)
		}
	}
	if len(ids) == 0 {
		return pane.Notice{Text: "No accepted item has a fix that this survey still lacks."}
	}
	return reportFixes(q.bench, q.bench.Fix(ids...), "")
}

func (q *queue) choose(item *session.Item) pane.Intent {
	var choices []dialog.Item
	for n, c := range item.WithRole(session.Proposed) {
		choices = append(choices, dialog.Item{
			Label: fmt.Sprint(n+1, "  ", shorten(session.Display(c.Value))), Detail: c.Source(), Right: when(!q.view.ScoreBlind(), c.Percent()),
			Pick: func() pane.Intent {
				return q.send(session.Change{Item: item.Name, Decision: session.Select, Candidate: c.ID})
			},
		})
	}
	return pane.Open{Dialog: dialog.Pick("Use which value?", choices)}
}

func (q *queue) askNote(item *session.Item, st *session.ItemState) {
	q.pane.ask(&prompt{label: "Note on " + item.Target, done: func(text string) (pane.Intent, error) {
		text = session.Trim(text)
		return q.submit(session.Change{Item: item.Name, Note: &text})
	}}, cmp.Or(q.unsaved[item.Name], st.Note))
}

func (q *queue) askReason(item *session.Item, st *session.ItemState) {
	q.pane.ask(&prompt{label: "Why could it not be confirmed?", done: func(text string) (pane.Intent, error) {
		if session.Trim(text) == "" {
			return nil, errors.New("a reason is needed")
		}
		return q.submit(session.Change{Item: item.Name, Decision: session.CouldNotConfirm, Reason: text})
	}}, cmp.Or(q.unsaved[item.Name], st.Note))
}

func (q *queue) askEdit(item *session.Item, value ordered.Value) {
	q.pane.ask(&prompt{label: "Accept with this value: " + item.Wants(), done: func(text string) (pane.Intent, error) {
		edit, err := item.ParseEdit(text)
		if err != nil {
			return nil, err
		}
		return q.submit(session.Change{Item: item.Name, Decision: session.Accept, Edit: edit})
	}}, when(value != ordered.Null, session.Display(value)))
}
