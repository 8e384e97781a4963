package code

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"canvass/diffview"
	"canvass/survey/textfile"
	"canvass/tui/pane"
)

// editorReady says that a private copy of the buffer is on disk.
type editorReady struct {
	path, text string
	line       int
}

type editorDone struct{ before, after string }

// edit hands a copy of the buffer to the user's own editor. The program itself
// is not touched, so the result is reviewed like any other change.
func (p *Pane) edit() pane.Intent {
	buffer, line, name := p.seen.New, p.line()+1, filepath.Base(p.name)
	return pane.Async(func(context.Context) tea.Msg {
		dir, err := os.MkdirTemp("", "canvass-")
		ready := editorReady{filepath.Join(dir, name), buffer.String(), line}
		if err == nil {
			err = os.WriteFile(ready.path, []byte(ready.text), 0o600)
		}
		if err != nil {
			return pane.Fail(errors.Join(fmt.Errorf("copy the buffer for the editor: %w", err), os.RemoveAll(dir)))
		}
		return ready
	})
}

func (p *Pane) runEditor(ready editorReady) pane.Intent {
	editor := p.editor
	return pane.Command(tea.ExecProcess(editorCommand(editor, ready.path, ready.line), func(err error) tea.Msg {
		defer os.RemoveAll(filepath.Dir(ready.path))
		var data []byte
		if err == nil {
			data, err = os.ReadFile(ready.path)
		}
		if err != nil {
			return pane.Fail(fmt.Errorf("%s: %w; the buffer is as it was", editor, err))
		}
		after, _ := textfile.Decode(data)
		return editorDone{ready.text, after}
	}))
}

// editorCommand runs the editor as git does, through the shell, so that it may
// have arguments. The path is passed as an argument, never as shell text.
func editorCommand(editor, path string, line int) *exec.Cmd {
	words := strings.Fields(editor)
	place := []string{"+" + strconv.Itoa(line), path}
	switch filepath.Base(words[0]) {
	case "code", "codium", "cursor":
		place = []string{"--goto", path + ":" + strconv.Itoa(line)}
	case "subl", "zed":
		place = []string{path + ":" + strconv.Itoa(line)}
	case "notepad":
		place = place[1:]
	}
	if runtime.GOOS == "windows" {
		return exec.Command(words[0], append(words[1:], place...)...)
	}
	// The shell must outlive an interrupt that the editor takes as a key, as Emacs does Ctrl+G.
	return exec.Command("sh", append([]string{"-c", "trap : INT; " + editor + ` "$@"`, "sh"}, place...)...)
}

// takeEdited brings the editor's changes into the buffer, along with any that
// the agent made meanwhile.
func (p *Pane) takeEdited(done editorDone) pane.Intent {
	if done.after == done.before {
		return pane.Notice{Text: "The editor changed nothing."}
	}
	text, conflicts := diffview.Replay(done.before, done.after, p.doc.Snapshot().New.String())
	p.doc.SetBuffer(text)
	if conflicts > 0 {
		return pane.Notice{Level: pane.Warning, Text: "The buffer changed while the editor was open. Search for " + diffview.ConflictStart + " to settle the conflicts."}
	}
	return nil
}
