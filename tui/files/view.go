package files

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/survey/outline"
	"canvass/survey/questionnaire"
	"canvass/survey/sheet"
	"canvass/survey/textfile"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

func (p *Pane) view(f api.File) pane.Intent {
	isQuestionnaire := f.ID == p.wb.State().Questionnaire.FileID
	return pane.Async(func(ctx context.Context) tea.Msg {
		data, err := p.wb.Backend().FileContent(ctx, f.ID)
		var d pane.Dialog
		if err == nil {
			d, err = p.viewer(ctx, f, data, isQuestionnaire)
		}
		if err != nil {
			return pane.Fail(fmt.Errorf("view %s: %w", f.Name, err))
		}
		return pane.Open{Dialog: d}
	})
}

// viewer shows a file as canvass understands it.
func (p *Pane) viewer(ctx context.Context, f api.File, data []byte, isQuestionnaire bool) (pane.Dialog, error) {
	switch ext := strings.ToLower(path.Ext(f.Name)); {
	case isQuestionnaire:
		s, err := questionnaire.Read(ctx, f.Name, data, p.opts.Reading)
		if err != nil {
			return nil, err
		}
		return p.opts.Viewer(f.Name+", as it was read", outline.Text(s)), nil
	case sheet.Supported(f.Name):
		sheets, err := sheet.Read(f.Name, data)
		return newTable(f.Name, sheets), err
	case ext == ".docx" || ext == ".pdf":
		text, err := questionnaire.Text(ctx, f.Name, data, p.opts.Reading)
		return p.opts.Viewer(f.Name, text), err
	}
	if text, _ := textfile.Decode(data); f.Kind == api.TextFile || !bytes.ContainsRune(data, 0) {
		return p.opts.Viewer(f.Name, text), nil
	}
	return dialog.Message(f.Name, fmt.Sprintf("This is %s of %s, which a terminal cannot show.", kit.Size(f.Size), f.ContentType)), nil
}
