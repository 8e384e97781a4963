package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"
	"unsafe"

	"github.com/google/uuid"

	"canvass/session/api"
)

const (
	draftName     = "current.draft"
	asideDir      = "aside"
	draftSuffix   = ".draft"
	maxHeaderSize = 4096
	sameText      = -1 // in place of a size: this text equals the one before it
)

// ErrDamaged marks a draft file that cannot be read as one.
var ErrDamaged = errors.New("the draft file is damaged")

// Draft is unsaved work. It carries the tip that it was made on, so that it can
// be replayed on another tip, and opened while a server is out of reach.
type Draft struct {
	// Stamp is new with every write, and empty if the draft is not on disk.
	Stamp  string
	Tip    api.Content
	Base   string // the reviewed base
	Buffer string
	Saving Intent
}

// Intent is a Save that was begun. It lets whoever finds the tip moved know
// that this draft moved it, also after a crash or a lost answer.
type Intent struct {
	SHA256 string `json:"sha256"`           // of the text being saved
	Accept bool   `json:"accept,omitempty"` // that text becomes the reviewed base
}

// NewDraft returns the draft of someone who has changed nothing.
func NewDraft(tip api.Content) Draft { return Draft{Tip: tip, Base: tip.Text, Buffer: tip.Text} }

// Clean reports whether the draft holds nothing that the tip does not.
func (d Draft) Clean() bool { return d.Buffer == d.Tip.Text && d.Base == d.Tip.Text }

// Reason says why a draft was set aside. It completes "set aside when".
type Reason string

// The reasons.
const (
	TipMoved  Reason = "the program was changed elsewhere"
	Replaced  Reason = "other text was loaded"
	Discarded Reason = "its hunks were discarded"
	Rescued   Reason = "the draft could not be written"
)

// Aside describes a draft that was set aside.
type Aside struct {
	ID          string    `json:"id"`
	Reason      Reason    `json:"reason"`
	At          time.Time `json:"at"`
	TipRevision int       `json:"tip_revision"`
	TipSHA256   string    `json:"tip_sha256"`
}

// draftHeader is the first line of a draft file. The tip, the reviewed base and
// the buffer follow it as plain text, so that a person can recover them too.
type draftHeader struct {
	Stamp  string       `json:"stamp"`
	At     time.Time    `json:"at"`
	Tip    api.Revision `json:"tip"`
	Sizes  [3]int       `json:"sizes"`
	Saving Intent       `json:"saving,omitzero"`
	Reason Reason       `json:"reason,omitempty"`
}

// Drafts is where one survey's draft is kept, with those set aside. A writer
// holds the lock from reading the draft until it has written it.
type Drafts struct{ folder, docs *Folder }

// DraftsIn keeps drafts in dir, for the user alone. It is made on the first write.
func DraftsIn(dir string) *Drafts {
	folder := &Folder{base: dir, rel: "."}
	return &Drafts{folder, folder}
}

// Docs returns a folder for other documents that stay with the client. Unlike
// drafts, they are kept in memory where the survey's folder cannot be written.
func (d *Drafts) Docs() *Folder { return d.docs }

// Dir returns the folder on disk, to watch it.
func (d *Drafts) Dir() string { return d.folder.join(".") }

// Gone reports whether the folder itself is absent. No writer removes it, so a
// draft that went with it was lost, not saved or discarded.
func (d *Drafts) Gone() bool {
	_, err := os.Lstat(d.Dir())
	return errors.Is(err, fs.ErrNotExist)
}

// Lock keeps out the other writers.
func (d *Drafts) Lock(ctx context.Context) (unlock func(), err error) {
	return d.folder.Lock(ctx, draftName)
}

// Stamp returns the stamp of the draft on disk, or "" if there is none.
func (d *Drafts) Stamp() (string, error) {
	h, err := d.header(draftName)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return h.Stamp, err
}

// Load returns the draft on disk. If there is none, its Stamp is empty.
func (d *Drafts) Load() (Draft, error) {
	draft, err := d.read(draftName)
	if errors.Is(err, fs.ErrNotExist) {
		return Draft{}, nil
	}
	return draft, err
}

// Put writes the draft and returns its new stamp.
func (d *Drafts) Put(draft Draft) (string, error) {
	draft.Stamp = uuid.NewString()
	return draft.Stamp, d.write(draftName, draft, "")
}

// Clear removes the draft.
func (d *Drafts) Clear() error { return d.folder.Remove(draftName) }

// MoveDamaged takes a damaged draft file out of the way, and returns where it is now.
func (d *Drafts) MoveDamaged() (string, error) {
	data, err := d.folder.Read(draftName)
	if err != nil {
		return "", err
	}
	name := "damaged-" + NewID() + ".txt"
	if err := d.folder.Write(name, data); err != nil {
		return "", err
	}
	return d.folder.join(name), d.Clear()
}

// SetAside keeps a copy of a draft, under an id from NewID, until it is dropped.
func (d *Drafts) SetAside(id string, draft Draft, reason Reason) error {
	draft.Stamp, draft.Saving = uuid.NewString(), Intent{}
	return d.write(asideName(id), draft, reason)
}

// Asides lists the drafts that were set aside and can be read, newest first.
func (d *Drafts) Asides() ([]Aside, error) {
	ids, err := d.folder.List(asideDir, draftSuffix)
	var asides []Aside
	for _, id := range slices.Backward(ids) {
		if h, err := d.header(asideName(id)); err == nil {
			asides = append(asides, Aside{id, h.Reason, h.At, h.Tip.Number, h.Tip.SHA256})
		}
	}
	return asides, err
}

// LoadAside returns a draft that was set aside.
func (d *Drafts) LoadAside(id string) (Draft, error) {
	return d.read(asideName(id))
}

// DropAside deletes a draft that was set aside.
func (d *Drafts) DropAside(id string) error { return d.folder.Remove(asideName(id)) }

func asideName(id string) string { return asideDir + "/" + id + draftSuffix }

// NewID returns a name that sorts by time.
func NewID() string { return time.Now().UTC().Format("20060102-150405.000000000") }

func (d *Drafts) write(name string, draft Draft, reason Reason) error {
	h := draftHeader{Stamp: draft.Stamp, At: Now(), Tip: draft.Tip.Revision, Saving: draft.Saving, Reason: reason}
	h.Tip.Message = "" // of any length, and the header must stay short
	texts, total := [3]string{draft.Tip.Text, draft.Base, draft.Buffer}, 0
	for i, text := range texts {
		if h.Sizes[i] = len(text); i > 0 && text == texts[i-1] {
			h.Sizes[i] = sameText
		}
		total += max(h.Sizes[i], 0)
	}
	if total > maxDocumentSize-maxHeaderSize {
		return tooLarge("the draft", "a draft", maxDocumentSize)
	}
	data, err := json.Marshal(h)
	if err != nil {
		return err
	}
	data = append(slices.Grow(data, total+1), '\n')
	for i, text := range texts {
		if h.Sizes[i] != sameText {
			data = append(data, text...)
		}
	}
	return d.folder.Write(name, data)
}

func (d *Drafts) header(name string) (draftHeader, error) {
	data, err := d.folder.head(name, maxHeaderSize)
	if err != nil {
		return draftHeader{}, err
	}
	h, _, err := splitDraft(data)
	return h, err
}

func (d *Drafts) read(name string) (Draft, error) {
	data, err := d.folder.Read(name)
	if err != nil {
		return Draft{}, err
	}
	return parseDraft(data)
}

func splitDraft(data []byte) (h draftHeader, body []byte, err error) {
	line, body, found := bytes.Cut(data, []byte("\n"))
	if !found || len(line) >= maxHeaderSize || json.Unmarshal(line, &h) != nil || h.Stamp == "" {
		return h, nil, ErrDamaged
	}
	return h, body, nil
}

func parseDraft(data []byte) (Draft, error) {
	h, body, err := splitDraft(data)
	if err != nil {
		return Draft{}, err
	}
	var texts [3]string
	for i, size := range h.Sizes {
		switch {
		case size == sameText && i > 0:
			texts[i] = texts[i-1]
		case size < 0 || size > len(body):
			return Draft{}, ErrDamaged
		default:
			// The bytes are never written again, and a copy would slow the start on a large program.
			texts[i], body = unsafe.String(unsafe.SliceData(body), size), body[size:]
		}
	}
	if len(body) > 0 {
		return Draft{}, ErrDamaged
	}
	return Draft{h.Stamp, api.Content{Revision: h.Tip, Text: texts[0]}, texts[1], texts[2], h.Saving}, nil
}
