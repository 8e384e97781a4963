package client

import (
	"context"

	"canvass/session/api"
	"canvass/survey/audit/pair"
)

func (b *backend) StartAudit(ctx context.Context, req api.AuditRequest) (api.StartedAudit, error) {
	started, err := call[api.StartedAudit](ctx, b.request(api.RouteStartAudit).with(req))
	started.Run, err = b.started(started.Run, err)
	return started, err
}

// Corrections takes a server that lacks the route to have none.
func (b *backend) Corrections(ctx context.Context) (pair.Corrections, error) {
	pairing, err := call[api.Pairing](ctx, b.request(api.RouteCorrections))
	if api.HasCode(err, api.NotFound) {
		err = nil
	}
	return pairing.Corrections, err
}

func (b *backend) SetCorrections(ctx context.Context, corrections pair.Corrections) error {
	return b.request(api.RouteSetCorrections).with(api.Pairing{Corrections: corrections}).do(ctx)
}

func (b *backend) Audits(ctx context.Context) ([]api.Audit, error) {
	return list[api.Audit](ctx, b.request(api.RouteAudits))
}

func (b *backend) Audit(ctx context.Context, id string) (api.Audit, error) {
	return call[api.Audit](ctx, b.request(api.RouteAudit, id))
}

func (b *backend) Findings(ctx context.Context, auditID string) ([]api.Finding, error) {
	findings, err := list[api.Finding](ctx, b.request(api.RouteFindings, auditID))
	for i := range findings {
		findings[i].Complete()
	}
	return findings, err
}

func (b *backend) UpdateFindings(ctx context.Context, auditID string, changes []api.FindingChange) ([]api.Finding, error) {
	var updated []api.Finding
	for _, c := range changes {
		f, err := call[api.Finding](ctx, b.request(api.RouteUpdateFinding, auditID, c.ID).with(c.FindingUpdate))
		if err != nil {
			return updated, err
		}
		f.Complete()
		updated = append(updated, f)
	}
	return updated, nil
}
