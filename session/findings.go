package session

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"canvass/session/ordered"
	"canvass/survey/finding"
)

const findingKey = "canvass/finding"

// Audit is what a session is made from.
type Audit struct {
	// Program names the audited file, and Questionnaire the document, if any.
	Program, Questionnaire string
	// Text is the audited text, to which the findings' lines and patches refer.
	Text     string
	Findings []finding.Finding
	Actor    string
	Time     time.Time // by default now
}

// FromAudit returns a session with an item for each finding and an empty log.
// Add decisions with [Session.With], and store it with [Session.Bytes].
func FromAudit(a Audit) (*Session, error) {
	lines := lineStarts(a.Text)
	items, names := make([]ordered.Value, len(a.Findings)), make([]ordered.Value, len(a.Findings))
	for i, f := range a.Findings {
		item, err := a.item(f, lines)
		if err != nil {
			return nil, fmt.Errorf("record finding %s: %w", f.ID, err)
		}
		items[i], names[i] = item, ordered.String(f.ID)
	}
	active, now := ordered.String(""), timestamp(a.Time)
	if len(names) > 0 {
		active = names[0]
	}
	return Parse([]byte(ordered.Object(
		ordered.F("session", resource("ReviewSession", ordered.Object(ordered.S("name", defaultName)),
			ordered.Object(ordered.F("reviewItemNames", ordered.Array(names...)), ordered.S("startedAt", now)))),
		ordered.F("snapshot", ordered.Object(
			ordered.F("items", ordered.Array(items...)), ordered.F("activeItemName", active),
			ordered.F("notesByItemName", ordered.Object()), ordered.F("decisionsByItemName", ordered.Object()),
			ordered.S("reviewedAt", now), ordered.S("actorId", cmp.Or(Trim(a.Actor), "reviewer")))),
		ordered.F("events", ordered.Array()))))
}

func (a Audit) item(f finding.Finding, lines []int) (ordered.Value, error) {
	data, err := json.Marshal(f)
	if err != nil {
		return "", err
	}
	whole, err := ordered.Parse(data)
	if err != nil {
		return "", err
	}
	target, place := string(f.Code), ""
	if f.StartLine > 0 {
		end := max(f.StartLine, f.EndLine)
		target += fmt.Sprintf(" (lines %d to %d)", f.StartLine, end)
		place = fmt.Sprintf("lines:%d-%d", f.StartLine, end)
	}
	program := cmp.Or(a.Program, "program")
	candidate := func(role Role, value ordered.Value, source, excerpt string) ordered.Value {
		return ordered.Object(
			ordered.S("id", f.ID+"."+string(role)), ordered.S("role", string(role)), ordered.F("value", value),
			ordered.F("source", ordered.Object(ordered.S("sourceRef", source))),
			ordered.F("locator", ordered.Object(ordered.S("scheme", "text"), ordered.S("locator", place), ordered.S("excerpt", excerpt))),
			ordered.F("extraction", ordered.Object(ordered.S("target", string(f.Code)))),
			ordered.F("claimTarget", ordered.Object(
				ordered.S("subjectType", "survey"), ordered.S("subjectId", program), ordered.S("facet", "audit"),
				ordered.S("claimType", string(f.Code)), ordered.S("fieldOrBehavior", f.ID), ordered.S("impactLevel", impact(f.Severity)))))
	}
	current, fixed, fixable := Proposal(a.Text, f)
	proposed := ordered.String(fixed)
	if !fixable {
		current, proposed = passage(a.Text, lines, f), ordered.Null
	}
	return resource("ReviewItem",
		ordered.Object(ordered.S("name", f.ID), ordered.F("producer", ordered.Object(ordered.F(findingKey, whole)))),
		ordered.Object(ordered.S("target", target),
			ordered.F("candidates", ordered.Array(
				candidate(Current, ordered.String(current), program, ""),
				candidate(Proposed, proposed, cmp.Or(a.Questionnaire, program), f.Message))),
			ordered.S("candidateSetStatus", "needs-review"), ordered.S("rationale", f.Message),
			// What gets applied is the patch, so an edited proposal would be ignored unseen.
			ordered.F("editable", ordered.False))), nil
}

func impact(s finding.Severity) string {
	switch s {
	case finding.Critical:
		return "high"
	case finding.Minor:
		return "low"
	default:
		return "medium"
	}
}

func lineStarts(text string) []int {
	starts := []int{0}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return starts
}

// margin is how many bytes of a very long line are shown beside a finding.
const margin = 200

// passage returns the lines that a finding is about, as far as they can be read.
func passage(text string, lines []int, f finding.Finding) string {
	const longest = 2000
	if f.StartLine < 1 || f.StartLine >= len(lines) {
		return ""
	}
	start, end := lines[f.StartLine-1], lines[min(max(f.StartLine, f.EndLine), len(lines)-1)]
	if f.StartColumn > margin {
		start = min(start+f.StartColumn, end)
	}
	return tidy(text[start:min(end, start+longest)])
}

// Proposal returns the lines of the audited text that a finding's patch touches,
// before and after it. It returns false if there is no patch that fits.
func Proposal(text string, f finding.Finding) (current, fixed string, ok bool) {
	if len(f.Patch) == 0 {
		return "", "", false
	}
	first := min(max(f.Patch[0].Start, 0), len(text))
	start := max(first-margin, 0)
	start += strings.LastIndexByte(text[start:first], '\n') + 1
	var b strings.Builder
	at := start
	for _, e := range f.Patch {
		if e.Start < at || e.Start > len(text) || !strings.HasPrefix(text[e.Start:], e.Old) {
			return "", "", false
		}
		b.WriteString(text[at:e.Start] + e.New)
		at = e.Start + len(e.Old)
	}
	rest, _, _ := strings.Cut(text[at:min(at+margin, len(text))], "\n")
	return tidy(text[start : at+len(rest)]), tidy(b.String() + rest), true
}

func tidy(s string) string {
	return strings.ToValidUTF8(strings.TrimRight(strings.ReplaceAll(s, "\r\n", "\n"), "\r\n"), "")
}

// Finding returns the finding that an item was made from, if it was.
func (it *Item) Finding() (finding.Finding, bool) {
	var f finding.Finding
	if json.Unmarshal([]byte(it.producer.Get(findingKey)), &f) != nil || f.Code == "" {
		return finding.Finding{}, false
	}
	f.ID = it.Name
	return f, true
}

// Headline returns the label and message of an item's finding, if it has one,
// at a small part of the cost of Finding.
func (it *Item) Headline() (label, message string) {
	f := it.producer.Get(findingKey)
	return f.Get("label").Text(), f.Get("message").Text()
}

// The outcomes of a finding.
const (
	FindingOpen      = "open"
	FindingResolved  = "resolved"
	FindingDismissed = "dismissed"
)

// Outcome returns what the decision on an item means for its finding.
func (st ItemState) Outcome() string {
	switch st.Decision {
	case Accept, Select:
		return FindingResolved
	case Keep, Reject:
		return FindingDismissed
	default:
		return FindingOpen
	}
}

// Outside reports whether the item was accepted by a reviewer who could approve
// its fix but not apply it; see [Change.Applied].
func (st ItemState) Outside() bool {
	return st.Outcome() == FindingResolved && (st.By == nil || st.By.raw.Get("metadata", "annotations", appliedKey) == "")
}

// DecisionFor returns the decision that records an outcome, or none for "".
func DecisionFor(outcome string) Decision {
	switch outcome {
	case FindingResolved:
		return Accept
	case FindingDismissed:
		return Keep
	case FindingOpen:
		return Undo
	}
	return ""
}
