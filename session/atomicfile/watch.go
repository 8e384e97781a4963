package atomicfile

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// pollInterval paces the look at each file's size and time. It is always on,
// because a network file system accepts a watch and then stays silent about
// other machines' writes.
const pollInterval = 500 * time.Millisecond

// Watch reports changes to the paths, by any writer, until ctx ends; then it
// closes the channel. A path is a file, or a folder whose own entries count; it
// need not exist yet. Changes that arrive while nobody receives merge into one
// signal, so read the files again after each. No change after Watch returns is
// missed.
func Watch(ctx context.Context, paths ...string) <-chan struct{} {
	events, _ := fsnotify.NewWatcher() // nil when the system has none left; polling remains
	return watch(ctx, events, paths)
}

func watch(ctx context.Context, events *fsnotify.Watcher, paths []string) <-chan struct{} {
	w := &watcher{events: events, changed: make(chan struct{}, 1)}
	for _, path := range paths {
		w.targets = append(w.targets, target{path: path})
	}
	w.look()
	go w.run(ctx)
	return w.changed
}

type watcher struct {
	events  *fsnotify.Watcher
	targets []target
	changed chan struct{}
}

type target struct {
	path     string
	resolved string
	seen     fs.FileInfo // nil while absent
}

func (w *watcher) run(ctx context.Context) {
	defer close(w.changed)
	var events <-chan fsnotify.Event
	var overflows <-chan error
	if w.events != nil {
		defer w.events.Close()
		events, overflows = w.events.Events, w.events.Errors
	}
	tick := time.NewTicker(pollInterval)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case e := <-events:
			if w.concerns(e) {
				w.look()
				w.signal()
			}
		case <-overflows: //nolint:errcheck // whatever went wrong, events may be lost
			w.signal()
		case <-tick.C:
			if w.look() {
				w.signal()
			}
		}
	}
}

func (w *watcher) signal() {
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

func (w *watcher) concerns(e fsnotify.Event) bool {
	name := filepath.Clean(e.Name)
	if _, temp := tempOf(name); temp || e.Op == fsnotify.Chmod || strings.HasSuffix(name, ".lock") {
		return false
	}
	for _, t := range w.targets {
		if name == t.resolved || filepath.Dir(name) == t.resolved {
			return true
		}
	}
	return false
}

// look reports whether any target differs from the last look. Writers replace
// files and folders come and go, so a changed target is subscribed to afresh,
// through its folder.
func (w *watcher) look() (changed bool) {
	for i := range w.targets {
		t := &w.targets[i]
		info, _ := os.Stat(t.path)
		if t.resolved != "" && Same(t.seen, info) {
			continue
		}
		changed = true
		t.seen, t.resolved = info, Resolve(t.path)
		if w.events == nil {
			continue
		}
		dir := filepath.Dir(t.resolved)
		if info != nil && info.IsDir() {
			dir = t.resolved
		}
		_ = w.events.Add(dir) // polling covers a folder that cannot be watched
	}
	return changed
}

// Same reports whether two looks at a path saw one file, of one size and time.
// Nil stands for a file that was absent.
func Same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
