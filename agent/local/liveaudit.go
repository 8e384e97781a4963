package local

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"canvass/session"
	"canvass/session/api"
	"canvass/session/atomicfile"
	"canvass/session/store"
	"canvass/survey/finding"
)

// errStored says that a live audit has just become a session file.
var errStored = errors.New("the audit is stored")

// liveAudit is an audit that has no session file: it is running, or is of a
// draft, or its folder cannot be written. A session's items never change, so
// the file is written when the run ends, with the decisions made until then.
type liveAudit struct {
	draft bool

	mu       sync.Mutex
	record   auditRecord
	source   session.Audit // without its findings
	findings []api.Finding
	index    map[string]int
	log      []session.Change
	verdicts verdicts
	stored   bool
}

func (b *Backend) beginAudit(info api.Audit, text, questionnaire string) *liveAudit {
	a := &liveAudit{
		draft: info.ContentRevision == 0, record: auditRecord{Audit: info}, index: map[string]int{}, verdicts: b.standingVerdicts(),
	}
	if !a.draft {
		a.source = session.Audit{Program: filepath.Base(b.store.Program()), Questionnaire: questionnaire, Text: text, Time: info.CreatedAt}
	}
	a.record.Held = a.verdicts.sorted()
	a.mu.Lock()
	defer a.mu.Unlock()
	b.audits.mu.Lock()
	b.audits.live = put(b.audits.live, info.ID, a)
	b.audits.mu.Unlock()
	_ = b.storeAudit(a) // tried again, and reported, when the run ends
	return a
}

func (a *liveAudit) snapshot() auditRecord {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.record
}

func (a *liveAudit) list() []api.Finding {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.findings)
}

// add takes in a new finding, with the dismissal or note that it had before.
func (a *liveAudit) add(found finding.Finding) api.Finding {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.index[found.ID] = len(a.findings)
	a.findings = append(a.findings, api.Finding{Finding: found, Status: api.Open})
	v := a.verdicts[faultOf(found)]
	if !v.matters() {
		return a.findings[len(a.findings)-1]
	}
	c := api.FindingChange{ID: found.ID, FindingUpdate: api.FindingUpdate{Actor: v.By}}
	if v.Dismissed {
		c.Status = api.Dismissed
	}
	if v.Note != "" {
		c.Note = &v.Note
	}
	return a.decide(c, v.At)
}

func (a *liveAudit) decide(c api.FindingChange, at time.Time) api.Finding {
	f := &a.findings[a.index[c.ID]]
	if f.Apply(c.FindingUpdate); c.Status != "" {
		f.DecidedAt = at
	}
	a.log = append(a.log, logEntry(c, at))
	a.verdicts.learn(*f)
	return *f
}

func (b *Backend) updateLive(a *liveAudit, changes []api.FindingChange) ([]api.Finding, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.stored {
		return nil, errStored
	}
	changes, refusal := validPrefix(changes, func(id string) bool { _, ok := a.index[id]; return ok })
	updated := make([]api.Finding, len(changes))
	for i, c := range changes {
		updated[i] = a.decide(c, store.Now())
	}
	a.record.Held = a.verdicts.sorted()
	if err := b.storeAudit(a); err != nil {
		return nil, err
	}
	return updated, refusal
}

func (b *Backend) endAudit(a *liveAudit, end api.RunEnd, report finding.Report) {
	a.mu.Lock()
	defer a.mu.Unlock()
	r := &a.record
	r.Status, r.Error = end.Status, end.Error
	r.Unchecked, r.Queries, r.Coverage = report.Unchecked, report.Queries, report.Coverage
	if end.Status == api.Completed {
		a.order(report.Issues)
	}
	if a.draft {
		time.AfterFunc(lingerTime, func() { b.forgetAudit(r.ID) })
	}
	if err := b.storeAudit(a); err != nil && r.Error == nil {
		r.Error = api.AsError(fmt.Errorf("the audit is not stored: %w", err))
	}
}

// order puts the findings as the report has them, which is by line.
func (a *liveAudit) order(report []finding.Finding) {
	rank := make(map[string]int, len(report))
	for i, f := range report {
		rank[f.ID] = i
	}
	slices.SortStableFunc(a.findings, func(x, y api.Finding) int { return rank[x.ID] - rank[y.ID] })
	for i, f := range a.findings {
		a.index[f.ID] = i
	}
}

func (b *Backend) forgetAudit(id string) {
	b.audits.mu.Lock()
	defer b.audits.mu.Unlock()
	delete(b.audits.live, id)
}

// storeAudit writes the record and, once the run has ended, the session file
// before it. While it runs, the record's verdicts are what survives a crash.
func (b *Backend) storeAudit(a *liveAudit) error {
	docs, record := b.store.Docs(), a.record
	if a.draft || docs.InMemory() {
		return nil
	}
	if !record.Status.Ended() {
		return docs.WriteJSON(auditName(record.ID), record)
	}
	s, err := newSession(a.source, a.findings, a.log)
	if err != nil {
		return err
	}
	path, err := docs.Prepare(sessionName(record.ID))
	if err != nil {
		return err
	}
	if err := atomicfile.Write(path, s.Bytes(), docs.WriteOptions()); err != nil {
		return err
	}
	held := maps.Clone(a.verdicts)
	for _, f := range a.findings {
		delete(held, faultOf(f.Finding))
	}
	if record.Held = held.sorted(); record.Status == api.Completed {
		record.Error = nil // of an earlier try at this
	}
	if err := docs.WriteJSON(auditName(record.ID), record); err != nil {
		return err
	}
	a.stored, a.record.SessionFile = true, path
	b.forgetAudit(record.ID)
	return nil
}

func newSession(source session.Audit, findings []api.Finding, log []session.Change) (*session.Session, error) {
	for _, f := range findings {
		source.Findings = append(source.Findings, f.Finding)
	}
	s, err := session.FromAudit(source)
	if err != nil || len(log) == 0 {
		return s, err
	}
	return s.With(log...)
}

// NewSession returns a session of an audit's findings, with the decisions that they have now.
func NewSession(source session.Audit, findings []api.Finding) (*session.Session, error) {
	var log []session.Change
	for _, f := range findings {
		c := api.FindingChange{ID: f.ID, FindingUpdate: api.FindingUpdate{Actor: f.DecidedBy}}
		if f.Status != api.Open {
			c.Status = f.Status
		}
		if f.Note != "" {
			c.Note = &f.Note
		}
		if c.Status != "" || c.Note != nil {
			log = append(log, logEntry(c, f.DecidedAt))
		}
	}
	return newSession(source, findings, log)
}
