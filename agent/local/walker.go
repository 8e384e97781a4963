package local

import (
	"context"

	"canvass/session/api"
	"canvass/survey/scenario"
)

// walking is a walker made ready for one run.
type walking struct {
	scenario.Walker
	revision int    // of the program; 0 for a draft
	release  func() // call it when the run has ended
}

// walker is the one place that settles what a run takes, and how.
func (b *Backend) walker(ctx context.Context, walk api.Walk) (walking, error) {
	name, err := walk.Settled()
	if err != nil {
		return walking{}, err
	}
	if name != api.EngineWalker {
		return walking{}, api.Invalidf("walker", "the %s walker is not available", name)
	}
	content, err := b.auditedContent(api.AuditRequest{Draft: walk.Draft})
	if err != nil {
		return walking{}, err
	}
	program, err := api.CompileProgram(ctx, b, content.Text)
	if err != nil {
		return walking{}, api.Invalidf("walker", "%v; give the URL of a test link to take it in a browser", err)
	}
	return walking{Walker: scenario.Engine(program), revision: content.Number, release: func() {}}, nil
}
