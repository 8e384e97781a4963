package local

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"canvass/session"
	"canvass/session/api"
)

const (
	auditDir = "audits"
	// openSessions is how many session files stay parsed.
	openSessions = 8
)

func auditName(id string) string   { return auditDir + "/" + id + ".audit.json" }
func sessionName(id string) string { return auditDir + "/" + id + ".session.json" }

// auditRecord is what is stored of an audit beside its session file.
type auditRecord struct {
	api.Audit
	// Held are the dismissals and notes that the session file has no item for:
	// their faults were not found this time, and may come back.
	Held []verdict `json:"held,omitempty"`
}

// audits is what a backend has in memory of its audits.
type audits struct {
	mu       sync.Mutex
	live     map[string]*liveAudit    // those that have no session file
	listed   map[string]api.Audit     // ended ones, without their lists; they never change
	sessions map[string]*session.File // those last used
}

func (b *Backend) liveAudit(id string) *liveAudit {
	b.audits.mu.Lock()
	defer b.audits.mu.Unlock()
	return b.audits.live[id]
}

func (b *Backend) auditRecord(id string) (auditRecord, error) {
	if a := b.liveAudit(id); a != nil {
		return a.snapshot(), nil
	}
	var r auditRecord
	err := fs.ErrNotExist
	if uuid.Validate(id) == nil {
		err = b.store.Docs().ReadJSON(auditName(id), &r)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return r, api.Errorf(api.NotFound, "the survey has no audit %q", id)
	}
	if r.ID = id; r.Status.Ended() {
		r.SessionFile, _ = b.store.Docs().Path(sessionName(id)) // a link there is refused when it is read
	} else {
		r.Status, r.Error = api.Failed, errClosed()
	}
	return r, err
}

// Audit describes one audit.
func (b *Backend) Audit(_ context.Context, id string) (api.Audit, error) {
	r, err := b.auditRecord(id)
	return r.Audit, err
}

// auditIDs returns those of the audits of saved revisions, newest first.
func (b *Backend) auditIDs() ([]string, error) {
	ids, err := b.store.Docs().List(auditDir, ".audit.json")
	b.audits.mu.Lock()
	for id, a := range b.audits.live {
		if !a.draft {
			ids = append(ids, id)
		}
	}
	b.audits.mu.Unlock()
	slices.SortFunc(ids, func(a, b string) int { return strings.Compare(b, a) })
	return slices.Compact(ids), err
}

// Audits lists the audits, without their unchecked lists and queries. One whose
// record is damaged is left out, so that it cannot keep a new one from running.
func (b *Backend) Audits(context.Context) ([]api.Audit, error) {
	ids, err := b.auditIDs()
	list := make([]api.Audit, 0, len(ids))
	for _, id := range ids {
		b.audits.mu.Lock()
		a, known := b.audits.listed[id]
		b.audits.mu.Unlock()
		if !known {
			r, err := b.auditRecord(id)
			if err != nil {
				continue
			}
			a, a.Unchecked, a.Queries = r.Audit, nil, nil
			if a.SessionFile != "" {
				b.audits.mu.Lock()
				b.audits.listed = put(b.audits.listed, id, a)
				b.audits.mu.Unlock()
			}
		}
		list = append(list, a)
	}
	return list, err
}

func put[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}

// sessionFile returns an ended audit's session file, or nil if the audit was cut off.
func (b *Backend) sessionFile(id string) (*session.File, error) {
	r, err := b.auditRecord(id)
	if err != nil {
		return nil, err
	}
	path, err := b.store.Docs().Path(sessionName(id))
	if err != nil || r.SessionFile == "" {
		return nil, err
	}
	b.audits.mu.Lock()
	defer b.audits.mu.Unlock()
	if b.audits.sessions[id] == nil {
		if len(b.audits.sessions) >= openSessions {
			delete(b.audits.sessions, slices.Min(slices.Collect(maps.Keys(b.audits.sessions))))
		}
		b.audits.sessions = put(b.audits.sessions, id, &session.File{Path: path})
	}
	return b.audits.sessions[id], nil
}

// Findings lists an audit's findings with the decisions on them.
func (b *Backend) Findings(_ context.Context, auditID string) ([]api.Finding, error) {
	if a := b.liveAudit(auditID); a != nil {
		return a.list(), nil
	}
	file, err := b.sessionFile(auditID)
	if file == nil {
		return nil, err
	}
	s, err := file.Load()
	if err != nil {
		return nil, err
	}
	findings := make([]api.Finding, 0, len(s.Items))
	for i := range s.Items {
		if f, ok := findingAt(s, i); ok {
			findings = append(findings, f)
		}
	}
	return findings, nil
}

func findingAt(s *session.Session, i int) (api.Finding, bool) {
	found, ok := s.Items[i].Finding()
	state := s.States[i]
	f := api.Finding{Finding: found, Status: api.FindingStatus(state.Outcome()), Note: state.Note, Outside: state.Outside()}
	if by := cmp.Or(state.By, state.Undone); by != nil {
		f.DecidedBy, f.DecidedAt = by.Actor(), by.Time()
	}
	return f, ok
}

// UpdateFindings records decisions: in the session file, or for it while the audit runs.
func (b *Backend) UpdateFindings(ctx context.Context, auditID string, changes []api.FindingChange) ([]api.Finding, error) {
	if a := b.liveAudit(auditID); a != nil {
		if updated, err := b.updateLive(a, changes); !errors.Is(err, errStored) {
			return updated, err
		}
	}
	if b.opts.ReadOnly {
		return nil, api.Errorf(api.Forbidden, "this command only reads the survey")
	}
	file, err := b.sessionFile(auditID)
	if file == nil {
		return nil, cmp.Or[error](err, api.Errorf(api.NotFound, "that audit was cut off, and has no findings"))
	}
	s, err := file.Load()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, api.Errorf(api.NotFound, "that audit's session file is gone")
	} else if err != nil {
		return nil, err
	}
	changes, refusal := validPrefix(changes, func(id string) bool { _, ok := s.Index(id); return ok })
	if len(changes) == 0 {
		return nil, refusal
	}
	log := make([]session.Change, len(changes))
	for i, c := range changes {
		log[i] = logEntry(c, time.Now())
	}
	if s, err = file.Apply(ctx, nil, log...); err != nil {
		return nil, err
	}
	updated := make([]api.Finding, len(changes))
	for i, c := range changes {
		at, _ := s.Index(c.ID)
		updated[i], _ = findingAt(s, at)
	}
	return updated, refusal
}

// validPrefix returns the changes before the first bad one, and what is wrong with that.
func validPrefix(changes []api.FindingChange, exists func(id string) bool) ([]api.FindingChange, error) {
	for i, c := range changes {
		switch {
		case !exists(c.ID):
			return changes[:i], api.Errorf(api.NotFound, "the audit has no finding %q", c.ID)
		case c.Status == "" && c.Note != nil, c.Status == api.Open, c.Status == api.Resolved, c.Status == api.Dismissed:
		default:
			return changes[:i], api.Invalidf("status", "status must be %s, %s or %s", api.Open, api.Resolved, api.Dismissed)
		}
	}
	return changes, nil
}

func logEntry(c api.FindingChange, at time.Time) session.Change {
	return session.Change{Item: c.ID, Decision: session.DecisionFor(string(c.Status)), Note: c.Note, Applied: true, Actor: c.Actor, Time: at}
}
