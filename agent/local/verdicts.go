package local

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"canvass/session/api"
	"canvass/survey/finding"
)

// Each audit holds all the verdicts of those before it, but people may go on
// deciding in an older one. So verdicts are gathered from the last few that
// completed, and from those in between that did not.
const (
	recentCompleted = 2
	recentAudits    = 10
)

// verdict is a dismissal or a note, as it passes from one audit to the next.
type verdict struct {
	Key       string    `json:"key"`
	Basis     string    `json:"basis"`
	Dismissed bool      `json:"dismissed"`
	Note      string    `json:"note,omitempty"`
	By        string    `json:"by,omitempty"`
	At        time.Time `json:"at,omitzero"`
}

// fault is what a verdict is about.
type fault struct{ key, basis string }

func faultOf(f finding.Finding) fault { return fault{f.Key, f.Basis} }

type verdicts map[fault]verdict

// learn takes in a finding's decision.
func (v verdicts) learn(f api.Finding) {
	v.keep(verdict{f.Key, f.Basis, f.Status == api.Dismissed, f.Note, f.DecidedBy, f.DecidedAt})
}

// keep stores a verdict, unless the one that is there was reached later.
func (v verdicts) keep(next verdict) {
	about := fault{next.Key, next.Basis}
	if known := v[about]; known.At.After(next.At) {
		known.Note = cmp.Or(next.Note, known.Note)
		next = known
	}
	if next.Key != "" {
		v[about] = next
	}
}

// matters reports whether the verdict has anything to pass on.
func (v verdict) matters() bool { return v.Dismissed || v.Note != "" }

// sorted returns those that matter.
func (v verdicts) sorted() []verdict {
	all := slices.SortedFunc(maps.Values(v), func(a, b verdict) int {
		return cmp.Or(strings.Compare(a.Key, b.Key), strings.Compare(a.Basis, b.Basis))
	})
	return slices.DeleteFunc(all, func(v verdict) bool { return !v.matters() })
}

// standingVerdicts returns those that a new audit starts with.
func (b *Backend) standingVerdicts() verdicts {
	type read struct {
		record   auditRecord
		findings []api.Finding
	}
	var recent []read
	ids, _ := b.auditIDs() // without them, every finding is open
	for completed := 0; len(ids) > 0 && completed < recentCompleted && len(recent) < recentAudits; ids = ids[1:] {
		r, recordErr := b.auditRecord(ids[0])
		findings, err := b.Findings(b.life, ids[0])
		if recordErr != nil || err != nil {
			continue
		}
		if recent = append(recent, read{r, findings}); r.Status == api.Completed {
			completed++
		}
	}
	all := verdicts{}
	for _, a := range slices.Backward(recent) {
		// This audit began with all that had been decided by then.
		maps.DeleteFunc(all, func(_ fault, v verdict) bool { return v.At.Before(a.record.CreatedAt) })
		for _, held := range a.record.Held {
			all.keep(held)
		}
		for _, f := range a.findings {
			all.learn(f)
		}
	}
	return all
}
