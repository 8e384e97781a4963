// Package atomicfile lets several processes share files safely. A write leaves
// the old bytes or the new ones, whenever the process dies; a lock orders the
// writers; a watch tells the readers.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/google/uuid"
)

// Options adjusts a write. The zero value suits most files.
type Options struct {
	// Like names a file whose mode and group a new file takes, so that it is
	// as private as that one. A replaced file always keeps its own.
	Like string
	// Private makes a new file its owner's alone, whatever Like says.
	Private bool
	// Check runs when the new bytes are on disk, just before they take the
	// file's place. An error from it is returned, and nothing changes.
	Check func() error
}

// Write replaces the file at path with data, or creates it. If path is a
// symbolic link, the link stays and its target is replaced.
func Write(path string, data []byte, opts Options) error {
	return explain(path, write(Resolve(path), opts, os.Rename, data))
}

// Create writes a new file. If anything has that name, it stays as it is and
// the error matches [fs.ErrExist].
func Create(path string, data []byte, opts Options) error {
	if _, err := os.Lstat(path); err == nil {
		return explain(path, fs.ErrExist)
	}
	return explain(path, write(path, opts, renameNew, data))
}

// Resolve follows symbolic links to the file that a write would replace, which
// need not exist yet.
func Resolve(path string) string {
	const maxLinks = 40
	for range maxLinks {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(dir, filepath.Base(path))
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}

func write(path string, opts Options, place func(from, to string) error, parts ...[]byte) error {
	temp := path + "." + strconv.Itoa(os.Getpid()) + "." + uuid.NewString() + tempSuffix
	f, err := createTemp(temp, path, opts)
	if err != nil {
		return err
	}
	defer os.Remove(temp)
	if err := fill(f, parts); err != nil {
		return err
	}
	if opts.Check != nil {
		if err := opts.Check(); err != nil {
			return checkError{err}
		}
	}
	if err := place(temp, path); err != nil {
		return err
	}
	syncDir(filepath.Dir(path))
	return nil
}

// createTemp opens the temp file with its final mode and group, so that the
// data is never readable by more people than it will be afterwards.
func createTemp(temp, path string, opts Options) (*os.File, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	var ownerAccess fs.FileMode
	model, err := os.Stat(path)
	switch {
	case err == nil && !model.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case err == nil && !writable(path):
		return nil, errReadOnlyFile
	case err == nil:
	case opts.Private:
		return os.OpenFile(temp, flags, 0o600)
	case opts.Like == "":
		return os.OpenFile(temp, flags, 0o666)
	default:
		ownerAccess = 0o600
		if model, err = os.Stat(opts.Like); err != nil {
			return os.OpenFile(temp, flags, 0o600)
		}
	}
	f, err := os.OpenFile(temp, flags, 0o600)
	if err != nil {
		return nil, err
	}
	mode := model.Mode().Perm()
	if ownerAccess != 0 {
		mode = mode&^0o111 | ownerAccess
	}
	if !takeOwner(f, model) {
		mode = mode&^0o070 | mode&0o007<<3 // the writer's group gets only what everyone has
	}
	_ = f.Chmod(mode) // a file system without modes refuses, and has none to keep
	return f, nil
}

func fill(f *os.File, parts [][]byte) error {
	for _, part := range parts {
		if _, err := f.Write(part); err != nil {
			return errors.Join(err, f.Close())
		}
	}
	return errors.Join(f.Sync(), f.Close())
}

// renameNew moves from to a name that must be free.
func renameNew(from, to string) error {
	err := os.Link(from, to)
	if err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	// Some file systems have no hard links: claim the name, then fill it.
	f, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(f.Close(), os.Rename(from, to))
}

// syncDir makes a rename durable. The rename has happened, so a system that
// cannot sync a folder is no reason to report a failed write.
func syncDir(dir string) {
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync()
		_ = d.Close()
	}
}

var errReadOnlyFile = fmt.Errorf("the file is read-only: %w", fs.ErrPermission)

// checkError carries the caller's own error past explain unchanged.
type checkError struct{ error }

// Error is a failed write, in words for the user. It matches its cause.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Unwrap() error { return e.Err }

func (e *Error) Error() string {
	return fmt.Sprintf("cannot write %s: %s; nothing was changed", e.Path, cause(e.Err))
}

func cause(err error) string {
	var pathErr *fs.PathError
	switch {
	case diskFull(err):
		return "the disk is full"
	case errors.Is(err, errReadOnlyFile):
		return "the file is read-only"
	case errors.Is(err, syscall.EROFS), errors.Is(err, fs.ErrPermission):
		return "its folder is read-only (permission denied)"
	case errors.Is(err, fs.ErrExist):
		return "it already exists"
	case errors.Is(err, fs.ErrNotExist):
		return "its folder does not exist"
	case errors.As(err, &pathErr):
		return pathErr.Err.Error()
	}
	return err.Error()
}

func explain(path string, err error) error {
	var check checkError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &check):
		return check.error
	}
	return &Error{Path: path, Err: err}
}
