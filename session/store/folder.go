package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"canvass/session/atomicfile"
)

// maxDocumentSize bounds what a folder that came from elsewhere can make us read.
const maxDocumentSize = 256 << 20

// Folder is a set of named documents. A name is a slash-separated path such as
// "conversations/ID.json". No name, and no link planted in the folder, leads
// outside it. Each write is atomic and durable.
type Folder struct {
	base  string // a trusted folder
	rel   string // from base, with slashes; nothing under it is trusted
	like  string // the file that documents are as private as; "" for the owner alone
	setUp func() error

	mu     sync.Mutex
	memory map[string][]byte // not nil while writes stay off the disk; a nil value is a removal
	locks  map[string]*sync.Mutex
}

// Read returns a document. If there is none the error matches fs.ErrNotExist.
func (f *Folder) Read(name string) ([]byte, error) { return f.head(name, -1) }

// head returns the first n bytes of a document, or all of it if n is negative.
func (f *Folder) head(name string, n int64) ([]byte, error) {
	f.mu.Lock()
	data, held := f.memory[name]
	f.mu.Unlock()
	switch {
	case held && data == nil:
		return nil, fs.ErrNotExist
	case held:
		return data, nil
	}
	if _, err := f.Path(name); err != nil {
		return nil, err
	}
	file, size, err := openInside(f.base, path.Join(f.rel, name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if n >= 0 {
		size = min(size, n)
	}
	if size > maxDocumentSize {
		return nil, fmt.Errorf("%s is over the limit of %d MB", file.Name(), maxDocumentSize>>20)
	}
	data = make([]byte, size)
	_, err = io.ReadFull(file, data)
	return data, err
}

// openInside opens a regular file that is inside dir, wherever links lead.
func openInside(dir, name string) (*os.File, int64, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, 0, err
	}
	defer root.Close()
	// Without O_NONBLOCK, opening a named pipe would wait for ever.
	file, err := root.OpenFile(filepath.FromSlash(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file", file.Name())
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
}

// Write replaces or creates a document. The caller must not change data afterwards.
func (f *Folder) Write(name string, data []byte) error {
	if data == nil {
		data = []byte{}
	}
	if f.hold(name, data) {
		return nil
	}
	file, err := f.Prepare(name)
	if err != nil {
		return err
	}
	return atomicfile.Write(file, data, f.WriteOptions())
}

// hold keeps a write in memory, if the folder is such.
func (f *Folder) hold(name string, data []byte) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.memory != nil {
		f.memory[name] = data
	}
	return f.memory != nil
}

// InMemory reports whether writes are kept off the disk, and so last only as
// long as this process.
func (f *Folder) InMemory() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.memory != nil
}

// Remove deletes a document, if it is there.
func (f *Folder) Remove(name string) error {
	if f.hold(name, nil) {
		return nil
	}
	file, err := f.Path(name)
	if err != nil {
		return err
	}
	if err := os.Remove(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return &atomicfile.Error{Path: file, Err: err}
	}
	return nil
}

// List returns, sorted and without the suffix, the names in dir that end in it.
func (f *Folder) List(dir, suffix string) ([]string, error) {
	full, err := f.Path(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(full)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	present := map[string]bool{}
	for _, e := range entries {
		present[e.Name()] = e.Type().IsRegular()
	}
	f.mu.Lock()
	for name, data := range f.memory {
		if path.Dir(name) == dir {
			present[path.Base(name)] = data != nil
		}
	}
	f.mu.Unlock()
	var names []string
	for name, ok := range present {
		if stem, matches := strings.CutSuffix(name, suffix); ok && matches {
			names = append(names, stem)
		}
	}
	slices.Sort(names)
	return names, nil
}

// ReadJSON reads a document into v. If there is none, v stays as it is and the
// error matches fs.ErrNotExist.
func (f *Folder) ReadJSON(name string, v any) error {
	data, err := f.Read(name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, v); err != nil {
		return fmt.Errorf("%s is damaged; mend or delete it: %w", f.join(name), err)
	}
	return nil
}

// WriteJSON replaces or creates a document from v.
func (f *Folder) WriteJSON(name string, v any) error {
	data, err := json.MarshalIndent(v, "", "  ")
	if err != nil {
		return fmt.Errorf("encode %s: %w", name, err)
	}
	return f.Write(name, append(data, '\n'))
}

// Load returns a JSON document, or the zero T if there is none.
func Load[T any](f *Folder, name string) (T, error) {
	var v T
	if err := f.ReadJSON(name, &v); !errors.Is(err, fs.ErrNotExist) {
		return v, err
	}
	return v, nil
}

// Update changes a JSON document under its lock, starting from the zero T if
// there is none. If change fails, nothing is written.
func Update[T any](ctx context.Context, f *Folder, name string, change func(*T) error) error {
	unlock, err := f.Lock(ctx, name)
	if err != nil {
		return err
	}
	defer unlock()
	v, err := Load[T](f, name)
	if err != nil {
		return err
	}
	if err := change(&v); err != nil {
		return err
	}
	return f.WriteJSON(name, v)
}

// Lock keeps other goroutines and processes from taking the same name's lock.
// Readers need none.
func (f *Folder) Lock(ctx context.Context, name string) (unlock func(), err error) {
	f.mu.Lock()
	if f.locks == nil {
		f.locks = map[string]*sync.Mutex{}
	}
	if f.locks[name] == nil {
		f.locks[name] = new(sync.Mutex)
	}
	turn := f.locks[name]
	f.mu.Unlock()

	turn.Lock()
	if f.InMemory() {
		return turn.Unlock, nil
	}
	var lock *atomicfile.Lock
	file, err := f.Prepare(name)
	if err == nil {
		lock, err = atomicfile.Acquire(ctx, file)
	}
	if err != nil {
		turn.Unlock()
		return nil, err
	}
	return func() { lock.Release(); turn.Unlock() }, nil
}

// WriteOptions makes a new file as private as the folder's documents.
func (f *Folder) WriteOptions() atomicfile.Options {
	return atomicfile.Options{Like: f.like, Private: f.like == ""}
}

func (f *Folder) join(name string) string {
	return filepath.Join(f.base, filepath.FromSlash(path.Join(f.rel, name)))
}

// Path returns where a document is on disk, for code that needs a real file.
// It refuses a path with a link in it.
func (f *Folder) Path(name string) (string, error) {
	if _, err := filepath.Localize(name); err != nil {
		return "", fmt.Errorf("%q cannot name a document: %w", name, fs.ErrNotExist)
	}
	at := f.base
	for part := range strings.SplitSeq(path.Join(f.rel, name), "/") {
		at = filepath.Join(at, part)
		info, err := os.Lstat(at)
		if err != nil {
			break
		}
		if !info.IsDir() && !info.Mode().IsRegular() {
			return "", fmt.Errorf("%s is a link or a special file, which canvass does not follow there; remove it", at)
		}
	}
	return f.join(name), nil
}

// Prepare is Path for a document that is about to be written: it also makes
// the folders above it.
func (f *Folder) Prepare(name string) (string, error) {
	file, err := f.Path(name)
	if err == nil && f.setUp != nil {
		err = f.setUp()
	}
	if err != nil {
		return "", err
	}
	return file, f.makeDir(filepath.Dir(file))
}

func (f *Folder) makeDir(dir string) error {
	err := os.Mkdir(dir, 0o700)
	if errors.Is(err, fs.ErrNotExist) && (f.like == "" || len(filepath.Dir(dir)) > len(f.base)) {
		if err := f.makeDir(filepath.Dir(dir)); err != nil {
			return err
		}
		err = os.Mkdir(dir, 0o700)
	}
	switch {
	case errors.Is(err, fs.ErrExist):
		return nil
	case err != nil:
		return &atomicfile.Error{Path: dir, Err: err}
	}
	if model, err := os.Stat(f.like); err == nil {
		shareLike(dir, model)
	}
	return nil
}

// settle writes out what was held in memory, and sends later writes to the disk.
func (f *Folder) settle() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	for name, data := range f.memory {
		if data == nil {
			continue
		}
		file, err := f.Prepare(name)
		if err == nil {
			err = atomicfile.Write(file, data, f.WriteOptions())
		}
		if err != nil {
			return err
		}
	}
	f.memory = nil
	return nil
}
