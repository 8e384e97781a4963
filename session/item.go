package session

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"canvass/session/ordered"
)

// Item is one thing to decide on.
type Item struct {
	Name, Target string
	Rationale    string
	// SetStatus is the producer's own verdict on the candidates, if it gave one.
	SetStatus  string
	Candidates []Candidate
	// Editable is whether an accept may carry another value than the proposed one.
	Editable bool

	raw, producer, descriptor ordered.Value
}

// Role says which side of a decision a candidate is on.
type Role string

// The roles that can be decided on.
const (
	Current  Role = "current"
	Proposed Role = "proposed"
)

// Candidate is one value that an item could take.
type Candidate struct {
	ID    string
	Role  Role
	Value ordered.Value
	raw   ordered.Value
}

func readItem(v ordered.Value) (Item, error) {
	metadata := v.Get("metadata")
	item := Item{Name: metadata.Get("name").Text(), Editable: true, raw: v, producer: metadata.Get("producer")}
	var candidates ordered.Value
	for key, field := range v.Get("spec").Members() {
		switch key {
		case "target":
			item.Target = field.Text()
		case "rationale":
			item.Rationale = field.Text()
		case "candidateSetStatus":
			item.SetStatus = field.Text()
		case "editable":
			item.Editable = field != ordered.False
		case "valueDescriptor":
			item.descriptor = field
		case "candidates":
			candidates = field
		}
	}
	switch {
	case item.Name == "":
		return item, errors.New(`has no "metadata.name"`)
	case candidates.Type() != "array":
		return item, errors.New(`has no "spec.candidates" list`)
	}
	for _, c := range candidates.Elements() {
		item.Candidates = append(item.Candidates, Candidate{c.Get("id").Text(), Role(c.Get("role").Text()), c.Get("value"), c})
	}
	return item, nil
}

// WithRole returns the candidates that have a role.
func (it *Item) WithRole(role Role) []Candidate {
	var found []Candidate
	for _, c := range it.Candidates {
		if c.Role == role {
			found = append(found, c)
		}
	}
	return found
}

// count returns how many candidates have a role, and the first one's id.
func (it *Item) count(role Role) (n int, first string) {
	for _, c := range slices.Backward(it.Candidates) {
		if c.Role == role {
			n, first = n+1, c.ID
		}
	}
	return n, first
}

// named returns how many candidates have an id, and the last one's role.
func (it *Item) named(id string) (n int, role Role) {
	for _, c := range it.Candidates {
		if c.ID == id {
			n, role = n+1, c.Role
		}
	}
	return n, role
}

// Confidence returns the extraction's confidence, else the candidate's own.
func (c Candidate) Confidence() ordered.Value {
	return cmp.Or(present(c.raw.Get("extraction", "confidence")), present(c.raw.Get("confidence")))
}

// Percent returns the confidence as "90%", or "" if there is none.
func (c Candidate) Percent() string {
	f, ok := c.Confidence().Float()
	if !ok {
		return ""
	}
	return fmt.Sprintf("%.0f%%", math.Floor(f*100+0.5))
}

// Source names where the value came from.
func (c Candidate) Source() string { return c.raw.Get("source", "sourceRef").Text() }

// Excerpt returns the source's words for the value.
func (c Candidate) Excerpt() string { return c.raw.Get("locator", "excerpt").Text() }

// Display returns a value for people: a string as it is, other JSON compact.
func Display(v ordered.Value) string {
	switch v.Type() {
	case "string":
		return v.Text()
	case "", "null":
		return "(none)"
	}
	return string(v)
}

// Wants describes the values that an edit may have, such as "a number".
func (it *Item) Wants() string {
	switch kind := it.descriptor.Get("type").Text(); kind {
	case "number":
		return "a number"
	case "boolean":
		return "true or false"
	case "date":
		return "a date as YYYY-MM-DD"
	case "array", "object":
		return "a JSON " + kind
	case "enum":
		var members []string
		for _, m := range it.descriptor.Get("enumValues").Elements() {
			members = append(members, Display(m))
		}
		if len(members) > 0 {
			return "one of " + strings.Join(members, ", ")
		}
	}
	return "text"
}

// ParseEdit turns what a person typed into a value of the item's type. An item
// that names no type follows its proposal.
func (it *Item) ParseEdit(text string) (ordered.Value, error) {
	kind := it.descriptor.Get("type").Text()
	if proposals := it.WithRole(Proposed); kind == "" && len(proposals) > 0 {
		like := proposals[0].Value.Type()
		if v, err := ordered.Parse([]byte(text)); err == nil && like != "string" && v.Type() == like {
			return v, nil
		}
	}
	v, ok := it.convert(ordered.String(text))
	if kind == "array" || kind == "object" {
		parsed, err := ordered.Parse([]byte(text))
		v, ok = parsed, err == nil && parsed.Type() == kind
	}
	if !ok {
		return "", fmt.Errorf("the value must be %s", it.Wants())
	}
	return v, nil
}

// convert returns an edit as replay stores it, and whether it has the item's type.
func (it *Item) convert(edit ordered.Value) (ordered.Value, bool) {
	if it.fits(edit) {
		return edit, true
	}
	if edit.Type() != "string" {
		return edit, false
	}
	text := Trim(edit.Text())
	if v := ordered.String(text); it.fits(v) {
		return v, true
	}
	if v, err := ordered.Parse([]byte(text)); err == nil && v.Type() != "string" && it.fits(v) && exact(text, v) {
		return v, true
	}
	return edit, false
}

func (it *Item) fits(v ordered.Value) bool {
	switch kind := it.descriptor.Get("type").Text(); kind {
	case "number", "boolean", "string":
		return v.Type() == kind
	case "date":
		_, err := time.Parse(time.DateOnly, v.Text())
		return err == nil
	case "enum":
		members := it.descriptor.Get("enumValues").Elements()
		return v.Type() == "string" && (len(members) == 0 || slices.Contains(members, v))
	}
	return true
}

const maxSafeInteger = 1<<53 - 1

// exact reports whether reading text as v, if that is a number, lost no digit.
func exact(text string, v ordered.Value) bool {
	f, isNumber := v.Float()
	if !isNumber || !strings.ContainsAny(text, ".eE") && math.Abs(f) <= maxSafeInteger {
		return true
	}
	mantissa, _, _ := strings.Cut(strings.ToLower(text), "e")
	digits := strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0")
	return len(digits) <= 15 && (f != 0 || digits == "")
}

// Trim removes what JavaScript counts as white space from both ends of s.
func Trim(s string) string {
	return strings.TrimFunc(s, func(r rune) bool { return r == '\ufeff' || r != '\u0085' && unicode.IsSpace(r) })
}
