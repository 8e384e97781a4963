package session

import (
	"cmp"
	"slices"

	"canvass/session/ordered"
)

// ItemState is what the snapshot and the log have made of an item.
type ItemState struct {
	Decision Decision
	Note     string
	// HasNote tells a note that was set to nothing from one that was never set.
	HasNote bool
	// Edit is the value that was accepted instead of the proposed one.
	Edit ordered.Value
	// Evidence lists what a CouldNotConfirm tried.
	Evidence ordered.Value
	// Selected is the id of the candidate that a Select chose.
	Selected string
	// By is the event that made the decision, or nil.
	By *Event
	// Undone is the event that took the last decision back, if none has followed.
	Undone *Event
}

// stateField is one of the snapshot's maps from an item's name to a part of its state.
type stateField struct {
	key string
	get func(*ItemState) ordered.Value
	set func(*ItemState, ordered.Value)
}

func stateFields() []stateField {
	text := func(s string, present bool) ordered.Value {
		if !present {
			return ""
		}
		return ordered.String(s)
	}
	return []stateField{
		{"notesByItemName",
			func(st *ItemState) ordered.Value { return text(st.Note, st.HasNote) },
			func(st *ItemState, v ordered.Value) { st.Note, st.HasNote = v.Text(), true }},
		{"decisionsByItemName",
			func(st *ItemState) ordered.Value { return text(string(st.Decision), st.Decision != "") },
			func(st *ItemState, v ordered.Value) {
				if d := Decision(v.Text()); d.known() {
					st.Decision = d
				}
			}},
		{"editedValuesByItemName",
			func(st *ItemState) ordered.Value { return st.Edit },
			func(st *ItemState, v ordered.Value) { st.Edit = v }},
		{"attemptEvidenceIdsByItemName",
			func(st *ItemState) ordered.Value { return st.Evidence },
			func(st *ItemState, v ordered.Value) { st.Evidence = v }},
		{"selectedCandidateIdsByItemName",
			func(st *ItemState) ordered.Value { return text(st.Selected, st.Selected != "") },
			func(st *ItemState, v ordered.Value) { st.Selected = v.Text() }},
	}
}

func (q *Queue) readStart() {
	q.start = make([]ItemState, len(q.Items))
	for _, field := range stateFields() {
		for name, v := range q.Settings.Get(field.key).Members() {
			if i, ok := q.index[name]; ok {
				field.set(&q.start[i], v)
			}
		}
	}
}

// Replayed returns base, which is Snapshot or Settings, as the log leaves it.
func (s *Session) Replayed(base ordered.Value) ordered.Value {
	state := s.Settings.With("activeItemName", ordered.String(s.Active))
	for _, field := range stateFields() {
		var entries []ordered.Field
		for i := range s.States {
			if v := field.get(&s.States[i]); v != "" {
				entries = append(entries, ordered.F(s.Items[i].Name, v))
			}
		}
		if len(entries) > 0 || state.Get(field.key) != "" {
			state = state.With(field.key, ordered.Object(entries...))
		}
	}
	fields := []ordered.Field{ordered.F("items", base.Get("items"))}
	for key, v := range state.Members() {
		fields = append(fields, ordered.F(key, v))
	}
	return ordered.Object(fields...)
}

func (s *Session) replay() {
	s.States, s.Active = slices.Clone(s.start), s.startActive
	events := s.Events
	if !slices.IsSortedFunc(events, bySequence) {
		events = slices.SortedStableFunc(slices.Values(events), bySequence)
	}
	for n := range events {
		e := &events[n]
		name := e.item
		if e.Type == itemSelected {
			name = cmp.Or(e.active, e.item)
		}
		i, ok := s.index[name]
		switch {
		case !ok:
		case e.Type == itemSelected:
			s.Active = name
		case e.Type == noteChanged:
			s.States[i].Note, s.States[i].HasNote = e.Rationale, true
		case e.Decision != "":
			s.States[i].decide(e, &s.Items[i])
		}
	}
}

func (st *ItemState) decide(e *Event, item *Item) {
	*st = ItemState{Decision: e.Decision, Note: st.Note, HasNote: st.HasNote, By: e}
	switch e.Decision {
	case Undo:
		st.Decision, st.By, st.Undone = "", nil, e
	case Accept:
		if e.edit != "" {
			st.Edit, _ = item.convert(e.edit)
		}
	case CouldNotConfirm:
		if ids := e.spec.Get("attemptEvidenceIds"); len(ids.Elements()) > 0 {
			st.Evidence = ids
		}
	case Select:
		st.Selected = e.candidate.Text()
	default:
	}
}

// Status is how an item stands in the queue.
type Status string

// The statuses.
const (
	Pending     Status = "pending"
	InReview    Status = "in-review"
	Escalated   Status = "escalated"
	Resolved    Status = "resolved"
	Rejected    Status = "rejected"
	Unconfirmed Status = "could-not-confirm"
)

// Status returns the status of Items[i].
func (s *Session) Status(i int) Status {
	switch d, item := s.States[i].Decision, &s.Items[i]; {
	case d == Reject:
		return Rejected
	case d == CouldNotConfirm:
		return Unconfirmed
	case d != "" || item.SetStatus == string(Resolved):
		return Resolved
	case item.SetStatus == string(Escalated):
		return Escalated
	case item.Name == s.Active:
		return InReview
	}
	return Pending
}

// Summary counts the items by outcome.
type Summary struct {
	Accepted, KeptCurrent, Rejected, CouldNotConfirm, Escalated, Unresolved int
}

// Summary counts the items by outcome.
func (s *Session) Summary() Summary {
	var sum Summary
	for i := range s.Items {
		switch status := s.Status(i); {
		case s.States[i].Decision == Keep:
			sum.KeptCurrent++
		case status == Resolved:
			sum.Accepted++
		case status == Rejected:
			sum.Rejected++
		case status == Unconfirmed:
			sum.CouldNotConfirm++
		case status == Escalated:
			sum.Escalated++
		default:
			sum.Unresolved++
		}
	}
	return sum
}

// NextUnresolved names the first pending item after the active one, wrapping
// round, or returns "".
func (s *Session) NextUnresolved() string {
	from := 0
	if i, ok := s.index[s.Active]; ok {
		from = i + 1
	}
	for n := range s.Items {
		if i := (from + n) % len(s.Items); s.Status(i) == Pending {
			return s.Items[i].Name
		}
	}
	return ""
}

// Entry is one step in an item's history.
type Entry struct {
	What  string `json:"what"`
	Actor string `json:"actor"`
	Time  string `json:"time"`
}

// History returns the notes and decisions on an item, oldest first.
func (s *Session) History(name string) []Entry {
	var history []Entry
	var last *Event
	for i := range s.Events {
		e := &s.Events[i]
		if e.item != name || e.Type != noteChanged && e.Decision == "" {
			continue
		}
		repeat := e.Type == decisionSubmitted && last != nil && last.data == e.data && last.candidate == e.candidate
		if last = e; !repeat {
			history = append(history, Entry{e.describe(), e.Actor(), e.spec.Get("occurredAt").Text()})
		}
	}
	return history
}

func (e *Event) describe() string {
	switch {
	case e.Type == noteChanged && e.Rationale == "":
		return "Note removed"
	case e.Type == noteChanged:
		return "Note: " + e.Rationale
	case e.edit != "":
		return "Accept as edited: " + Display(e.edit)
	case e.Decision == Select:
		return Select.Label() + ": " + e.candidate.Text()
	}
	return e.Decision.Label()
}
