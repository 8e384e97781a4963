package checklist

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"canvass/session"
	"canvass/session/atomicfile"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// record follows an audit's session file for what the backend's findings do not
// carry: each one's history, and whether another writer has damaged the file.
type record struct {
	file *session.File
	stop context.CancelFunc
	last recordRead
}

type recordRead struct {
	file    *session.File
	session *session.Session
	err     error
	writes  <-chan struct{}
}

// follow turns to the file at path, which is "" if the audit has none.
func (r *record) follow(path string) pane.Intent {
	if r.file != nil && r.file.Path == path {
		return nil
	}
	if r.stop != nil {
		r.stop()
	}
	if *r = (record{}); path == "" {
		return nil
	}
	following, stop := context.WithCancel(context.Background())
	file := &session.File{Path: path}
	r.file, r.stop = file, stop
	return pane.Async(func(ctx context.Context) tea.Msg {
		context.AfterFunc(ctx, stop)
		return readRecord(file, atomicfile.Watch(following, path))
	})
}

func readRecord(file *session.File, writes <-chan struct{}) recordRead {
	s, err := file.Load()
	if err == nil {
		err = s.Validate()
	}
	return recordRead{file, s, err, writes}
}

func (r *record) update(msg tea.Msg) pane.Intent {
	read, ok := msg.(recordRead)
	if !ok || read.file != r.file {
		return nil
	}
	r.last = read
	return pane.Receive(read.writes, func(struct{}) tea.Msg { return readRecord(read.file, read.writes) })
}

func (r *record) history(id string) []session.Entry {
	if r.last.session == nil {
		return nil
	}
	return r.last.session.History(id)
}

func (r *record) banners(t *kit.Theme, width int) []string {
	return fileBanners(t, r.last.session, r.last.err, width)
}

// fileBanners says what is amiss with a session file. The session may be nil.
func fileBanners(t *kit.Theme, s *session.Session, err error, width int) []string {
	var rows []string
	if err != nil {
		rows = banner(t.Bad, "Nothing can be recorded until the session file is mended: "+err.Error(), width)
	}
	if s != nil && s.Rewrite != nil {
		rows = append(rows, banner(t.Warn, s.Rewrite.String(), width)...)
	}
	return rows
}
