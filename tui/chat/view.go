package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"canvass/session/api/uimessage"
	"canvass/session/workbench"
	"canvass/tui/kit"
)

const (
	headerRows  = 2
	promptWidth = 3
	// maxListed is how many attachments or waiting messages get a row each.
	maxListed = 3
)

// View draws the heading, the transcript, the turn's status and the composer.
func (p *Pane) View() []string {
	t, width := p.Theme, p.Width
	if p.state.Unavailable != nil && len(p.state.History) == 0 {
		return p.setUpRows()
	}
	status, composer := p.statusRows(), p.composerRows()
	height := max(p.Height-headerRows-len(status)-len(composer)-1, 1)
	body := p.transcript.view(t, width, height)
	if len(body) == 0 && p.state.Loaded {
		body = p.welcomeRows()
		body = body[:min(len(body), height)]
	}
	rule := t.Rule("", width)
	if p.transcript.scrolled {
		rule = t.Rule(t.Muted.Render("↓ more below"), width)
	}
	rows := slices.Concat([]string{p.header(), ""}, body, status, make([]string, height-len(body)), []string{rule}, composer)
	return rows[max(len(rows)-p.Height, 0):]
}

// Cursor is in the composer, which ends the pane.
func (p *Pane) Cursor() (x, y int, shown bool) {
	rows, x, y := p.composer.view(p.Width - promptWidth - 1)
	return promptWidth + x, p.Height - len(rows) + y, p.composer.typing
}

func (p *Pane) header() string {
	title := p.state.Conversation.Title
	if title == "" && len(p.state.History) > 0 {
		title = fmt.Sprintf("%.200s", p.state.History[0].Text())
	}
	name := p.state.Model.Name
	facts := kit.Clip(kit.Line(name[strings.LastIndexByte(name, '/')+1:]), p.Width/3)
	if n := p.transcript.tokens; n > 0 {
		facts = strings.TrimPrefix(facts+" · "+tokens(n), " · ")
	}
	return p.Theme.Muted.Render(kit.Spread(" "+cmp.Or(kit.Line(title), "New conversation"), " "+facts+" ", p.Width))
}

func tokens(n int) string {
	switch {
	case n < 1000:
		return kit.Count(n, "token")
	case n < 1e6:
		return fmt.Sprintf("%.1fk tokens", float64(n)/1e3)
	}
	return fmt.Sprintf("%.1fM tokens", float64(n)/1e6)
}

// setUpRows shows the backend's own words on how to set a model.
func (p *Pane) setUpRows() []string {
	first, rest, _ := strings.Cut(p.state.Unavailable.Error(), "\n")
	rows := p.Theme.Empty(p.Width, sentence(first))
	for line := range strings.Lines(rest) {
		rows = append(rows, kit.Indent("  ", p.Theme.Muted, kit.Wrap(strings.TrimSpace(line), p.Width-4))...)
	}
	return rows
}

func (p *Pane) welcomeRows() []string {
	return p.Theme.Empty(p.Width, "Ask for a change, or about the survey",
		"“Add a None option to Q4, exclusive and anchored.”\n“Audit the survey and fix what you find.”\n“Who is asked Q12?”",
		"The agent edits the buffer, and you review its hunks in Code. What you send and what it reads go to "+cmp.Or(p.state.Model.Host, "the server's model")+".")
}

// sentence makes an error's text start with a capital.
func sentence(text string) string {
	if first, _, _ := strings.Cut(text, " "); first == "" || strings.ContainsFunc(first, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return text // it starts with a name
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// statusRows say how the turn stands, under the transcript's last row.
func (p *Pane) statusRows() (rows []string) {
	t, s := p.Theme, p.state
	say := func(sign string, style kit.Style, text, hint string) {
		const maxRows = 6
		wrapped := atMost(t, kit.Indent("", style, kit.Wrap(text, p.Width-margins-2)), maxRows)
		if last := len(wrapped) - 1; hint != "" && kit.Width(wrapped[last]+hint) < p.Width-margins-4 {
			wrapped[last] += "  " + hint
		} else if hint != "" {
			wrapped = append(wrapped, hint)
		}
		rows = append(rows, hang(" "+style.Render(sign)+" ", wrapped)...)
	}
	retry := t.Hint("ctrl+r", "retry")
	switch {
	case s.Unavailable != nil:
		say("!", t.Warn, sentence(s.Unavailable.Error()), "")
	case p.asking != nil:
		say("?", t.Warn, "The agent asks to save.", t.Hint("enter", "answer"))
	case s.Notice != "":
		say("◌", t.Warn, s.Notice, "")
	case s.Busy:
		say("◌", t.Muted, activity(s.Answer), "")
	case errors.Is(s.Err, context.Canceled):
		say("■", t.Muted, "Stopped.", retry)
	case s.Err != nil:
		say("✗", t.Bad, sentence(s.Err.Error()), retry)
	case s.CanRetry():
		say("■", t.Muted, "This turn did not finish.", retry)
	}
	for _, m := range s.Waiting[:min(len(s.Waiting), maxListed)] {
		rows = append(rows, t.Muted.Render(kit.Spread(" › "+kit.Line(fmt.Sprintf("%.200s", m.Text())), "waiting ", p.Width)))
	}
	if more := len(s.Waiting) - maxListed; more > 0 {
		rows = append(rows, t.Muted.Render(fmt.Sprintf("   and %d more", more)))
	}
	if rows != nil {
		rows = append([]string{""}, rows...)
	}
	return rows
}

func activity(answer *uimessage.Message) string {
	if answer == nil || len(answer.Parts) == 0 {
		return "Waiting for the model…"
	}
	return "Working…"
}

func (p *Pane) composerRows() (rows []string) {
	t, attachments := p.Theme, p.state.Attachments
	// A failure keeps the message from being sent, so it must not be among those left out.
	for i, a := range attachments {
		if i >= len(attachments)-maxListed || a.Err != nil {
			rows = append(rows, attachmentRow(t, a, p.sendWanted, p.Width))
		}
	}
	if more := len(attachments) - len(rows); more > 0 {
		rows = append(rows, t.Muted.Render(fmt.Sprintf("   and %d more", more)))
	}
	rows = append(rows, p.suggestionRows()...)
	lines, _, _ := p.composer.view(p.Width - promptWidth - 1)
	prompt, style := t.Accent, kit.Style("")
	if !p.composer.typing {
		prompt, style = t.Faint, t.Muted
	}
	if p.composer.value() == "" {
		lines, style = []string{"Write a message; @ names a file"}, t.Muted
	}
	return append(rows, hang(" "+prompt.Render("›")+" ", kit.Indent("", style, lines))...)
}

func attachmentRow(t *kit.Theme, a workbench.Attachment, sending bool, width int) string {
	name := kit.Line(a.Name)
	switch {
	case a.Err != nil:
		return t.Bad.Render(kit.Clip(" ✗ "+name+": "+kit.Line(a.Err.Error()), width))
	case a.Ready:
		return kit.Spread(" "+t.Good.Render("+")+" "+name, t.Muted.Render("ready "), width)
	case sending:
		return t.Muted.Render(kit.Spread(" ◌ "+name, "sends when ready ", width))
	}
	return t.Muted.Render(kit.Spread(" ◌ "+name, "preparing ", width))
}
