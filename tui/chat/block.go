package chat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/session/workbench"
	"canvass/tui/kit"
)

const (
	// margins are the cell that marks the selection, and one at the right.
	margins = 2
	// What a card shows at most.
	maxRemarkRows = 3
	maxDetailRows = 40
	liveFindings  = 4
)

// look is all that a block's rows depend on, but for the width and the theme.
type look struct {
	gap, unfolded bool
	text          string
	state         uimessage.State
	parts         int              // of a user's message, which gains those that it mentions
	audit         *workbench.Audit // while its call runs
}

// A drawing remembers a block's rows until its look changes.
type drawing struct {
	look     look
	rows     []string
	markdown markdown
}

func (d *drawing) of(t *transcript, b block, l look) []string {
	if b.part == nil {
		l.text, l.parts = b.message.ID, len(b.message.Parts)
	} else if l.text, l.state = b.part.Text+b.part.ToolCallID, b.part.State; b.part.Tool() == api.AuditTool && b.part.Open() {
		l.audit = t.audit()
	}
	if d.rows != nil && l == d.look {
		return d.rows
	}
	theme, width := &t.theme, max(t.width-margins, 8)
	var rows []string
	switch {
	case b.part == nil:
		rows = userRows(theme, *b.message, width)
	case b.part.Type == uimessage.TextPart:
		rows = d.markdown.render(theme, b.part.Text, width)
	case b.part.Type == uimessage.ReasoningPart:
		rows = reasoningRows(theme, *b.part, l.unfolded, width)
	default:
		rows = cardRows(theme, *b.part, l, width)
	}
	if l.gap || len(rows) == 0 {
		rows = append([]string{""}, rows...)
	}
	d.look, d.rows = l, rows
	return rows
}

// plain returns what copying a block gives.
func (b block) plain() string {
	switch {
	case b.part == nil:
		return b.message.Text()
	case b.part.Tool() == "":
		return b.part.Text
	}
	return readable(b.part.Output) + b.part.ErrorText
}

func userRows(t *kit.Theme, m uimessage.Message, width int) (rows []string) {
	if text := m.Text(); text != "" {
		rows = kit.Indent("", t.Bold, kit.Wrap(text, width-2))
	}
	var names []string
	for _, p := range m.Parts {
		ref := api.FileRef{Name: p.Filename}
		if p.Type == api.SurveyFilePart {
			_ = json.Unmarshal(p.Data, &ref) // without a name there is nothing to show
		}
		if ref.Name != "" && !slices.Contains(names, ref.Name) {
			names = append(names, ref.Name)
			rows = append(rows, t.Muted.Render(kit.Clip("+ "+kit.Line(ref.Name), width-2)))
		}
	}
	return hang(t.Accent.Render("›")+" ", rows)
}

// hang puts a mark before the first row, and indents the others to match.
func hang(mark string, rows []string) []string {
	rows = kit.Indent(strings.Repeat(" ", kit.Width(mark)), "", rows)
	if len(rows) > 0 {
		rows[0] = mark + rows[0][kit.Width(mark):]
	}
	return rows
}

func reasoningRows(t *kit.Theme, p uimessage.Part, unfolded bool, width int) []string {
	title := "Thought"
	if p.State == uimessage.Streaming {
		title = "Thinking"
	}
	plain := func(text string) string { return strings.ReplaceAll(strings.TrimSpace(text), "**", "") }
	if unfolded {
		body := kit.Indent("  ", t.Muted.With(t.Italic), kit.Wrap(plain(p.Text), width-2))
		return append([]string{t.Muted.Render("▾ " + title)}, body...)
	}
	first, _, _ := strings.Cut(strings.TrimSpace(p.Text), "\n")
	gist := kit.Line(plain(fmt.Sprintf("%.*s", width, first)))
	return []string{t.Muted.Render(kit.Clip("▸ "+title+"  "+t.Italic.Render(gist), width))}
}

func cardRows(t *kit.Theme, call uimessage.Part, l look, width int) []string {
	s := workbench.Summarize(call)
	sign, style := [...]string{"◌", "✓", "!", "✗"}[s.Outcome], [...]kit.Style{t.Accent, t.Good, t.Warn, t.Bad}[s.Outcome]
	subject := t.Muted
	if (block{part: &call}).isPatch() {
		subject = t.Link
	}
	var below []string
	if a := l.audit; a != nil && !a.Status.Ended() {
		s.Result = fmt.Sprintf("%d so far", len(a.Findings))
		for _, f := range a.Findings[max(len(a.Findings)-liveFindings, 0):] {
			below = append(below, t.Muted.Render(kit.Clip(kit.Line("● "+f.Label+" "+f.Message), width-2)))
		}
	}
	for _, remark := range s.Remarks {
		below = append(below, kit.Indent("", style, kit.Wrap(remark, width-2))...)
	}
	if l.unfolded {
		below = append(below, detailRows(t, call, width-2)...)
	} else if len(s.Remarks) > 0 {
		below = atMost(t, below, maxRemarkRows)
	}
	head := style.Render(sign) + " " + kit.Line(s.Action) + " " + subject.Render(kit.Line(s.Subject))
	return append([]string{kit.Spread(head, t.Muted.Render(kit.Line(s.Result)), width)}, kit.Indent("  ", "", below)...)
}

// detailRows shows a call in full: a patch as its edits, any other as it was sent and answered.
func detailRows(t *kit.Theme, call uimessage.Part, width int) (rows []string) {
	add := func(mark string, style kit.Style, text string) {
		if text != "" && text != "{}" {
			wrapped := kit.Wrap(fmt.Sprintf("%.*s", maxDetailRows*width, strings.TrimRight(text, "\n")), width-2)
			rows = append(rows, atMost(t, kit.Indent(mark, style, wrapped), maxDetailRows)...)
		}
	}
	bar := t.Faint.Render("│") + " "
	var patch api.PatchDocumentInput
	if call.Tool() == api.PatchDocumentTool && json.Unmarshal(call.Input, &patch) == nil {
		for _, e := range patch.Edits {
			add(t.Bad.Render("−")+" ", t.Removed, e.OldText)
			add(t.Good.Render("+")+" ", t.Added, e.NewText)
		}
	} else {
		add(bar, "", uimessage.Plain(call.Input))
		add(bar, t.Muted, readable(call.Output))
	}
	_, more, _ := strings.Cut(call.ErrorText, "\n")
	add(bar, t.Muted, more)
	return rows
}

func readable(value json.RawMessage) string {
	var indented bytes.Buffer
	if json.Indent(&indented, value, "", " ") != nil {
		return ""
	}
	return uimessage.Plain(indented.Bytes())
}

func atMost(t *kit.Theme, rows []string, n int) []string {
	if len(rows) <= n+1 {
		return rows
	}
	return append(rows[:n:n], t.Muted.Render("…"))
}
