// Package store keeps a survey's history in the .canvass folder beside its
// program: revisions, files and their versions, questionnaire revisions, drafts
// and the documents of other packages.
//
// The program on disk is the tip, and is never written over a change that the
// writer has not seen. A .canvass folder may have come from anyone, so nothing
// in it can name a file outside the program's folder. Reading creates nothing.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"canvass/session/api"
)

const (
	// DirName is the name of the folder that a Store keeps beside the program.
	DirName = ".canvass"
	// Format is the version of that folder's layout.
	Format = 1
)

// Store is one program's part of a .canvass folder. It is safe for use by
// several goroutines, and beside other processes.
type Store struct {
	program  string // absolute; its last element may be a link
	readOnly bool
	top      *Folder
	docs     *Folder
	drafts   *Drafts

	history sync.Mutex // held while the tip is read, recorded or replaced
	newest  int        // the highest revision known to be recorded
}

// Options adjusts a Store.
type Options struct {
	// ReadOnly keeps every write in memory, and refuses to write the program or
	// a file beside it.
	ReadOnly bool
}

// Open returns the store of the program at path, which need not exist yet. If
// the folder cannot be written, documents are kept in memory.
func Open(program string, opts Options) (*Store, error) {
	program, err := filepath.Abs(program)
	if err != nil {
		return nil, err
	}
	s := &Store{program: program, readOnly: opts.ReadOnly}
	s.top = &Folder{base: s.Dir(), rel: DirName, like: program}
	if err := s.checkFormat(); err != nil {
		return nil, err
	}
	own := path.Join(DirName, "programs", filepath.Base(program))
	folder := func(rel string) *Folder { return &Folder{base: s.Dir(), rel: rel, like: program, setUp: s.setUp} }
	s.docs = folder(own)
	s.drafts = &Drafts{folder(path.Join(own, "drafts")), folder(path.Join(own, "drafts"))}
	if opts.ReadOnly || !s.writable() {
		s.docs.memory, s.drafts.docs.memory = map[string][]byte{}, map[string][]byte{}
	}
	return s, nil
}

// Close waits for the writes that the store began by itself.
func (s *Store) Close() {
	s.history.Lock()
	defer s.history.Unlock()
}

// Program returns the program's absolute path.
func (s *Store) Program() string { return s.program }

// Dir returns the folder that holds the program and the survey's files.
func (s *Store) Dir() string { return filepath.Dir(s.program) }

// Docs returns the folder in which packages keep their own documents about
// this program, each under a name or sub-folder of its own.
func (s *Store) Docs() *Folder { return s.docs }

// Drafts returns where this program's drafts are kept. They never stay in memory.
func (s *Store) Drafts() *Drafts { return s.drafts }

func (s *Store) writable() bool {
	for dir := s.docs.join("."); ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); err == nil || dir == s.Dir() {
			return writable(dir)
		}
	}
}

// beforeWrite comes before each write to the program or a file beside it.
func (s *Store) beforeWrite() error {
	if s.readOnly {
		return api.Errorf(api.Forbidden, "this command only reads the survey")
	}
	if s.docs.InMemory() && s.writable() {
		return errors.Join(s.docs.settle(), s.drafts.docs.settle())
	}
	return nil
}

func (s *Store) checkFormat() error {
	data, err := s.top.head("format", 64)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("open %s: %w", s.top.join("."), err)
	}
	if text := strings.TrimSpace(string(data)); text != strconv.Itoa(Format) {
		return fmt.Errorf("%s has format %q, and this canvass reads format %d; use a newer canvass, or move that folder away",
			s.top.join("."), text, Format)
	}
	return nil
}

// setUp makes the folder's own files. It runs before every write, since the
// folder may be deleted at any time, by git clean for one.
func (s *Store) setUp() error {
	if _, err := os.Lstat(s.top.join("format")); err == nil {
		return nil
	}
	if err := s.top.Write(".gitignore", []byte("*\n")); err != nil {
		return err
	}
	return s.top.Write("format", fmt.Appendln(nil, Format))
}

// keep stores data under its digest, once.
func (s *Store) keep(digest string, data []byte) error {
	if _, err := s.blob(digest); err == nil {
		return nil
	}
	return s.docs.Write("blobs/"+digest, data)
}

func (s *Store) blob(digest string) ([]byte, error) {
	data, err := s.docs.Read("blobs/" + digest)
	if errors.Is(err, fs.ErrNotExist) || err == nil && api.Digest(data) != digest {
		return nil, fmt.Errorf("the stored copy %s is missing or damaged", s.docs.join("blobs/"+digest))
	}
	return data, err
}

// Now returns the time as records carry it.
func Now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }
