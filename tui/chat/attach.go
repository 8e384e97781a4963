package chat

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/session/workbench"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// maxPastedPaths is the longest paste, in bytes, that is taken for paths.
const maxPastedPaths = 4096

// pickAttachment offers the survey's ready files, and those on this machine.
// If it was opened by typing @, the choice also completes that word.
func (p *Pane) pickAttachment() pane.Intent {
	mention := p.composer.typing && p.composer.before() == '@'
	chosen := func(name string) pane.Intent {
		if p.write(); mention {
			p.composer.update(tea.KeyPressMsg{Code: tea.KeyBackspace})
			p.edit(tea.PasteMsg{Content: name + " "})
		}
		return p.refresh()
	}
	local := func(path string) pane.Intent {
		p.chat.Attach(path)
		return chosen(filepath.Base(path))
	}
	return dialog.PickLater("Attach", func(ctx context.Context) (items []dialog.Item, _ int, err error) {
		files, err := p.bench.Backend().Files(ctx)
		added := map[string]bool{}
		for _, f := range files {
			if added[f.Name] = f.Status == api.FileReady; added[f.Name] {
				items = append(items, dialog.Item{Label: f.Name, Detail: "survey file", Right: kit.Size(f.Size), Pick: func() pane.Intent {
					p.chat.AttachFile(f)
					return chosen(f.Name)
				}})
			}
		}
		entries, _ := os.ReadDir(".") // the last item leads to any other folder
		for _, e := range entries {
			if info, err := e.Info(); err == nil && info.Mode().IsRegular() && !added[e.Name()] && !strings.HasPrefix(e.Name(), ".") {
				items = append(items, dialog.Item{Label: e.Name(), Right: kit.Size(info.Size()), Pick: func() pane.Intent { return local(e.Name()) }})
			}
		}
		browse := func() pane.Intent { return dialog.PickFile("Attach a file", ".", local) }
		return append(items, dialog.Item{Label: "Another folder…", Pick: browse}), 0, err
	})
}

// pasted is a paste, with the files that it turned out to name.
type pasted struct {
	text  string
	paths []string
}

// lookUp finds out whether a paste is paths, as dropping files on a terminal gives.
func (p *Pane) lookUp(text string) pane.Intent {
	if len(text) > maxPastedPaths || !strings.ContainsAny(text, `/\`) || p.state.Unavailable != nil {
		return nil
	}
	p.pastes++
	return pane.Async(func(context.Context) tea.Msg { return pasted{text, existingPaths(text)} })
}

func (p *Pane) attachPasted(paste pasted) pane.Intent {
	p.pastes--
	for _, path := range paste.paths {
		p.chat.Attach(path)
	}
	if len(paste.paths) > 0 {
		p.composer.remove(paste.text)
		p.chat.SetUnsent(p.composer.value())
	}
	return p.refresh()
}

// existingPaths returns the files that text names, if it holds nothing else.
func existingPaths(text string) []string {
	text = strings.TrimSpace(text)
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	for _, words := range [][]string{lines, shellWords(text)} {
		var paths []string
		for _, word := range words {
			if path := expand(strings.TrimSpace(word)); workbench.IsFile(path) {
				paths = append(paths, path)
			}
		}
		if len(paths) == len(words) {
			return paths
		}
	}
	return nil
}

func expand(path string) string {
	if u, err := url.Parse(path); err == nil && u.Scheme == "file" {
		return filepath.FromSlash(u.Path)
	}
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

// shellWords splits text at spaces that are neither quoted nor escaped.
func shellWords(text string) (words []string) {
	var word []rune
	var quote rune
	escaped := false
	for _, r := range text + " " {
		switch {
		case escaped:
			word, escaped = append(word, r), false
		case r == '\\' && quote == 0 && runtime.GOOS != "windows":
			escaped = true
		case r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			quote = r
		case quote != 0 || !unicode.IsSpace(r):
			word = append(word, r)
		case len(word) > 0:
			words, word = append(words, string(word)), nil
		}
	}
	return words
}
