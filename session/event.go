package session

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"canvass/session/ordered"
)

// Decision is what a reviewer made of an item.
type Decision string

// The decisions. Undo takes one back, so no item ever has it.
const (
	Accept          Decision = "accept-proposed"
	Keep            Decision = "keep-current"
	Reject          Decision = "reject-proposed"
	CouldNotConfirm Decision = "could-not-confirm"
	Select          Decision = "select-proposed"
	Undo            Decision = "undo"
)

// Label returns the decision's name for people.
func (d Decision) Label() string {
	switch d {
	case Accept:
		return "Accept proposed"
	case Keep:
		return "Keep current"
	case Reject:
		return "Reject proposed"
	case CouldNotConfirm:
		return "Could not confirm"
	case Select:
		return "Use this value"
	default:
		return "Undo"
	}
}

// terms returns the role that a decision names and the status that it gives.
// The status is empty for anything but the five decisions.
func (d Decision) terms() (Role, string) {
	switch d {
	case Accept, Select:
		return Proposed, "verified"
	case Keep:
		return Current, "verified"
	case Reject:
		return Proposed, "rejected"
	case CouldNotConfirm:
		return Proposed, "proposed"
	default:
		return "", ""
	}
}

func (d Decision) known() bool {
	_, status := d.terms()
	return status != ""
}

const (
	itemSelected      = "item-selected"
	noteChanged       = "note-changed"
	decisionChanged   = "decision-changed"
	decisionSubmitted = "decision-submitted"

	unconfirmed = "could_not_confirm"
	// appliedKey annotates an accept that was made where the buffer is.
	appliedKey = "canvass/applied"
)

// Event is one entry of the log.
type Event struct {
	Type string
	// Decision is empty unless this is a decision event that holds a known one or an undo.
	Decision  Decision
	Rationale string

	raw, spec, data, edit        ordered.Value
	sessionName, kind            ordered.Value
	candidate, resolution        ordered.Value
	sequence                     float64
	item, active, status, reason string
}

func readEvent(v ordered.Value) Event {
	e := Event{raw: v, spec: v.Get("spec")}
	for key, field := range e.spec.Members() {
		switch key {
		case "sessionName":
			e.sessionName = field
		case "sequence":
			e.sequence, _ = field.Float()
		case "eventType":
			e.Type = field.Text()
		case "activeItemName":
			e.active = field.Text()
		case "reviewItemName":
			e.item = field.Text()
		case "candidateId":
			e.candidate = field
		case "status":
			e.status = field.Text()
		case "rationale":
			e.Rationale = field.Text()
		case "resolution":
			e.resolution = field
		case "resolutionReason":
			e.reason = field.Text()
		case "reviewerKind":
			e.kind = field
		case "data":
			e.data = field
		}
	}
	if !e.decides() {
		return e
	}
	if d := e.data.Get("workbenchDecision"); d == ordered.Null {
		e.Decision = Undo
	} else if Decision(d.Text()).known() {
		e.Decision = Decision(d.Text())
	}
	if e.Decision == Accept {
		e.edit = e.data.Get("workbenchEditedValue")
	}
	return e
}

func (e *Event) decides() bool { return e.Type == decisionChanged || e.Type == decisionSubmitted }

func (e *Event) name() string { return e.raw.Get("metadata", "name").Text() }

// Actor returns who the event says made it.
func (e *Event) Actor() string { return e.spec.Get("actor", "id").Text() }

// Time returns when the event says it happened, or the zero time.
func (e *Event) Time() time.Time {
	t, _ := time.Parse(time.RFC3339, e.spec.Get("occurredAt").Text())
	return t
}

// Change is one reviewer's action on one item: a note, a decision, or both.
type Change struct {
	Item     string
	Decision Decision // empty to change only the note
	Note     *string  // nil to leave the note
	// Edit is the value that an Accept takes instead of the proposed one.
	Edit ordered.Value
	// Candidate is the id that a Select chooses.
	Candidate string
	// Reason and Evidence belong to CouldNotConfirm. The reason becomes the note.
	Reason   string
	Evidence []string
	// Submit repeats the decision as decision-submitted, as agents do.
	Submit bool
	// Applied marks an Accept whose maker also dealt with the program.
	Applied bool

	Actor string    // by default the snapshot's
	Time  time.Time // by default now
}

// EventsFor returns the events that record the changes, ready to be appended.
func (s *Session) EventsFor(changes ...Change) ([]ordered.Value, error) {
	var events []ordered.Value
	for _, c := range changes {
		i, ok := s.index[c.Item]
		if !ok {
			return nil, fmt.Errorf("%w: %s", ErrUnknownItem, c.Item)
		}
		if c.Decision == CouldNotConfirm {
			c.Reason = Trim(c.Reason)
			c.Note = &c.Reason
		}
		note := s.States[i].Note
		if c.Note != nil {
			note = *c.Note
			events = append(events, s.event(c, noteChanged, ordered.F("rationale", ordered.String(note))))
		}
		if c.Decision != "" {
			events = append(events, s.event(c, decisionChanged, s.decisionFields(c, &s.Items[i], "")...))
		}
		if c.Submit {
			events = append(events, s.event(c, decisionSubmitted, s.decisionFields(c, &s.Items[i], note)...))
		}
	}
	return events, nil
}

func (s *Session) decisionFields(c Change, item *Item, rationale string) []ordered.Field {
	if c.Decision == Undo {
		return []ordered.Field{ordered.F("data", ordered.Object(ordered.F("workbenchDecision", ordered.Null)))}
	}
	if c.Decision != Select {
		c.Candidate, _ = item.candidateFor(c.Decision) // validation refuses an item that has none
	}
	_, status := c.Decision.terms()
	fields := []ordered.Field{
		ordered.S("reviewDecisionName", c.Item+"-"+string(c.Decision)), ordered.S("candidateId", c.Candidate),
		ordered.S("status", status), ordered.S("rationale", rationale),
	}
	var evidence ordered.Field
	if c.Decision == CouldNotConfirm {
		evidence = ordered.F("attemptEvidenceIds", ordered.Strings(c.Evidence))
		fields = append(fields, ordered.S("resolution", unconfirmed), ordered.S("resolutionReason", c.Reason), evidence)
	}
	return append(fields, ordered.F("data", ordered.Object(
		ordered.S("workbenchDecision", string(c.Decision)), ordered.F("workbenchEditedValue", c.Edit),
		evidence, ordered.F("sessionConditions", s.conditions))))
}

// event builds an event that renumber has yet to name and number.
func (s *Session) event(c Change, eventType string, fields ...ordered.Field) ordered.Value {
	metadata := ordered.Object(ordered.S("name", eventType))
	if c.Applied && eventType == decisionChanged {
		metadata = metadata.With("annotations", ordered.Object(ordered.S(appliedKey, "true")))
	}
	spec := slices.Concat([]ordered.Field{
		ordered.S("sessionName", defaultName), ordered.F("sequence", ordered.Int(1)), ordered.S("eventType", eventType),
		ordered.S("occurredAt", timestamp(c.Time)), ordered.S("reviewItemName", c.Item),
	}, fields, []ordered.Field{
		ordered.F("actor", ordered.Object(ordered.F("id", ordered.String(cmp.Or(c.Actor, s.actor.Text()))))),
	})
	return resource("ReviewSessionEvent", metadata, ordered.Object(spec...))
}

func timestamp(t time.Time) string {
	if t.IsZero() {
		t = time.Now()
	}
	return t.UTC().Format("2006-01-02T15:04:05.000Z")
}

func resource(kind string, metadata, spec ordered.Value) ordered.Value {
	return ordered.Object(ordered.S("apiVersion", apiVersion), ordered.S("kind", kind),
		ordered.F("metadata", metadata), ordered.F("spec", spec))
}

// storedName returns the name that every event of the log must carry.
func (s *Session) storedName(fallback string) ordered.Value {
	var first ordered.Value
	if len(s.Events) > 0 {
		first = present(s.Events[0].sessionName)
	}
	return cmp.Or(first, present(s.Resource.Get("metadata", "name")), ordered.String(cmp.Or(fallback, defaultName)))
}

// renumber sorts new events, and names, numbers and stamps them to follow the log.
func (s *Session) renumber(events []ordered.Value, fallbackName string) []ordered.Value {
	read := make([]Event, len(events))
	for i, v := range events {
		read[i] = readEvent(v)
	}
	slices.SortStableFunc(read, bySequence)
	name := s.storedName(fallbackName)
	out := make([]ordered.Value, len(read))
	for i, e := range read {
		if e.spec.Type() != "object" {
			out[i] = e.raw // extend refuses it
			continue
		}
		n := len(s.Events) + i + 1
		spec := e.spec.With("sessionName", name).With("sequence", ordered.Int(n)).With("reviewerKind", s.kind)
		if s.kind != "" {
			spec = spec.With("actor", spec.Get("actor").With("id", s.actor))
		}
		eventName := ordered.String(fmt.Sprintf("%s-%04d-%s", name.Text(), n, e.Type))
		out[i] = e.raw.With("metadata", e.raw.Get("metadata").With("name", eventName)).With("spec", spec)
	}
	return out
}

func bySequence(a, b Event) int { return cmp.Compare(a.sequence, b.sequence) }
