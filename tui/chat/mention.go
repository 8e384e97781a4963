package chat

import (
	"context"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/session/workbench"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// candidates are the files that an @name can be completed to.
type candidates []attachable

// mention returns the name that is being typed after an @.
func (p *Pane) mention() (name string, ok bool) {
	if !p.composer.typing {
		return "", false
	}
	return strings.CutPrefix(p.composer.word(), "@")
}

func (p *Pane) loadCandidates() pane.Intent {
	return pane.Async(func(ctx context.Context) tea.Msg {
		files, _ := p.attachables(ctx) // without the survey's there are still the local ones
		return candidates(files)
	})
}

// suggestions returns the first files that the mention could mean.
func (p *Pane) suggestions() (found []attachable) {
	typed, ok := p.mention()
	for _, matches := range []func(name, typed string) bool{strings.HasPrefix, strings.Contains} {
		for _, c := range p.candidates {
			listed := slices.ContainsFunc(found, func(f attachable) bool { return f.name == c.name })
			if ok && !listed && len(found) < maxListed && matches(strings.ToLower(c.name), strings.ToLower(typed)) {
				found = append(found, c)
			}
		}
	}
	return found
}

func (p *Pane) suggestionRows() (rows []string) {
	for i, f := range p.suggestions() {
		right := p.Theme.Muted.Render(f.kind())
		if i == 0 {
			right = p.Theme.Hint("tab", "attach")
		}
		rows = append(rows, p.Theme.Row(kit.Spread("  "+kit.Line(f.name), right+" ", p.Width-1), p.Width, i == 0, true))
	}
	return rows
}

// complete finishes the mention with the first suggestion, and attaches that.
func (p *Pane) complete() pane.Intent {
	f := p.suggestions()[0]
	typed, _ := p.mention()
	for range typed {
		p.composer.update(tea.KeyPressMsg{Code: tea.KeyBackspace})
	}
	return pane.Batch{p.edit(tea.PasteMsg{Content: f.name + " "}), p.attach(f)}
}

// endMention attaches the local file that a mention was typed out for. A survey
// file needs nothing: the turn finds those in the message's text.
func (p *Pane) endMention() pane.Intent {
	name, _ := p.mention()
	if name = strings.TrimRight(name, `.,;:!?)`); name == "" {
		return nil
	}
	p.lookUps++
	return pane.Async(func(ctx context.Context) tea.Msg {
		files, _ := p.attachables(ctx)
		if slices.ContainsFunc(files, func(f attachable) bool { return f.name == name && f.file != nil }) || !workbench.IsFile(expand(name)) {
			return lookedUp{}
		}
		return lookedUp{paths: []string{expand(name)}}
	})
}
