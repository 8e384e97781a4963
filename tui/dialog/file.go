package dialog

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/tui/kit"
	"canvass/tui/pane"
)

// filePicker lists the folder that the typed path is in, filtered by its last part.
type filePicker struct {
	*Picker
	start  string
	listed string // the folder that the items are of, or are awaited for
	extra  []Item
	done   func(path string) pane.Intent
}

type listing struct {
	picker  *filePicker
	folder  string
	entries []Item
}

// PickFile opens a dialog in which a file is chosen, typed or pasted, starting
// in folder. Extra items come before that folder's own.
func PickFile(title, folder string, done func(path string) pane.Intent, extra ...Item) pane.Intent {
	d := &filePicker{Picker: Pick(title, extra), start: folder, extra: extra, done: done}
	d.input = kit.NewInput("type a name or a path", "")
	return pane.Batch{pane.Open{Dialog: d}, d.read(d.resolve(""))}
}

// resolve turns what was typed or pasted into a path.
func (d *filePicker) resolve(typed string) string {
	typed = strings.Trim(typed, `"'`)
	if rest, ok := strings.CutPrefix(typed, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(d.start, typed)
}

func (d *filePicker) read(folder string) pane.Intent {
	d.listed = folder
	return pane.Async(func(context.Context) tea.Msg {
		entries, _ := os.ReadDir(folder) // a half-typed folder just has no entries
		var files, folders []Item
		for _, e := range entries {
			info, err := os.Stat(filepath.Join(folder, e.Name()))
			switch {
			case err != nil || strings.HasPrefix(e.Name(), "."):
			case info.IsDir():
				folders = append(folders, Item{Label: e.Name() + "/"})
			default:
				files = append(files, Item{Label: e.Name(), Right: kit.Size(info.Size())})
			}
		}
		return listing{d, folder, slices.Concat(files, folders, []Item{{Label: "../"}})}
	})
}

func (d *filePicker) Size(maxWidth, maxHeight int) (width, height int) {
	return min(maxWidth, usualWidth), min(maxHeight, 16)
}

func (d *filePicker) Actions() []pane.Action {
	return append(pane.Motions(&d.list),
		pane.Action{Keys: pane.Keys("enter"), Hint: "choose", Run: d.choose},
		pane.Action{Keys: pane.Keys("tab"), Hint: "complete", Run: d.complete},
	)
}

func (d *filePicker) current() (Item, bool) {
	if len(d.matches) == 0 {
		return Item{}, false
	}
	return d.matches[d.list.Index()], true
}

func (d *filePicker) complete() pane.Intent {
	item, ok := d.current()
	if !ok || item.Pick != nil {
		return nil
	}
	folder, _ := filepath.Split(d.input.Value())
	d.input.SetValue(folder + item.Label)
	return d.typed()
}

func (d *filePicker) choose() pane.Intent {
	item, ok := d.current()
	switch {
	case !ok && d.input.Value() == "":
		return nil
	case !ok:
		return pane.Batch{pane.Close{Dialog: d}, d.done(d.resolve(d.input.Value()))}
	case item.Pick != nil:
		return pane.Batch{pane.Close{Dialog: d}, item.Pick()}
	case strings.HasSuffix(item.Label, "/"):
		return d.complete()
	}
	return pane.Batch{pane.Close{Dialog: d}, d.done(filepath.Join(d.listed, item.Label))}
}

func (d *filePicker) typed() pane.Intent {
	folder, name := filepath.Split(strings.Trim(d.input.Value(), `"'`))
	if folder = d.resolve(folder); folder != d.listed {
		d.setItems(nil)
		return d.read(folder)
	}
	d.filter(name)
	return nil
}

func (d *filePicker) Update(msg tea.Msg) pane.Intent {
	if l, ok := msg.(listing); ok && l.picker == d && l.folder == d.listed {
		if d.items = l.entries; l.folder == d.resolve("") {
			d.items = slices.Concat(d.extra, l.entries)
		}
		return d.typed()
	}
	if d.input.Update(msg) {
		return d.typed()
	}
	if d.list.Mouse(msg, 2) {
		return d.choose()
	}
	return nil
}
