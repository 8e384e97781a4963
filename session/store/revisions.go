package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"canvass/session/api"
	"canvass/session/atomicfile"
	"canvass/survey/textfile"
)

const historyLock = "history"

// revisionRecord is a file in revisions/. The text is the blob of its SHA256.
type revisionRecord struct {
	api.Revision
	// FileSHA256 is set when the file that was written does not decode to the
	// text again, as when the text begins with a byte order mark.
	FileSHA256 string `json:"file_sha256,omitempty"`
}

// tip is the program as it was found on disk.
type tip struct {
	api.Content
	data     []byte // nil if the file is absent
	encoding textfile.Encoding
	recorded bool
}

// Tip returns the program on disk as a revision. A state that the history has
// not seen gets the next number, and is recorded without making the caller wait.
func (s *Store) Tip() (api.Content, error) {
	s.history.Lock()
	t, err := s.readTip()
	if err == nil && !t.recorded {
		go s.adopt(t.Content)
		return t.Content, nil
	}
	s.history.Unlock()
	if err == nil && t.data == nil {
		err = api.Errorf(api.NotFound, "%s does not exist", filepath.Base(s.program))
	}
	return t.Content, err
}

// adopt records a tip and gives up s.history. If that fails, the next Save
// tries again and reports why.
func (s *Store) adopt(found api.Content) {
	defer s.history.Unlock()
	unlock, err := s.docs.Lock(context.Background(), historyLock)
	if err != nil {
		return
	}
	defer unlock()
	if last, err := s.lastRecord(); err == nil && last.Number == found.Number-1 {
		_ = s.record(found)
	}
}

func (s *Store) readTip() (tip, error) {
	// The record is read first: Save writes it last, so a Save in between shows
	// as a state not yet recorded, under the number that it is about to get.
	last, err := s.lastRecord()
	if err != nil {
		return tip{}, err
	}
	t := tip{Content: api.Content{Revision: last.Revision}, recorded: true}
	data, modified, err := ReadProgram(s.program)
	if errors.Is(err, fs.ErrNotExist) {
		return t, nil
	} else if err != nil {
		return tip{}, err
	}
	t.data = data
	t.Text, t.encoding = textfile.Decode(data)
	if last.FileSHA256 != "" && last.FileSHA256 == api.Digest(data) {
		// The record is believed only if its text does give the file's bytes.
		saved, err := s.content(last.Revision)
		for _, encoding := range []textfile.Encoding{textfile.UTF8, textfile.Windows1252} {
			if again, _ := encoding.Encode(saved.Text); err == nil && bytes.Equal(again, data) {
				t.Content, t.encoding = saved, encoding
				return t, nil
			}
		}
	}
	if digest := api.DigestText(t.Text); digest != last.SHA256 {
		t.recorded = false
		t.Revision = api.Revision{Number: last.Number + 1, SHA256: digest, Message: "Changed on disk", CreatedAt: modified}
		if last.Number == 0 {
			t.Message = "As first opened"
		}
	}
	return t, nil
}

// ReadProgram returns a program file's bytes and when they were written. It
// refuses a file past the limit without reading it.
func ReadProgram(path string) ([]byte, time.Time, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, time.Time{}, err
	case !info.Mode().IsRegular():
		return nil, time.Time{}, api.Errorf(api.InvalidRequest, "%s is not a regular file", path)
	case info.Size() > api.MaxContentSize:
		return nil, time.Time{}, tooLarge(filepath.Base(path), "a program", api.MaxContentSize)
	}
	data, err := os.ReadFile(path)
	return data, info.ModTime().UTC().Truncate(time.Millisecond), err
}

func tooLarge(name, kind string, limit int) error {
	return api.Errorf(api.PayloadTooLarge, "%s is over the limit of %d MB for %s", name, limit>>20, kind)
}

// Save writes a new tip in the encoding of the old one. If the request is based
// on the tip, push runs before anything is written, and can stop the Save.
func (s *Store) Save(ctx context.Context, req api.SaveRequest, push func(old api.Content, data []byte) error) (api.Saved, error) {
	if err := s.beforeWrite(); err != nil {
		return api.Saved{}, err
	}
	s.history.Lock()
	defer s.history.Unlock()
	unlock, err := s.docs.Lock(ctx, historyLock)
	if err != nil {
		return api.Saved{}, err
	}
	defer unlock()

	old, err := s.readTip()
	if err != nil {
		return api.Saved{}, err
	}
	if req.BaseSHA256 != old.SHA256 && (req.BaseSHA256 != "" || req.BaseRevision != old.Number) {
		return api.Saved{}, s.conflict(old.Number)
	}
	data, err := s.encode(req.Text, old.encoding)
	if err != nil {
		return api.Saved{}, err
	}
	if !old.recorded {
		if err := s.record(old.Content); err != nil {
			return api.Saved{}, err
		}
	}
	if push != nil {
		if err := push(old.Content, data); err != nil {
			return api.Saved{}, err
		}
	}
	if old.data != nil && req.Text == old.Text {
		return api.Saved{Content: old.Content}, nil
	}
	return s.replace(context.WithoutCancel(ctx), old, req, data)
}

func (s *Store) encode(text string, encoding textfile.Encoding) ([]byte, error) {
	data, err := encoding.Encode(text)
	if err != nil {
		return nil, api.Invalidf("content", "%s was not saved: %v", filepath.Base(s.program), err)
	}
	if len(data) > api.MaxContentSize {
		return nil, tooLarge("the text", "a program", api.MaxContentSize)
	}
	return data, nil
}

// replace writes the text's blob, the program and the record, in that order, so
// that a record never names what is not there.
func (s *Store) replace(ctx context.Context, old tip, req api.SaveRequest, data []byte) (api.Saved, error) {
	next := revisionRecord{Revision: api.Revision{
		Number: old.Number + 1, SHA256: api.DigestText(req.Text), Message: req.Message, CreatedAt: Now(),
	}}
	if text, _ := textfile.Decode(data); text != req.Text {
		next.FileSHA256 = api.Digest(data)
	}
	if err := s.keep(next.SHA256, []byte(req.Text)); err != nil {
		return api.Saved{}, err
	}
	lock, err := atomicfile.Acquire(ctx, s.program)
	if err != nil {
		return api.Saved{}, err
	}
	defer lock.Release()
	// Other editors know nothing of our locks, so look again at the last moment.
	unchanged := func() error {
		onDisk, _, err := ReadProgram(s.program)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if !bytes.Equal(onDisk, old.data) {
			return s.conflict(next.Number)
		}
		return nil
	}
	if err := lock.Write(atomicfile.Options{Check: unchanged}, data); err != nil {
		return api.Saved{}, err
	}
	saved := api.Saved{Content: api.Content{Revision: next.Revision, Text: req.Text}}
	if err := s.docs.WriteJSON(revisionName(next.Number), next); err != nil {
		saved.Notice = fmt.Sprintf("The program is saved, but its revision is not recorded yet: %v", err)
	}
	return saved, nil
}

func (s *Store) conflict(current int) error {
	e := api.Errorf(api.RevisionConflict, "%s was changed by someone else and is now at revision %d; nothing was saved over it",
		filepath.Base(s.program), current)
	e.Details.CurrentRevision = current
	return e
}

func (s *Store) record(c api.Content) error {
	if err := s.keep(c.SHA256, []byte(c.Text)); err != nil {
		return err
	}
	return s.docs.WriteJSON(revisionName(c.Number), revisionRecord{Revision: c.Revision})
}

func revisionName(n int) string { return fmt.Sprintf("revisions/%06d.json", n) }

func (s *Store) readRecord(n int) (revisionRecord, error) {
	var r revisionRecord
	err := s.docs.ReadJSON(revisionName(n), &r)
	r.Number = n
	return r, err
}

// lastRecord returns the newest record, or the zero one. The folder is listed
// only when the newest that this store knows of is no longer the last.
func (s *Store) lastRecord() (revisionRecord, error) {
	if _, err := s.readRecord(s.newest + 1); errors.Is(err, fs.ErrNotExist) {
		if r, err := s.readRecord(s.newest); err == nil {
			return r, nil
		}
	}
	numbers, err := s.numbers()
	if err != nil || len(numbers) == 0 {
		return revisionRecord{}, err
	}
	s.newest = numbers[0]
	return s.readRecord(s.newest)
}

// numbers returns those of the recorded revisions, highest first.
func (s *Store) numbers() ([]int, error) {
	names, err := s.docs.List("revisions", ".json")
	var numbers []int
	for _, name := range names {
		if n, err := strconv.Atoi(name); err == nil && n > 0 && revisionName(n) == "revisions/"+name+".json" {
			numbers = append(numbers, n)
		}
	}
	slices.SortFunc(numbers, func(a, b int) int { return b - a })
	return numbers, err
}

// Revisions lists the program's revisions, newest first.
func (s *Store) Revisions() ([]api.Revision, error) {
	t, err := s.Tip()
	if err != nil && !api.HasCode(err, api.NotFound) {
		return nil, err
	}
	numbers, err := s.numbers()
	if err != nil {
		return nil, err
	}
	var revisions []api.Revision
	if t.Number > 0 {
		revisions = append(revisions, t.Revision)
	}
	for _, n := range numbers {
		if n >= t.Number {
			continue
		}
		r, err := s.readRecord(n)
		if err != nil {
			return nil, err
		}
		revisions = append(revisions, r.Revision)
	}
	return revisions, nil
}

// Revision returns one revision with its text.
func (s *Store) Revision(n int) (api.Content, error) {
	r, err := s.readRecord(n)
	if errors.Is(err, fs.ErrNotExist) {
		if t, err := s.Tip(); err == nil && t.Number == n {
			return t, nil
		}
		return api.Content{}, api.Errorf(api.NotFound, "there is no revision %d", n)
	} else if err != nil {
		return api.Content{}, err
	}
	return s.content(r.Revision)
}

func (s *Store) content(r api.Revision) (api.Content, error) {
	data, err := s.blob(r.SHA256)
	return api.Content{Revision: r, Text: string(data)}, err
}

// Created returns when the first revision was made, or else when the folder last changed.
func (s *Store) Created() time.Time {
	if first, err := s.readRecord(1); err == nil {
		return first.CreatedAt
	}
	if info, err := os.Stat(s.Dir()); err == nil {
		return info.ModTime().UTC().Truncate(time.Millisecond)
	}
	return time.Time{}
}
