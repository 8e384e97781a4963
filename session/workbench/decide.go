package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"canvass/session/api"
	"canvass/session/store"
)

// owedDir holds, beside the draft, the decisions that a server has not had yet.
const owedDir = "decisions"

// decision is a change to a finding that the backend has yet to record.
type decision struct {
	AuditID   string            `json:"audit_id"`
	FindingID string            `json:"finding_id"`
	Update    api.FindingUpdate `json:"update"`
}

// decisionQueue lets a decision act at once, and be recorded afterwards, in order.
type decisionQueue struct {
	added signal
	queue []decision // guarded by Workbench.mu

	sending sync.Mutex // held while the backend is told or asked about decisions
	files   []string   // the documents in owedDir that queue includes
}

// Decide sets the status of findings of the checklist. It acts at once, even
// offline, and is recorded in the background.
func (w *Workbench) Decide(status api.FindingStatus, ids ...string) {
	w.enqueue(api.FindingUpdate{Status: status}, ids...)
}

// Note sets a finding's note, as Decide sets its status.
func (w *Workbench) Note(id, note string) { w.enqueue(api.FindingUpdate{Note: &note}, id) }

func (w *Workbench) enqueue(update api.FindingUpdate, ids ...string) {
	update.Actor = w.opts.Actor
	w.update(func() {
		if w.audit == nil {
			return
		}
		for _, id := range ids {
			w.decisions.queue = append(w.decisions.queue, decision{w.audit.info.ID, id, update})
		}
		w.audit.shown = nil
	})
	w.decisions.added.raise()
	w.tracking.raise()
}

func (w *Workbench) keepDecisions(ctx context.Context) {
	if w.opts.ReadOnly {
		return
	}
	w.resumeDecisions()
	for failed := false; w.decisions.added.wait(ctx, failed); {
		err := w.SendDecisions(ctx)
		if !failed && !api.HasCode(err, api.Offline) {
			w.tell(ctx, "A decision is not recorded yet", err)
		}
		failed = err != nil
	}
}

// resumeDecisions queues those that an earlier run could not send.
func (w *Workbench) resumeDecisions() {
	q, docs := &w.decisions, w.opts.Drafts.Docs()
	q.sending.Lock()
	defer q.sending.Unlock()
	names, _ := docs.List(owedDir, ".json") // a folder that cannot be read stops the draft first
	var earlier []decision
	for _, name := range names {
		name = owedDir + "/" + name + ".json"
		if owed, err := store.Load[[]decision](docs, name); err == nil {
			earlier, q.files = append(earlier, owed...), append(q.files, name)
		}
	}
	if len(earlier) > 0 {
		w.update(func() { q.queue = append(earlier, q.queue...) })
		q.added.raise()
	}
}

// SendDecisions records the decisions made so far. Those that it cannot record
// are kept beside the draft, and sent later.
func (w *Workbench) SendDecisions(ctx context.Context) (err error) {
	q := &w.decisions
	q.sending.Lock()
	defer q.sending.Unlock()
	stuck := map[string]bool{} // one audit's trouble does not hold up another's decisions
	for {
		owed := w.owed()
		i := slices.IndexFunc(owed, func(d decision) bool { return !stuck[d.AuditID] })
		if i < 0 {
			break
		}
		if sendErr := w.send(ctx, owed[i].AuditID, owed); sendErr != nil {
			stuck[owed[i].AuditID], err = true, cmp.Or(err, sendErr)
		}
	}
	if keepErr := w.keepOwed(w.owed()); keepErr != nil {
		return fmt.Errorf("the decisions cannot be kept for later: %w", keepErr)
	}
	return err
}

func (w *Workbench) owed() []decision {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.decisions.queue
}

// send records those of owed that are on one audit, and takes the ones that are
// done with out of the queue.
func (w *Workbench) send(ctx context.Context, auditID string, owed []decision) error {
	var changes []api.FindingChange
	for _, d := range owed {
		if d.AuditID == auditID {
			changes = append(changes, api.FindingChange{ID: d.FindingID, FindingUpdate: d.Update})
		}
	}
	recorded, err := w.backend.UpdateFindings(ctx, auditID, changes)
	done := len(recorded)
	if err = w.observe(err); api.HasCode(err, api.NotFound) || api.HasCode(err, api.InvalidRequest) {
		w.noticef("A decision was refused: %v", err)
		done, err = done+1, nil
	}
	w.update(func() {
		w.decisions.queue = slices.DeleteFunc(slices.Clone(w.decisions.queue), func(d decision) bool {
			if d.AuditID == auditID {
				done--
			}
			return d.AuditID == auditID && done >= 0
		})
		if c := w.audit; c != nil && c.info.ID == auditID {
			c.findings, c.shown = withRecorded(c.findings, recorded), nil
		}
	})
	return err
}

func withRecorded(findings, recorded []api.Finding) []api.Finding {
	byID := make(map[string]api.Finding, len(recorded))
	for _, f := range recorded {
		byID[f.ID] = f
	}
	findings = slices.Clone(findings)
	for i, f := range findings {
		if now, ok := byID[f.ID]; ok {
			findings[i] = now
		}
	}
	return findings
}

// keepOwed replaces this workbench's documents in owedDir with one that holds owed, if any.
func (w *Workbench) keepOwed(owed []decision) error {
	q, docs := &w.decisions, w.opts.Drafts.Docs()
	old := q.files
	if len(owed) > 0 {
		name := owedDir + "/" + store.NewID() + ".json"
		if err := docs.WriteJSON(name, owed); err != nil {
			return err
		}
		q.files = []string{name}
	} else {
		q.files = nil
	}
	var err error
	for _, name := range old {
		err = errors.Join(err, docs.Remove(name))
	}
	return err
}
