package session_test

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"testing"

	"canvass/session"
	"canvass/session/ordered"
	"canvass/session/sessiontest"
)

func parse(t *testing.T, data []byte) *session.Session {
	t.Helper()
	s, err := session.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func same(t *testing.T, got, want ordered.Value) {
	t.Helper()
	if got.Canonical() != want.Canonical() {
		t.Errorf("got  %s\nwant %s", got.Canonical(), want.Canonical())
	}
}

func issueList(issues []session.Issue, subject string) ordered.Field {
	var list []ordered.Value
	for _, issue := range issues {
		list = append(list, ordered.Object(ordered.S("code", issue.Code), ordered.S(subject, issue.Subject)))
	}
	return ordered.F("issues", ordered.Array(list...))
}

func TestLogVectors(t *testing.T) {
	sessiontest.Vectors(t, "log", func(t *testing.T, input []byte, c ordered.Value) {
		t.Helper()
		s := parse(t, input)
		var invalid *session.InvalidError
		if errors.As(s.Validate(), &invalid) {
			got := ordered.Object(ordered.F("valid", ordered.False), issueList(invalid.Issues, "event"))
			if invalid.Fatal != nil {
				got = got.With("fatal", ordered.True)
			}
			same(t, got, c.Get("expect"))
			return
		}
		same(t, ordered.Object(ordered.F("valid", ordered.True), ordered.S("revision", s.Revision), ordered.F("state", stateOf(s))), c.Get("expect"))
	})
}

func stateOf(s *session.Session) ordered.Value {
	var items []ordered.Field
	replayed := s.Replayed(s.Snapshot)
	for i, item := range s.Items {
		field := func(key, from string) ordered.Field { return ordered.F(key, replayed.Get(from, item.Name)) }
		items = append(items, ordered.F(item.Name, ordered.Object(ordered.S("status", string(s.Status(i))),
			field("decision", "decisionsByItemName"), field("note", "notesByItemName"), field("editedValue", "editedValuesByItemName"),
			field("attemptEvidenceIds", "attemptEvidenceIdsByItemName"), field("selectedCandidateId", "selectedCandidateIdsByItemName"))))
	}
	sum := s.Summary()
	count := func(key string, n int) ordered.Field { return ordered.F(key, ordered.Int(n)) }
	return ordered.Object(ordered.F("activeItemName", replayed.Get("activeItemName")), ordered.S("nextUnresolved", s.NextUnresolved()),
		ordered.F("summary", ordered.Object(count("accepted", sum.Accepted), count("keptCurrent", sum.KeptCurrent), count("rejected", sum.Rejected),
			count("couldNotConfirm", sum.CouldNotConfirm), count("escalated", sum.Escalated), count("unresolved", sum.Unresolved))),
		ordered.F("items", ordered.Object(items...)))
}

func TestJSONVectors(t *testing.T) {
	sessiontest.Vectors(t, "json", func(t *testing.T, input []byte, c ordered.Value) {
		t.Helper()
		v, err := ordered.Parse(input)
		if err != nil {
			t.Fatal(err)
		}
		sum := sha256.Sum256([]byte(v.Canonical()))
		same(t, ordered.Object(ordered.S("compact", string(v)), ordered.S("pretty", string(v.Pretty())),
			ordered.S("canonical", string(v.Canonical())), ordered.S("canonicalSha256", hex.EncodeToString(sum[:]))), c.Get("expect"))
	})
}

func TestImportVectors(t *testing.T) {
	sessiontest.Vectors(t, "import", func(t *testing.T, input []byte, c ordered.Value) {
		t.Helper()
		a := parse(t, input).Attestation()
		same(t, ordered.Object(ordered.S("attestation", a.State), issueList(a.Issues, "item")), c.Get("expect"))
	})
}
