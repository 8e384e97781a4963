package audit

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/finding"
	"canvass/survey/markup"
)

// fault is a finding before those with one cause are put together.
type fault struct {
	code     finding.Code
	severity finding.Severity // empty for the code's usual one
	label    string
	subject  string // what it is about, within the label
	message  string
	at       survey.Origin

	spec  *survey.Question
	quote string
	where survey.Origin // of the quote

	// cause is the element at fault. A loop or a shared list shows one element
	// in several questions, and each of them reports it.
	cause *markup.Element
	patch []finding.Edit // mends the cause, and so changes every question that shows it
	local []finding.Edit // mends this question alone, when the others are right
	owner *markup.Element
	quiet bool // reported only if another question has the same fault
}

func (a *auditor) found(f fault) { a.pending = append(a.pending, f) }

// flush reports the pending faults, one for each cause.
func (a *auditor) flush() {
	type cause struct {
		element *markup.Element
		code    finding.Code
		message string
	}
	groups := map[cause][]fault{}
	for _, f := range a.pending {
		key := cause{f.cause, f.code, f.message}
		groups[key] = append(groups[key], f)
	}
	for _, f := range a.pending {
		key := cause{f.cause, f.code, f.message}
		if f.cause == nil {
			a.publish(a.finding(f))
		} else if group := groups[key]; group != nil {
			delete(groups, key)
			a.publishCause(group)
		}
	}
	a.pending = a.pending[:0]
}

func (a *auditor) publishCause(group []fault) {
	everywhere := len(group) >= a.habits.showings[group[0].cause]
	group = slices.DeleteFunc(group, func(f fault) bool { return f.quiet })
	counts := map[*markup.Element]int{}
	var owners []fault
	for _, f := range group {
		if counts[f.owner]++; counts[f.owner] == 1 {
			owners = append(owners, f)
		}
	}
	if everywhere && len(owners) > 1 {
		var others []string
		for _, f := range owners[1:] {
			others = append(others, f.label)
		}
		owners[0].message += " The list is shared with " + listed(others) + "."
		owners = owners[:1]
	}
	for _, f := range owners {
		if !everywhere {
			if f.patch = f.local; counts[f.owner] < a.habits.showings[f.owner] {
				f.patch = nil
			}
		}
		a.publish(a.finding(f))
	}
}

func (a *auditor) finding(f fault) finding.Finding {
	found := finding.Finding{
		Code: f.code, Severity: f.severity, Label: f.label, Message: f.message, Key: f.subject,
		StartLine: f.at.Line, EndLine: f.at.EndLine, Quote: f.quote, Patch: f.patch,
	}
	if e := f.at.Element; e != nil {
		found.StartColumn = e.Range.Start - strings.LastIndexByte(a.Program.Source[:e.Range.Start], '\n') - 1
	}
	if f.spec != nil {
		f.where, found.Basis = cmp.Or(f.where, f.spec.Origin), Digest(f.spec)
	}
	if f.quote != "" {
		found.Place = f.where.Place()
	}
	if !a.mayMend(f.code) {
		found.Patch = nil
	}
	return found
}

// mayMend reports whether a kind of fault has a patch that suits this program.
func (a *auditor) mayMend(code finding.Code) bool {
	switch code {
	case finding.TextMismatch, finding.OptionTextMismatch:
		return true
	case finding.TypeMismatch, finding.OptionCodeMismatch, finding.DuplicateLabel:
		// There is no safe way to change these under collected answers.
		return a.Program.Format == survey.Decipher && !a.Program.State.Fielded()
	default:
		return a.Program.Format == survey.Decipher
	}
}

// publish completes a finding, whose Key so far is its subject, and hands it out.
func (a *auditor) publish(f finding.Finding) {
	a.escalate(&f)
	f.Key = strings.TrimSuffix(string(f.Code)+"/"+f.Label+"/"+f.Key, "/")
	if a.keys[f.Key]++; a.keys[f.Key] > 1 {
		f.Key += "#" + strconv.Itoa(a.keys[f.Key])
	}
	if q, ok := a.program.labels[f.Label].(*survey.Question); ok && f.Basis == "" && f.Quote != "" && len(a.pairing.Of(q)) > 0 {
		f.Basis = Digest(a.pairing.Of(q)[0].Spec)
	}
	f.ID, f.Basis = digest(f.Key), digest(f.Basis, f.Quote, withoutLines(f.Message))
	f.Severity, f.Fixable = cmp.Or(f.Severity, f.Code.Severity()), len(f.Patch) > 0
	a.report.Issues = append(a.report.Issues, f)
	if a.emit != nil {
		a.emit(f)
	}
}

// withoutLines takes out of a message the line numbers, which any edit may change.
func withoutLines(message string) string {
	parts := strings.Split(message, "line ")
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimLeft(parts[i], "0123456789")
	}
	return strings.Join(parts, "")
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}

// Digest changes when a questionnaire's question or one of its instructions
// does, but not when it is only renumbered or moved.
func Digest(q *survey.Question) string {
	parts := []string{q.Text.Plain, q.Hint.Plain}
	for _, c := range slices.Concat(q.Rows.Cells, q.Cols.Cells, q.Choices.Cells) {
		parts = append(parts, c.Code, c.Text.Plain)
	}
	for _, instruction := range q.Instructions {
		parts = append(parts, instruction.Text)
	}
	return digest(parts...)
}

// quoted puts words in quotation marks, cut short if they are long.
func quoted(text string) string {
	const longest = 60
	if runes := []rune(text); len(runes) > longest {
		text = strings.TrimSpace(string(runes[:longest-1])) + "…"
	}
	return `"` + text + `"`
}

// listed joins the first few of some names into a phrase.
func listed(names []string) string {
	const most = 4
	switch n := len(names); {
	case n > most:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), n-most+1)
	case n > 1:
		return strings.Join(names[:n-1], ", ") + " and " + names[n-1]
	}
	return strings.Join(names, "")
}

func sentence(text string) string {
	text = strings.TrimSuffix(text, ".")
	if first, _, _ := strings.Cut(text, " "); first != "" && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz") == "" {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return text + "."
}
