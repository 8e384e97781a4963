package session

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"canvass/session/ordered"
)

// Issue is one fault in a log or a queue.
type Issue struct {
	Code string
	// Subject names the event or the item at fault.
	Subject string
	Message string
}

// InvalidError refuses a log. It has issues, or else a fault that has no code.
type InvalidError struct {
	Issues []Issue
	Fatal  error
}

func (e *InvalidError) Error() string {
	if e.Fatal != nil {
		return e.Fatal.Error()
	}
	return describeIssues("event", e.Issues)
}

func describeIssues(noun string, issues []Issue) string {
	const shown = 3
	var parts []string
	for _, issue := range issues[:min(shown, len(issues))] {
		if issue.Subject != "" {
			issue.Message = noun + " " + issue.Subject + " " + issue.Message
		}
		parts = append(parts, issue.Message)
	}
	if len(issues) > shown {
		parts = append(parts, fmt.Sprintf("and %d more", len(issues)-shown))
	}
	return strings.Join(parts, "; ")
}

// Validate checks the whole log. The error is an [*InvalidError].
func (s *Session) Validate() error {
	v := validator{Session: s, last: map[string]*Event{}}
	v.checkNames()
	v.checkSequence()
	for i := range s.Events {
		if e := &s.Events[i]; e.decides() {
			v.last[e.item] = e
		}
	}
	for i := range s.Events {
		if err := v.checkEvent(&s.Events[i]); err != nil {
			return &InvalidError{Fatal: err}
		}
	}
	if len(v.issues) > 0 {
		return &InvalidError{Issues: v.issues}
	}
	if err := s.checkOutcomes(); err != nil {
		return &InvalidError{Fatal: err}
	}
	return nil
}

type validator struct {
	*Session
	last   map[string]*Event // each item's last decision event
	issues []Issue
}

func (v *validator) report(faulty bool, e *Event, code, message string) {
	if faulty {
		v.issues = append(v.issues, Issue{code, e.name(), message})
	}
}

func (v *validator) checkNames() {
	name := v.storedName("")
	for i := range v.Events {
		e := &v.Events[i]
		v.report(e.sessionName != name, e, "session-name-mismatch", "belongs to another session")
	}
}

func (v *validator) checkSequence() {
	seen := make(map[float64]bool, len(v.Events))
	for i := range v.Events {
		e := &v.Events[i]
		n := e.sequence
		if n < 1 || n > maxSafeInteger || n != math.Trunc(n) {
			v.report(true, e, "invalid-sequence", "has no valid sequence number")
			continue
		}
		v.report(seen[n], e, "duplicate-sequence", "repeats a sequence number")
		v.report(n != float64(i+1), e, "non-contiguous-sequence", "is out of sequence")
		seen[n] = true
	}
}

func (v *validator) checkEvent(e *Event) error {
	unknown := func(name string) bool {
		_, ok := v.index[name]
		return name != "" && !ok
	}
	v.report(unknown(e.active), e, "unknown-active-item", "selects an item that is not in the queue")
	v.report(unknown(e.item), e, "unknown-review-item", "names an item that is not in the queue")
	if e.decides() {
		if e.data == ordered.Null {
			return fmt.Errorf("event %s has null for its data", e.name())
		}
		if v.kind != "" && e.kind != v.kind {
			return fmt.Errorf("event %s was not made by a reviewer of the kind %s", e.name(), v.kind)
		}
		v.report(e.item == "", e, "missing-review-item", "decides on no item")
		v.report(e.Decision.known() && e.data.Get("sessionConditions").Canonical() != v.conditions.Canonical(),
			e, "session-conditions-mismatch", "was decided under other conditions than the session's")
		v.report(e.Decision == "", e, "invalid-workbench-decision", "holds no known decision")
	}
	i, ok := v.index[cmp.Or(e.item, e.active)]
	if !ok {
		return nil
	}
	item := &v.Items[i]
	if e.Decision.known() {
		if err := v.checkCandidate(e, item); err != nil {
			return fmt.Errorf("item %s cannot take %q: %w", item.Name, e.Decision.Label(), err)
		}
		v.checkDecision(e, item)
	}
	n, _ := item.named(e.candidate.Text())
	v.report(e.candidate.Text() != "" && n == 0, e, "unknown-candidate", "names a candidate that its item lacks")
	return nil
}

func (v *validator) checkCandidate(e *Event, item *Item) error {
	id := e.candidate.Text()
	named, role := item.named(id)
	if e.Decision == Select {
		rivals, _ := item.count(Proposed)
		v.report(rivals < 2 || named != 1 || role != Proposed, e, "invalid-conflict-selection", "does not choose one of several proposals")
		return nil
	}
	want, err := item.candidateFor(e.Decision)
	v.report(id != want && (id == "" || named > 0), e, "decision-candidate-mismatch", "names the wrong candidate for its decision")
	return err
}

// candidateFor returns the id that a decision other than Select must name.
func (it *Item) candidateFor(d Decision) (string, error) {
	role, _ := d.terms()
	n, id := it.count(role)
	switch sharing, _ := it.named(id); {
	case n == 0:
		return "", fmt.Errorf("it has no %s value", role)
	case n > 1 && (d == Reject || d == CouldNotConfirm):
		return "", nil
	case n > 1:
		return "", fmt.Errorf("it has %d %s values", n, role)
	case sharing > 1:
		return "", errors.New("two of its candidates share an id")
	}
	return id, nil
}

func (v *validator) checkDecision(e *Event, item *Item) {
	_, status := e.Decision.terms()
	v.report(e.status != status, e, "decision-status-mismatch", "has the wrong status for its decision")
	gaveUp := e.Decision == CouldNotConfirm
	v.report(gaveUp && e.resolution.Text() != unconfirmed || !gaveUp && e.resolution != "",
		e, "decision-resolution-mismatch", "has the wrong resolution for its decision")
	if e.edit != "" && v.last[e.item] == e {
		_, fits := item.convert(e.edit)
		v.report(!item.Editable, e, "edited-value-not-editable", "edits a value that cannot be edited")
		v.report(item.Editable && !fits, e, "edited-value-type-mismatch", "has an edit that is not "+item.Wants())
	}
	v.report(gaveUp && Trim(e.reason) == "", e, "missing-resolution-reason", "gives no reason why it could not be confirmed")
}

func (s *Session) checkOutcomes() error {
	for i := range s.States {
		switch st := &s.States[i]; {
		case st.Decision != CouldNotConfirm:
		case Trim(st.Note) == "":
			return fmt.Errorf("item %s could not be confirmed, so it needs a note", s.Items[i].Name)
		case Trim(s.actor.Text()) == "" || Trim(s.reviewedAt.Text()) == "":
			return fmt.Errorf("item %s could not be confirmed, so the snapshot needs actorId and reviewedAt", s.Items[i].Name)
		}
	}
	return nil
}
