package preview

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"canvass/survey/interview/web"
	"canvass/tui/dialog"
	"canvass/tui/pane"
)

const servedNote = "The pages follow the buffer until you quit. The address works on this machine only; " +
	"over SSH, forward its port with ssh -L."

type served struct{ server *web.Server }

// serve offers the address of the web pages, and starts their server the first time.
func (p *Pane) serve() pane.Intent {
	if p.server != nil {
		return p.offerLink("The buffer as web pages", p.server.URL(), servedNote)
	}
	program := p.program
	return pane.Async(func(context.Context) tea.Msg {
		server, err := web.Serve(program)
		if err != nil {
			return pane.Fail(err)
		}
		p.wb.Go(func(ctx context.Context) {
			<-ctx.Done()
			server.Close()
		})
		return served{server}
	})
}

func (p *Pane) offerLink(title, link, note string, more ...pane.Action) pane.Intent {
	open := pane.Async(func(context.Context) tea.Msg { return pane.Fail(p.opts.OpenURL(link)) })
	return pane.Open{Dialog: dialog.Message(title, link+"\n\n"+note, append(more,
		pane.Action{Keys: pane.Keys("y"), Hint: "copy link", Run: pane.Send(pane.Copy{Text: link, What: "The link"})},
		pane.Action{Keys: pane.Keys("o"), Hint: "open", Run: pane.Send(open)},
	)...)}
}
