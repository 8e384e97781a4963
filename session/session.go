// Package session owns the session file: a queue of items to decide on, and an
// append-only log of decisions. Any number of processes may share one file.
// A write changes only the log, is validated as a whole, and either happens
// completely or not at all.
package session

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"slices"
	"sync"

	"canvass/session/ordered"
)

const (
	apiVersion = "survey.kontourai.io/v1alpha1"
	// defaultName is the only session name that every version of the peer's page takes.
	defaultName = "review-workbench-session"
	// pieceSize bounds how much of the stored log an append copies.
	pieceSize = 64 << 10
)

// Queue is the part of a session file that no write changes.
type Queue struct {
	Items []Item
	// Resource, Snapshot, Import and Application are the file's session,
	// snapshot, extractionImport and producerApplication, as stored.
	Resource, Snapshot, Import, Application ordered.Value
	// Settings is the snapshot without its items.
	Settings ordered.Value

	index       map[string]int
	conditions  ordered.Value // what each decision must repeat
	kind        ordered.Value // of reviewer
	actor       ordered.Value
	reviewedAt  ordered.Value
	start       []ItemState
	startActive string
	attest      func() Attestation
	// head and tail are the file's bytes before and after the log.
	head, tail []byte
}

// Session is one state of a session file. It never changes, so goroutines may
// share it.
type Session struct {
	*Queue
	Events []Event
	// States holds what the log has made of each of Items.
	States []ItemState
	// Active names the selected item.
	Active string
	// Revision identifies the log.
	Revision string
	// Rewrite is the last time, since the file was opened, that another writer
	// replaced events instead of adding to them.
	Rewrite *Rewrite

	log    [][]byte    // the events as stored, in pieces, without the array's brackets
	digest hash.Cloner // of the compact events, without the closing bracket
}

// Parse reads a session file's bytes and replays its log, without validating it.
func Parse(data []byte) (*Session, error) { return parse(data, nil) }

// parse keeps the queue's bytes in room, which may be data itself.
func parse(data, room []byte) (*Session, error) {
	doc, err := ordered.Parse(data)
	if err != nil {
		return nil, err
	}
	q := &Queue{}
	var events ordered.Value
	for key, v := range doc.Members() {
		switch key {
		case "session":
			q.Resource = v
		case "snapshot":
			q.Snapshot = v
		case "events":
			events = v
		case "extractionImport":
			q.Import = present(v)
		case "producerApplication":
			q.Application = present(v)
		}
	}
	if events.Type() != "array" {
		return nil, errors.New(`it has no "events" list`)
	}
	if err := q.readSnapshot(); err != nil {
		return nil, err
	}
	q.head, q.tail = doc.PrettyAround("events", room)
	q.attest = sync.OnceValue(q.checkImport)
	return q.withLog(events.Elements())
}

func present(v ordered.Value) ordered.Value {
	if v == ordered.Null {
		return ""
	}
	return v
}

func (q *Queue) readSnapshot() error {
	var items ordered.Value
	var settings []ordered.Field
	for key, v := range q.Snapshot.Members() {
		if key == "items" {
			items = v
		} else {
			settings = append(settings, ordered.F(key, v))
		}
	}
	if items.Type() != "array" {
		return errors.New(`it has no "snapshot.items" list`)
	}
	elements := items.Elements()
	q.Items, q.index = make([]Item, len(elements)), make(map[string]int, len(elements))
	for i, v := range elements {
		item, err := readItem(v)
		if err != nil {
			return fmt.Errorf("item %d %w", i+1, err)
		}
		if _, taken := q.index[item.Name]; taken {
			return fmt.Errorf("two items are named %q", item.Name)
		}
		q.Items[i], q.index[item.Name] = item, i
	}
	s := ordered.Object(settings...)
	q.Settings, q.startActive = s, s.Get("activeItemName").Text()
	q.kind, q.actor, q.reviewedAt = present(s.Get("reviewerKind")), s.Get("actorId"), s.Get("reviewedAt")
	if p, n := s.Get("presentation"), s.Get("sampling"); p != "" || n != "" {
		q.conditions = ordered.Object(ordered.F("presentation", p), ordered.F("sampling", n))
	}
	q.readStart()
	return nil
}

// Index returns the place in Items of the item with this name.
func (q *Queue) Index(name string) (int, bool) {
	i, ok := q.index[name]
	return i, ok
}

// ScoreBlind reports whether reviewers must not be shown confidences.
func (q *Queue) ScoreBlind() bool {
	return q.conditions.Get("presentation", "scoreBlind") == ordered.True
}

// HumanOnly reports whether the session refuses decisions that come through a
// server, which cannot tell that a person made them.
func (q *Queue) HumanOnly() bool { return q.kind.Text() == "human" }

// withLog returns the session that has these events.
func (q *Queue) withLog(events []ordered.Value) (*Session, error) {
	digest, ok := sha256.New().(hash.Cloner)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	digest.Write([]byte{'['})
	return (&Session{Queue: q, digest: digest}).extend(events)
}

// extend returns s with more events. Only those are serialised and hashed.
func (s *Session) extend(events []ordered.Value) (*Session, error) {
	next := *s
	next.Events, next.log = slices.Grow(slices.Clip(s.Events), len(events)), slices.Clone(s.log)
	var piece []byte
	if n := len(s.log); n > 0 {
		next.log, piece = next.log[:n-1], slices.Clip(s.log[n-1])
	}
	var err error
	if next.digest, err = s.digest.Clone(); err != nil {
		return nil, err
	}
	for _, v := range events {
		if v.Get("spec").Type() != "object" {
			return nil, fmt.Errorf(`event %d has no "spec"`, len(next.Events)+1)
		}
		if len(next.Events) > 0 {
			piece = append(piece, ',')
			next.digest.Write([]byte{','})
		}
		if piece = v.AppendPretty(append(piece, "\n    "...), 2); len(piece) > pieceSize {
			next.log, piece = append(next.log, piece), nil
		}
		next.digest.Write([]byte(v))
		next.Events = append(next.Events, readEvent(v))
	}
	next.log = append(next.log, piece)
	closed, err := next.digest.Clone()
	if err != nil {
		return nil, err
	}
	closed.Write([]byte{']'})
	next.Revision = hex.EncodeToString(closed.Sum(nil)[:16])
	next.replay()
	return &next, nil
}

// parts returns the file's bytes, in pieces that are shared between states.
func (s *Session) parts() [][]byte {
	closing := "]"
	if len(s.Events) > 0 {
		closing = "\n  ]"
	}
	return append(s.opening(), []byte(closing), s.tail)
}

// opening returns the file's bytes up to the end of the last event.
func (s *Session) opening() [][]byte { return append([][]byte{s.head, {'['}}, s.log...) }

// Bytes returns the session as a file.
func (s *Session) Bytes() []byte { return slices.Concat(s.parts()...) }

// Log returns the events as a JSON array.
func (s *Session) Log() ordered.Value {
	events := make([]ordered.Value, len(s.Events))
	for i := range s.Events {
		events[i] = s.Events[i].raw
	}
	return ordered.Array(events...)
}
