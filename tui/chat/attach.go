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

// An attachable is a ready survey file, or a file in the current folder.
type attachable struct {
	name string
	size int64
	file *api.File // nil for a local one
}

func (a attachable) kind() string {
	if a.file == nil {
		return ""
	}
	return "survey file"
}

func (p *Pane) attachables(ctx context.Context) (list []attachable, err error) {
	files, err := p.bench.Backend().Files(ctx)
	added := map[string]bool{}
	for _, f := range files {
		if added[f.Name] = f.Status == api.FileReady; added[f.Name] {
			list = append(list, attachable{f.Name, f.Size, &f})
		}
	}
	entries, _ := os.ReadDir(".") // a path can still be given
	for _, e := range entries {
		if info, err := e.Info(); err == nil && info.Mode().IsRegular() && !added[e.Name()] && !strings.HasPrefix(e.Name(), ".") {
			list = append(list, attachable{name: e.Name(), size: info.Size()})
		}
	}
	return list, err
}

func (p *Pane) attach(a attachable) pane.Intent {
	if p.write(); a.file != nil {
		p.chat.AttachFile(*a.file)
	} else {
		p.chat.Attach(a.name)
	}
	return p.refresh()
}

func (p *Pane) pickAttachment() pane.Intent {
	browse := func() pane.Intent {
		return dialog.PickFile("Attach a file", ".", func(path string) pane.Intent { return p.attach(attachable{name: path}) })
	}
	return dialog.PickLater("Attach", func(ctx context.Context) (items []dialog.Item, _ int, err error) {
		files, err := p.attachables(ctx)
		for _, f := range files {
			items = append(items, dialog.Item{Label: f.name, Detail: f.kind(), Right: kit.Size(f.size), Pick: func() pane.Intent { return p.attach(f) }})
		}
		return append(items, dialog.Item{Label: "Another folder…", Pick: browse}), 0, err
	})
}

// lookedUp is the local files that a paste or a mention turned out to name.
type lookedUp struct {
	paste string // to take out of the message
	paths []string
}

// lookUp finds out whether a paste is paths, as dropping files on a terminal gives.
func (p *Pane) lookUp(text string) pane.Intent {
	if len(text) > maxPastedPaths || !strings.ContainsAny(text, `/\`) || p.state.Unavailable != nil {
		return nil
	}
	p.lookUps++
	return pane.Async(func(context.Context) tea.Msg { return lookedUp{text, existingPaths(text)} })
}

func (p *Pane) attachFound(found lookedUp) pane.Intent {
	p.lookUps--
	for _, path := range found.paths {
		p.chat.Attach(path)
	}
	if len(found.paths) > 0 {
		p.composer.remove(found.paste)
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
