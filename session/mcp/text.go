package mcp

import (
	"cmp"
	"fmt"
	"html"
	"net/url"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"canvass/session"
	"canvass/session/ordered"
	"canvass/survey/secret"
)

// The layout of these texts is the peer's, which its clients parse.

func notices(s *session.Session) string {
	var text string
	if notice := s.Attestation().Notice(); notice != "" {
		text = notice + "\n\n"
	}
	if s.Rewrite != nil {
		text += s.Rewrite.String() + "\n\n"
	}
	return text
}

func invalidity(s *session.Session) string {
	if err := s.Validate(); err != nil {
		return "The log is not valid, so it takes no decision until it is mended: " + err.Error() + "\n\n"
	}
	return ""
}

func queueText(s *session.Session) string {
	var b strings.Builder
	b.Grow(64 * len(s.Items))
	sum := s.Summary()
	fmt.Fprintf(&b, "Review queue: %d/%d resolved\n", len(s.Items)-sum.Unresolved, len(s.Items))
	if i, ok := s.Index(s.Active); ok {
		fmt.Fprintf(&b, "Active item: %s (%s)\n", s.Active, s.Items[i].Target)
	} else {
		b.WriteString("Active item: (none)\n")
	}
	if next := s.NextUnresolved(); next != "" {
		fmt.Fprintf(&b, "Next unresolved: %s\n", next)
	} else {
		b.WriteString("All items resolved.\n")
	}
	fmt.Fprintf(&b, "\nSession summary: accepted=%d keptCurrent=%d rejected=%d couldNotConfirm=%d escalated=%d unresolved=%d\n\nItems:",
		sum.Accepted, sum.KeptCurrent, sum.Rejected, sum.CouldNotConfirm, sum.Escalated, sum.Unresolved)
	for i := range s.Items {
		item := &s.Items[i]
		for _, part := range [...]string{"\n  ", item.Name, " — ", item.Target, " — ", string(s.Status(i))} {
			b.WriteString(part)
		}
		if item.Name == s.Active {
			b.WriteString(" [active]")
		}
	}
	return b.String()
}

// row returns an item's fields, with any note before the last of them.
func row(s *session.Session, i int, note ordered.Value) []ordered.Field {
	item, st := &s.Items[i], &s.States[i]
	return []ordered.Field{
		ordered.S("name", item.Name), ordered.F("target", ordered.String(item.Target)), ordered.S("status", string(s.Status(i))),
		ordered.S("decision", string(st.Decision)), ordered.S("selectedCandidateId", st.Selected),
		ordered.F("note", note), ordered.S("candidateSetStatus", item.SetStatus),
	}
}

func withConditions(s *session.Session, fields ...ordered.Field) ordered.Value {
	return ordered.Object(append(fields, ordered.S("queueAttestation", s.Attestation().State),
		ordered.F("presentation", s.Settings.Get("presentation")), ordered.F("sampling", s.Settings.Get("sampling")))...)
}

func queueJSON(s *session.Session) ordered.Value {
	items := make([]ordered.Value, len(s.Items))
	for i := range items {
		items[i] = ordered.Object(row(s, i, "")...)
	}
	sum := s.Summary()
	count := func(key string, n int) ordered.Field { return ordered.F(key, ordered.Int(n)) }
	summary := ordered.Object(count("accepted", sum.Accepted), count("keptCurrent", sum.KeptCurrent),
		count("rejected", sum.Rejected), count("escalated", sum.Escalated), count("unresolved", sum.Unresolved))
	if sum.CouldNotConfirm > 0 {
		summary = summary.With("couldNotConfirm", ordered.Int(sum.CouldNotConfirm))
	}
	return withConditions(s, ordered.F("items", ordered.Array(items...)), ordered.F("summary", summary),
		ordered.F("activeItemName", ordered.String(s.Active)))
}

func itemText(s *session.Session, i int) string {
	item, st := &s.Items[i], &s.States[i]
	var b strings.Builder
	line := func(label, value string) {
		if value != "" {
			b.WriteString("\n" + label + ": " + value)
		}
	}
	fmt.Fprintf(&b, "Item: %s\nTarget: %s", item.Name, item.Target)
	line("Status", string(s.Status(i)))
	line("Candidate set status", cmp.Or(item.SetStatus, "unknown"))
	line("Decision", string(st.Decision))
	line("Note", st.Note)
	block := func(heading string, candidates []session.Candidate) {
		if len(candidates) == 0 {
			candidates = []session.Candidate{{}}
		}
		for _, c := range candidates {
			fmt.Fprintf(&b, "\n\n%s value: %s", heading, session.Display(c.Value))
			if len(candidates) > 1 {
				line("  candidateId", c.ID)
			}
			if !s.ScoreBlind() {
				line("  confidence", cmp.Or(c.Percent(), "unknown"))
			}
			line("  source", cmp.Or(c.Source(), "none"))
			line("  excerpt", c.Excerpt())
		}
	}
	block("Current", item.WithRole(session.Current))
	block("Proposed", item.WithRole(session.Proposed))
	line("\nRationale", item.Rationale)
	return masked(item, b.String())
}

// masked hides the secrets in some text about an item, if that quotes a program.
// Other queues' values are what is under review, and stay whole.
func masked(item *session.Item, text string) string {
	if _, ok := item.Finding(); ok {
		return secret.Hide(text)
	}
	return text
}

func itemJSON(s *session.Session, i int) ordered.Value {
	var note ordered.Value
	if st := &s.States[i]; st.HasNote {
		note = ordered.String(st.Note)
	}
	var candidates []ordered.Value
	for _, c := range s.Items[i].Candidates {
		confidence := c.Confidence()
		if s.ScoreBlind() {
			confidence = ""
		}
		candidates = append(candidates, ordered.Object(ordered.S("id", c.ID), ordered.S("role", string(c.Role)), ordered.F("value", c.Value),
			ordered.F("confidence", confidence), ordered.S("sourceRef", c.Source()), ordered.S("excerpt", c.Excerpt())))
	}
	return withConditions(s, append(row(s, i, note), ordered.F("candidates", ordered.Array(candidates...)))...)
}

// card shows an item to the person in a host that draws HTML. It has no script.
func card(s *session.Session, i int, name string) sdk.Content {
	const page = `<!doctype html>
<html lang="en"><meta charset="utf-8"><title>%[1]s</title>
<style>:root{color-scheme:light dark}body{font:14px/1.5 system-ui,sans-serif;margin:16px}h1{font-size:16px}pre{white-space:pre-wrap}</style>
<h1>%[1]s</h1><pre>%[2]s</pre></html>`
	return &sdk.EmbeddedResource{Resource: &sdk.ResourceContents{
		URI:      "ui://survey/review-card/" + url.PathEscape(name),
		MIMEType: "text/html;profile=mcp-app",
		Text:     fmt.Sprintf(page, html.EscapeString(s.Items[i].Target), html.EscapeString(notices(s)+itemText(s, i))),
	}}
}
