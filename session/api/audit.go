package api

import (
	"cmp"
	"context"
	"time"

	"canvass/survey/finding"
)

// Audits starts audits and records the decisions on their findings.
type Audits interface {
	// StartAudit begins an AuditRun, which streams an AuditIssue chunk for each
	// finding. It fails with NoQuestionnaire unless the request allows that.
	StartAudit(ctx context.Context, req AuditRequest) (StartedAudit, error)
	// Audits lists those of saved revisions, newest first.
	Audits(ctx context.Context) ([]Audit, error)
	Audit(ctx context.Context, id string) (Audit, error)
	// Findings lists what an audit has found so far.
	Findings(ctx context.Context, auditID string) ([]Finding, error)
	// UpdateFindings records decisions in order, also while the audit runs. It
	// stops at the first that fails, and returns a finding for each before it.
	UpdateFindings(ctx context.Context, auditID string, changes []FindingChange) ([]Finding, error)
}

// AuditRequest says what to audit.
type AuditRequest struct {
	ContentRevision int `json:"content_revision,omitempty"` // 0 is the tip
	// Draft is unsaved text to audit in place of a revision. Such an audit is
	// not listed, and is forgotten some time after it ends.
	Draft *string `json:"draft,omitempty"`
	// QuestionnaireOptional has the program checked alone if there is no questionnaire.
	QuestionnaireOptional bool `json:"questionnaire_optional,omitempty"`
	// AI lets a model read what the rules leave unchecked.
	AI bool `json:"ai,omitempty"`
}

// StartedAudit is the answer to an AuditRequest.
type StartedAudit struct {
	Run
	AuditID string `json:"audit_id"`
}

// Audit describes an audit. Unchecked, Queries and Coverage come when it ends.
type Audit struct {
	ID                    string    `json:"id"`
	WorkflowID            string    `json:"workflow_id"`
	Status                RunStatus `json:"status"`
	ContentRevision       int       `json:"content_revision"` // 0 for a draft
	ContentSHA256         string    `json:"content_sha256,omitempty"`
	QuestionnaireRevision int       `json:"questionnaire_revision"` // 0 if there was none
	CreatedAt             time.Time `json:"created_at"`
	AI                    bool      `json:"ai,omitempty"`
	Error                 *Error    `json:"error,omitempty"`

	Unchecked []finding.Unchecked `json:"unchecked,omitempty"`
	Queries   []finding.Query     `json:"queries,omitempty"`
	Coverage  finding.Coverage    `json:"coverage,omitzero"`

	// SessionFile is the path of the audit's session file. It means something
	// only on the backend's own machine, so it is never sent.
	SessionFile string `json:"-"`
}

// FindingStatus is the decision on a finding.
type FindingStatus string

// The decisions.
const (
	Open      FindingStatus = "open"
	Resolved  FindingStatus = "resolved"
	Dismissed FindingStatus = "dismissed"
)

// Finding is a fault with the decision on it.
type Finding struct {
	finding.Finding
	Status    FindingStatus `json:"status"`
	Note      string        `json:"note"`
	DecidedBy string        `json:"decided_by,omitempty"`
	DecidedAt time.Time     `json:"decided_at,omitzero"`
	// Outside marks a decision that was written straight into the session
	// file, by someone who could approve a fix but not apply it.
	Outside bool `json:"outside,omitempty"`
}

// FindingUpdate changes a finding's status, its note or both.
type FindingUpdate struct {
	Status FindingStatus `json:"status,omitempty"`
	Note   *string       `json:"note,omitempty"`
	Actor  string        `json:"actor,omitempty"` // who decided
}

// FindingChange is an update of the finding with that id.
type FindingChange struct {
	ID string
	FindingUpdate
}

// Complete fills in what a server may leave out.
func (f *Finding) Complete() {
	f.Status, f.Severity, f.Fixable = cmp.Or(f.Status, Open), cmp.Or(f.Severity, f.Code.Severity()), len(f.Patch) > 0
}

// Apply makes an update in f.
func (f *Finding) Apply(u FindingUpdate) {
	if u.Status != "" {
		f.Status, f.DecidedBy, f.Outside = u.Status, u.Actor, false
	}
	if u.Note != nil {
		f.Note = *u.Note
	}
}

// AuditIssue is the type of the chunk that carries an IssueChunk.
const AuditIssue = "audit.issue"

// IssueChunk is a finding as it streams.
type IssueChunk struct {
	Issue Finding `json:"issue"`
}

// RunAudit starts an audit and returns it when it has ended.
func RunAudit(ctx context.Context, b Backend, req AuditRequest) (Audit, []Finding, error) {
	started, err := b.StartAudit(ctx, req)
	if err != nil {
		return Audit{}, nil, err
	}
	run, err := Await(ctx, b, AuditRun, started.WorkflowID, func(Chunk) error { return nil })
	if err != nil {
		return Audit{}, nil, err
	}
	if run.Status != Completed {
		return Audit{}, nil, Errorf(Internal, "the audit was %s before it ended", run.Status)
	}
	audit, err := b.Audit(ctx, started.AuditID)
	if err != nil {
		return Audit{}, nil, err
	}
	if req.Draft != nil && audit.ContentSHA256 != DigestText(*req.Draft) {
		return Audit{}, nil, Errorf(InvalidRequest, "this server audits saved revisions only, not a draft")
	}
	findings, err := b.Findings(ctx, started.AuditID)
	return audit, findings, err
}
