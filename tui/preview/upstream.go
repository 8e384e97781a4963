package preview

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/survey"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// A preview that is being prepared is asked after at this pace, for this long.
const (
	pollEvery = 2 * time.Second
	pollFor   = 5 * time.Minute
)

// upstream is the platform's own preview, and an interview taken in it.
type upstream struct {
	preview api.Preview
	tip     string // the digest of the tip that it was last asked about
	asked   int    // of the newest question; older answers are dropped
	started time.Time

	interview survey.Interview
	release   context.CancelFunc // ends the browser; nil when there is none
	visit     int                // of the present browser
	busy      bool
}

type (
	previewPoll struct{ asked int }
	previewNews struct {
		asked   int
		preview api.Preview
	}
	// browsed is the page that the browser shows after it was opened or sent on.
	browsed struct {
		visit     int
		interview survey.Interview
		page      survey.Page
		entered   []labelled
		err       error
	}
)

func (u *upstream) taking() bool { return u.release != nil }

func (u *upstream) leave() {
	if u.taking() {
		u.release()
		u.interview, u.release, u.busy, u.visit = nil, nil, false, u.visit+1
	}
}

func (u *upstream) status(t *kit.Theme) string {
	style := t.Warn
	switch u.preview.Status {
	case "":
		return ""
	case api.PreviewReady:
		style = t.Good
	case api.PreviewUnsupported:
		style = t.Muted
	}
	return t.Muted.Render("upstream ") + style.Render(kit.Line(string(u.preview.Status)))
}

// watchUpstream asks for the platform's preview when the tab is first seen, and
// again after each Save.
func (p *Pane) watchUpstream() pane.Intent {
	u, state := &p.upstream, p.wb.State()
	saved := u.tip != "" && u.tip != state.Tip.SHA256
	u.tip = state.Tip.SHA256
	if !hasUpstream(state.Survey) || !saved && (u.asked > 0 || !p.Visible) {
		return nil
	}
	return p.prepare(saved && state.Survey.Platform == api.ConfirmIt)
}

// hasUpstream is also true on a platform that cannot be linked, for the backend to say so.
func hasUpstream(s api.Survey) bool {
	return s.UpstreamSurveyID != "" || s.PreviewURL != "" || s.Platform != "" && s.Platform != api.Decipher && s.Platform != api.ConfirmIt
}

func (p *Pane) prepare(force bool) pane.Intent {
	p.upstream.started = time.Now()
	return p.ask(func(ctx context.Context) (api.Preview, error) { return p.wb.Backend().StartPreview(ctx, force) })
}

func (p *Pane) ask(get func(context.Context) (api.Preview, error)) pane.Intent {
	p.upstream.asked++
	asked := p.upstream.asked
	return pane.Async(func(ctx context.Context) tea.Msg {
		preview, err := get(ctx)
		if err != nil {
			preview = api.Preview{Status: api.PreviewBlocked, Reason: api.Nullable(err.Error())}
		}
		return previewNews{asked, preview}
	})
}

func (p *Pane) updateUpstream(msg tea.Msg) pane.Intent {
	u := &p.upstream
	switch msg := msg.(type) {
	case previewNews:
		if msg.asked != u.asked {
			return nil
		}
		if u.preview = msg.preview; u.preview.Status == api.PreviewPreparing && time.Since(u.started) > pollFor {
			u.preview = api.Preview{Status: api.PreviewBlocked, Reason: "The platform was still preparing it after five minutes."}
		} else if u.preview.Status == api.PreviewPreparing {
			return pane.Command(tea.Tick(pollEvery, func(time.Time) tea.Msg { return previewPoll{msg.asked} }))
		}
	case previewPoll:
		if msg.asked == u.asked {
			return p.ask(p.wb.Backend().Preview)
		}
	case browsed:
		if msg.visit == u.visit {
			return p.showBrowsed(msg)
		}
	}
	return nil
}

func (p *Pane) upstreamActions() []pane.Action {
	unlinked := pane.Unless(hasUpstream(p.wb.State().Survey), "This survey is not linked to a platform, so it has only the local preview.")
	return []pane.Action{
		{Keys: pane.Keys("u"), Hint: "upstream", Help: "Show the platform's own preview: its link, or why there is none", Disabled: unlinked, Off: p.upstream.taking(), Run: p.showUpstream},
		{Keys: pane.Keys("u"), Hint: "leave", Help: "Leave the platform's survey and close its browser", Off: !p.upstream.taking(), Stops: true, Run: pane.Do(p.leaveUpstream)},
	}
}

func (p *Pane) showUpstream() pane.Intent {
	preview := p.upstream.preview
	again := pane.Action{Keys: pane.Keys("r"), Hint: "prepare again", Run: func() pane.Intent { return p.prepare(true) }}
	if preview.Status != api.PreviewReady {
		return pane.Open{Dialog: dialog.Message("Upstream preview", fmt.Sprintf("It is %s. %s", cmp.Or(preview.Status, "not known yet"), preview.Reason), again)}
	}
	link := string(preview.URL)
	take := func() pane.Intent { return p.browse(link) }
	if preview.Live {
		take = pane.Send(pane.Open{Dialog: dialog.Confirm("This survey is live",
			"Your interview will be recorded as a real response, and may count towards a quota.", "take it all the same", take)})
	}
	return p.offerLink("Upstream preview", link, strings.TrimSpace("This is the platform's copy, without your unsaved changes. "+string(preview.Reason)),
		pane.Action{Keys: pane.Keys("enter"), Hint: "take it here", Run: take}, again)
}

// browse opens the platform's survey. The browser runs under the workbench, so
// that quitting waits until it has been released.
func (p *Pane) browse(link string) pane.Intent {
	if p.local != nil {
		p.keepAnswers()
	}
	u := &p.upstream
	left, leave := context.WithCancel(context.Background())
	u.release, u.busy = leave, true
	p.show(survey.Page{}, nil, false)
	result, opened := browsed{visit: u.visit}, make(chan browsed, 1)
	p.wb.Go(func(ctx context.Context) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(left, cancel)()
		var release func()
		if result.interview, release, result.err = p.opts.Browse(ctx, link); result.err == nil {
			defer release()
			result.page, result.err = result.interview.Page(ctx)
		}
		opened <- result
		<-ctx.Done()
	})
	return pane.Receive(opened, func(b browsed) tea.Msg { return b })
}

func (p *Pane) submitUpstream() pane.Intent {
	u := &p.upstream
	if u.busy {
		return pane.Notice{Text: "The browser is still busy with the page before."}
	}
	u.busy = true
	result := browsed{visit: u.visit, interview: u.interview, entered: p.form.answers()}
	return pane.Async(func(ctx context.Context) tea.Msg {
		if result.err = enter(ctx, result.interview, result.entered); result.err == nil {
			result.err = result.interview.Next(ctx)
		}
		if result.err == nil {
			result.page, result.err = result.interview.Page(ctx)
		}
		return result
	})
}

// showBrowsed keeps the answers to a page that came back refused.
func (p *Pane) showBrowsed(b browsed) pane.Intent {
	u := &p.upstream
	if u.busy = false; b.err != nil {
		if u.interview == nil {
			p.leaveUpstream()
		}
		return pane.Fail(b.err)
	}
	u.interview = b.interview
	refused := slices.ContainsFunc(b.page.Items, func(item survey.Item) bool { return len(item.Errors) > 0 })
	p.show(b.page, func(label string) survey.Answer {
		if i := slices.IndexFunc(b.entered, func(a labelled) bool { return a.label == label }); i >= 0 && refused {
			return b.entered[i].answer
		}
		return nil
	}, false)
	p.arrive(p.Focused)
	return nil
}

func (p *Pane) leaveUpstream() {
	p.upstream.leave()
	if p.show(survey.Page{}, nil, false); p.local != nil {
		p.showLocal(false)
	}
}
