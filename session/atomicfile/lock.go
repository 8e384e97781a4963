package atomicfile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
)

const (
	tempSuffix = ".tmp"

	lockTimeout = 10 * time.Second
	blankAge    = time.Second      // a lock whose maker died before filling it
	staleAge    = 30 * time.Second // a lock whose holder cannot be shown to live
	breakerAge  = 5 * time.Second  // a break file whose maker died
)

// Errors of locking.
var (
	ErrBusy     = errors.New("another writer holds the lock")
	ErrLockLost = errors.New("another writer broke the lock")
)

// Lock is the exclusive right to write one file, held as <file>.lock. Readers
// need none.
type Lock struct {
	file   string
	record []byte
}

// holder is the content of a lock file.
type holder struct {
	PID           int    `json:"pid"`
	StartIdentity string `json:"startIdentity,omitempty"`
	Token         string `json:"token"`
	AcquiredAt    string `json:"acquiredAt"`
	Host          string `json:"host,omitempty"`
}

var self = sync.OnceValue(func() holder {
	h := holder{PID: os.Getpid()}
	h.StartIdentity, _ = probe(h.PID)
	h.Host, _ = os.Hostname()
	return h
})

// Acquire waits up to ten seconds for the lock on the file at path, breaking a
// stale one, and removes the temp files that dead writers of that file left.
// Every writer of a locked file must therefore hold its lock.
func Acquire(ctx context.Context, path string) (*Lock, error) {
	l := &Lock{file: Resolve(path)}
	deadline := time.Now().Add(lockTimeout)
	for {
		err := l.try()
		switch {
		case err == nil:
			removeOrphans(l.file)
			return l, nil
		case !errors.Is(err, fs.ErrExist):
			return nil, explain(path, err)
		case breakStale(l.name()):
			continue
		case time.Now().After(deadline):
			return nil, explain(path, fmt.Errorf("%w (%s)", ErrBusy, l.name()))
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(time.Duration(10+rand.IntN(40)) * time.Millisecond):
		}
	}
}

func (l *Lock) name() string { return l.file + ".lock" }

func (l *Lock) try() error {
	h := self()
	h.Token = uuid.NewString()
	h.AcquiredAt = time.Now().UTC().Format("2006-01-02T15:04:05.000Z")
	record, err := json.Marshal(h)
	if err != nil {
		return err
	}
	f, err := os.OpenFile(l.name(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(record)
	if err = errors.Join(err, f.Close()); err != nil {
		_ = os.Remove(l.name())
		return err
	}
	l.record = record
	return nil
}

func (l *Lock) held() bool {
	data, err := os.ReadFile(l.name())
	return err == nil && bytes.Equal(data, l.record)
}

// Write replaces the locked file with the parts, joined. If the lock was broken
// meanwhile, it changes nothing and the error matches [ErrLockLost].
func (l *Lock) Write(opts Options, parts ...[]byte) error {
	place := func(from, to string) error {
		if !l.held() {
			return ErrLockLost
		}
		return os.Rename(from, to)
	}
	return explain(l.file, write(l.file, opts, place, parts...))
}

// Release gives the lock up, unless another writer has it by now.
func (l *Lock) Release() {
	if l.held() {
		_ = os.Remove(l.name()) // if it stays, it is stale once this process ends
	}
}

// breakStale removes the lock if it is stale, and reports whether it did.
// Breakers take turns, so that none removes a lock that another has just made.
func breakStale(lock string) bool {
	if !stale(lock) {
		return false
	}
	breaker := lock + ".break"
	f, err := os.OpenFile(breaker, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		if info, err := os.Lstat(breaker); err == nil && time.Since(info.ModTime()) > breakerAge {
			_ = os.Remove(breaker)
		}
		return false
	}
	_ = f.Close()
	defer os.Remove(breaker)
	return stale(lock) && os.Remove(lock) == nil
}

func stale(lock string) bool {
	info, err := os.Lstat(lock)
	if err != nil {
		return false
	}
	age := time.Since(info.ModTime())
	if !info.Mode().IsRegular() {
		return age > staleAge
	}
	data, err := os.ReadFile(lock)
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist) && age > staleAge
	}
	if !staleRecord(data, age) {
		return false
	}
	// Its holder may have released it and ended while we looked.
	now, err := os.ReadFile(lock)
	return err == nil && bytes.Equal(now, data)
}

func staleRecord(data []byte, age time.Duration) bool {
	if len(bytes.TrimSpace(data)) == 0 {
		return age > blankAge
	}
	var h holder
	if json.Unmarshal(data, &h) != nil || h.PID <= 0 || h.PID > math.MaxInt32 || h.Host != "" && h.Host != self().Host {
		return age > staleAge
	}
	identity, alive := probe(h.PID)
	same := identity != "" && identity == h.StartIdentity
	return !alive || !same && age > staleAge
}

func removeOrphans(file string) {
	dir, base := filepath.Dir(file), filepath.Base(file)
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if of, ok := tempOf(e.Name()); ok && of == base {
			_ = os.Remove(filepath.Join(dir, e.Name()))
		}
	}
}

// tempOf returns the file for which name, as <file>.<pid>.<uuid>.tmp, is a temp file.
func tempOf(name string) (string, bool) {
	parts := strings.Split(name, ".")
	n := len(parts)
	if n < 4 || !strings.HasSuffix(name, tempSuffix) {
		return "", false
	}
	pid, id := parts[n-3], parts[n-2]
	ok := pid != "" && strings.Trim(pid, "0123456789") == "" && len(id) == 36 && strings.Trim(id, "0123456789abcdef-") == ""
	return strings.Join(parts[:n-3], "."), ok
}
