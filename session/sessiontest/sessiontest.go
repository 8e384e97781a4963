// Package sessiontest gives tests session files: the format's conformance
// vectors, and queues of any size.
package sessiontest

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"canvass/session"
	"canvass/session/ordered"
)

//go:embed testdata/conformance
var vectors embed.FS

// Input returns the session file of the named vector.
func Input(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := vectors.ReadFile("testdata/conformance/input/" + name + ".json")
	must(tb, err)
	return data
}

// Vectors runs check on each vector of a kind: log, json, append or import.
func Vectors(t *testing.T, kind string, check func(t *testing.T, input []byte, vector ordered.Value)) {
	t.Helper()
	data, err := vectors.ReadFile("testdata/conformance/cases.json")
	must(t, err)
	cases, err := ordered.Parse(data)
	must(t, err)
	found := false
	for _, c := range cases.Elements() {
		if name := c.Get("name").Text(); c.Get("kind").Text() == kind {
			found = true
			t.Run(name, func(t *testing.T) { check(t, Input(t, name), c) })
		}
	}
	if !found {
		t.Fatalf("no vector is of the kind %q", kind)
	}
}

// Queue returns an undecided session of n items, named q1 to qn. Each of extra
// is one more item, as [Item] makes them.
func Queue(tb testing.TB, n int, extra ...ordered.Value) []byte {
	tb.Helper()
	var items, names []ordered.Value
	for i := 1; i <= n; i++ {
		items = append(items, Item(fmt.Sprintf("q%d", i), fmt.Sprintf("Question %d", i),
			ordered.String(fmt.Sprintf("How often do you take tram %d?", i)),
			ordered.String(fmt.Sprintf("How often do you take light rail %d?", i))))
	}
	items = append(items, extra...)
	for _, item := range items {
		names = append(names, item.Get("metadata", "name"))
	}
	doc, err := ordered.Parse(Input(tb, "empty-log"))
	must(tb, err)
	resource := doc.Get("session")
	doc = doc.With("session", resource.With("spec", resource.Get("spec").With("reviewItemNames", ordered.Array(names...))))
	return doc.With("snapshot", doc.Get("snapshot").With("activeItemName", names[0]).With("items", ordered.Array(items...))).Pretty()
}

// Item returns an item with a current value and one or more proposals.
func Item(name, target string, current ordered.Value, proposals ...ordered.Value) ordered.Value {
	candidate := func(id, role string, value ordered.Value) ordered.Value {
		return ordered.Object(ordered.S("id", id), ordered.S("role", role), ordered.F("value", value), ordered.F("confidence", "0.9"),
			ordered.F("source", `{"sourceRef":"study.xml"}`), ordered.F("locator", `{"scheme":"text","excerpt":"As agreed in the second draft."}`),
			ordered.F("extraction", ordered.Object(ordered.S("target", target))),
			ordered.F("claimTarget", ordered.Value(`{"subjectType":"survey","subjectId":"transit","facet":"audit","claimType":"field","impactLevel":"low"}`).
				With("fieldOrBehavior", ordered.String(name))))
	}
	candidates := []ordered.Value{candidate(name+".current", "current", current)}
	for i, value := range proposals {
		candidates = append(candidates, candidate(fmt.Sprintf("%s.proposed%d", name, i+1), "proposed", value))
	}
	return ordered.Object(ordered.S("apiVersion", "survey.kontourai.io/v1alpha1"), ordered.S("kind", "ReviewItem"),
		ordered.F("metadata", ordered.Object(ordered.S("name", name))),
		ordered.F("spec", ordered.Object(ordered.S("target", target), ordered.F("candidates", ordered.Array(candidates...)))))
}

// Write puts data in a session file in a folder of its own, and returns the path.
func Write(tb testing.TB, data []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "session.json")
	must(tb, os.WriteFile(path, data, 0o600))
	return path
}

// Read returns the session at path, which must be valid.
func Read(tb testing.TB, path string) *session.Session {
	tb.Helper()
	s, err := (&session.File{Path: path}).Load()
	must(tb, err)
	must(tb, s.Validate())
	return s
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
