package session

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"canvass/session/atomicfile"
	"canvass/session/ordered"
)

// MaxSize is the size in bytes of the largest session file.
const MaxSize = 256 << 20

// Errors that refuse a write.
var (
	ErrStale       = errors.New("the session changed since it was read")
	ErrUnknownItem = errors.New("no such item")
	ErrApplied     = errors.New("the session's producer has applied it, so it takes no more decisions")
	ErrHumanOnly   = errors.New("the session takes decisions only from a person, which a server cannot vouch for")
	errTooLarge    = fmt.Errorf("it is larger than the limit of %d MB", MaxSize>>20)
)

// File is a session file on disk. It remembers the last state that it read, so
// that reading again costs a comparison of bytes and the parsing of new events.
// It is safe for concurrent use.
type File struct {
	Path string
	// FallbackName names the events of a session that has no name of its own.
	FallbackName string

	mu   sync.Mutex
	last *Session
}

// Rewrite reports that another writer replaced events of the log.
type Rewrite struct {
	// Copy is a file that holds the session as it was, unless Err says why not.
	Copy string
	Err  error
}

func (r *Rewrite) String() string {
	if r.Err != nil {
		return fmt.Sprintf("Another writer rewrote the history, and no copy of the old log could be kept: %v", r.Err)
	}
	return "Another writer rewrote the history. The log as it was is kept in " + r.Copy
}

// Load reads the file as it is now. While nothing has changed it returns the
// same *Session.
func (f *File) Load() (*Session, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.load()
}

func (f *File) load() (*Session, error) {
	s, err := f.read()
	if err != nil {
		var pathErr *fs.PathError
		if errors.As(err, &pathErr) {
			err = pathErr.Err
		}
		return nil, fmt.Errorf("cannot read the session file %s: %w", f.Path, err)
	}
	if old := f.last; old != nil && s != old {
		s.Rewrite = old.Rewrite
		if !s.extends(old) {
			s.Rewrite = f.keep(old)
		}
	}
	f.last = s
	return s, nil
}

func (s *Session) extends(old *Session) bool {
	for i := range old.Events {
		if i >= len(s.Events) || s.Events[i].raw != old.Events[i].raw {
			return false
		}
	}
	return true
}

// keep copies a session whose log was replaced. The copy is named after the log,
// so every process that noticed the rewrite keeps the same one.
func (f *File) keep(old *Session) *Rewrite {
	name := filepath.Base(f.Path) + ".before-" + old.Revision[:8]
	r := &Rewrite{Copy: filepath.Join(filepath.Dir(f.Path), name)}
	if err := atomicfile.Create(r.Copy, old.Bytes(), atomicfile.Options{Like: f.Path}); !errors.Is(err, fs.ErrExist) {
		r.Err = err
	}
	return r
}

func (f *File) read() (*Session, error) {
	info, err := os.Stat(f.Path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > MaxSize:
		return nil, errTooLarge
	}
	r, err := os.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if s := f.last.reread(r); s != nil {
		return s, nil
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.NewSectionReader(r, 0, MaxSize)); err != nil {
		return nil, err
	}
	s, err := parse(bytes.TrimPrefix(data.Bytes(), []byte("\ufeff")), data.Bytes())
	if old := f.last; err == nil && old != nil && s.Revision == old.Revision && s.sameQueue(old) {
		return old, nil
	}
	return s, err
}

func (s *Session) sameQueue(other *Session) bool {
	return s.Queue == other.Queue || bytes.Equal(s.head, other.head) && bytes.Equal(s.tail, other.tail)
}

// reread returns the session in r if that is s with any events added, as a
// writer of the pretty form leaves it. Otherwise it returns nil.
func (s *Session) reread(r io.Reader) *Session {
	if s == nil || !startsWith(r, s.opening()) {
		return nil
	}
	rest, err := io.ReadAll(io.LimitReader(r, MaxSize))
	rest, sameTail := bytes.CutSuffix(bytes.TrimRight(rest, "\n"), s.tail)
	if err != nil || !sameTail {
		return nil
	}
	// A stand-in for the known events lets the parser judge what follows them.
	known := []byte("[0")[:1+min(1, len(s.Events))]
	list, err := ordered.Parse(append(known, rest...))
	if err != nil || len(rest) > 0 && len(s.Events) > 0 && rest[0] != ',' && rest[0] != '\n' {
		return nil
	}
	added := list.Elements()[len(known)-1:]
	if len(added) == 0 {
		return s
	}
	next, _ := s.extend(added) // a full read names the fault
	return next
}

func startsWith(r io.Reader, parts [][]byte) bool {
	buf := make([]byte, pieceSize)
	for _, part := range parts {
		for want := range slices.Chunk(part, len(buf)) {
			if _, err := io.ReadFull(r, buf[:len(want)]); err != nil || !bytes.Equal(buf[:len(want)], want) {
				return false
			}
		}
	}
	return true
}

// Append adds events to the log. It calls build with the session as it stands
// under the lock, and returns the session afterwards. If it refuses, the file is
// unchanged, and the session is the stored one, or nil if that cannot be read.
func (f *File) Append(ctx context.Context, build func(*Session) ([]ordered.Value, error)) (*Session, error) {
	lock, err := atomicfile.Acquire(ctx, f.Path)
	if err != nil {
		return nil, err
	}
	defer lock.Release()
	f.mu.Lock() // only now, so that no reader waits on another process
	defer f.mu.Unlock()
	s, err := f.load()
	if err != nil {
		return nil, err
	}
	if s.Application != "" {
		return s, ErrApplied
	}
	events, err := build(s)
	if err != nil || len(events) == 0 {
		return s, err
	}
	next, err := s.appended(events, f.FallbackName)
	if err != nil {
		return s, err
	}
	if err := lock.Write(atomicfile.Options{}, next.parts()...); err != nil {
		return s, err
	}
	f.last = next
	return next, nil
}

// appended returns s with new events, if the result is a session fit to store.
func (s *Session) appended(events []ordered.Value, fallbackName string) (*Session, error) {
	if err := s.Attestation().Err(); err != nil {
		return nil, &InvalidError{Fatal: err}
	}
	next, err := s.extend(s.renumber(events, fallbackName))
	if err != nil {
		return nil, &InvalidError{Fatal: err}
	}
	if err := next.Validate(); err != nil {
		return nil, err
	}
	// Two levels of the file enclose each event, and must not hide it from Parse.
	if _, err := ordered.Parse([]byte(ordered.Array(ordered.Array(events...)))); err != nil {
		return nil, &InvalidError{Fatal: err}
	}
	size := 0
	for _, part := range next.parts() {
		size += len(part)
	}
	if size > MaxSize {
		return nil, fmt.Errorf("cannot add to the session: %w", errTooLarge)
	}
	return next, nil
}

// With returns s after the changes, without storing it.
func (s *Session) With(changes ...Change) (*Session, error) {
	events, err := s.EventsFor(changes...)
	if err != nil {
		return nil, err
	}
	return s.appended(events, "")
}

// Apply records changes, as [File.Append] does. If the reviewer chose them on a
// view of the session, pass that: the error is [ErrStale] if the file has moved on.
func (f *File) Apply(ctx context.Context, view *Session, changes ...Change) (*Session, error) {
	return f.Append(ctx, func(s *Session) ([]ordered.Value, error) {
		if view != nil && (view.Revision != s.Revision || !view.sameQueue(s)) {
			return nil, ErrStale
		}
		return s.EventsFor(changes...)
	})
}
