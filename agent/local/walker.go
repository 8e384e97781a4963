package local

import (
	"context"
	"errors"
	"net/url"

	"canvass/agent/browser"
	"canvass/session/api"
	"canvass/survey"
	"canvass/survey/interview"
	"canvass/survey/interview/web"
	"canvass/survey/program"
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
	var agent func(context.Context, scenario.Scenario, *scenario.Trail) scenario.Result
	if walk.AI || name == api.AgentWalker {
		m, err := b.model()
		if err != nil {
			return walking{}, err
		}
		agent = browser.Agent(m)
	}
	content, err := b.auditedContent(api.AuditRequest{Draft: walk.Draft})
	if err != nil {
		return walking{}, err
	}
	var w walking
	if walk.URL != "" {
		w, err = b.browserWalker(ctx, browser.Target{URL: walk.URL, Live: b.isLive(ctx, content.Text, walk.URL), AllowLive: walk.Live})
	} else {
		w, err = b.localWalker(ctx, name, content.Text)
	}
	w.Agent, w.AgentOnly, w.revision = agent, name == api.AgentWalker, content.Number
	return w, err
}

// localWalker takes a program on the engine: directly, or in a browser through its web pages.
func (b *Backend) localWalker(ctx context.Context, name api.Walker, text string) (walking, error) {
	compiled, err := api.CompileProgram(ctx, b, text)
	if err != nil {
		return walking{}, api.Invalidf("walker", "%v; give the URL of a test link to take it in a browser", err)
	}
	if name == api.EngineWalker {
		return walking{Walker: scenario.Engine(compiled), release: func() {}}, nil
	}
	pages, err := web.Serve(compiled)
	if err != nil {
		return walking{}, err
	}
	// The engine walker's seed, so that both see the same shuffles.
	w, err := b.browserWalker(ctx, browser.Target{URL: pages.SeededURL(interview.Traits{}.Seed), Preview: true})
	if err != nil {
		return walking{}, errors.Join(err, pages.Close())
	}
	closeBrowser := w.release
	w.release = func() {
		closeBrowser()
		pages.Close()
	}
	return w, nil
}

func (b *Backend) browserWalker(ctx context.Context, target browser.Target) (walking, error) {
	if b.opts.Browser == nil {
		return walking{}, api.Invalidf("walker", "this backend has no browser")
	}
	config, err := b.opts.Browser()
	if err != nil {
		return walking{}, api.Invalidf("walker", "%v", err)
	}
	config.PublicOnly = b.opts.PublicOnly
	browsers := browser.New(config)
	switch err := browsers.Check(ctx, target); {
	case errors.Is(err, browser.ErrLive):
		return walking{}, api.Invalidf("live", "%v; to walk it all the same, use canvass test --live", err)
	case errors.Is(err, browser.ErrPrivateAddress):
		return walking{}, api.Errorf(api.Forbidden, "%v, unless its operator starts it with --allow-private-urls", err)
	case err != nil:
		return walking{}, api.Invalidf("walker", "%v", err)
	}
	return walking{Walker: browsers.Walker(target, b.opts.Screenshots), release: browsers.Close}, nil
}

// isLive reports whether a walk at a URL may count as a response: the program
// says that it is live, or the platform says so of the linked survey on that host.
func (b *Backend) isLive(ctx context.Context, text, address string) bool {
	if s, err := program.Read(text); err == nil && s.State == survey.Live {
		return true
	}
	preview, err := b.Preview(ctx)
	return err == nil && preview.Live && hostOf(string(preview.URL)) == hostOf(address)
}

func hostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Host
}
