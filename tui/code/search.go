package code

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"canvass/diffview"
	"canvass/tui/dialog"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// search ignores case unless the query has a capital.
type search struct {
	input  *kit.Input // set while the query is being typed
	query  string
	shown  bool   // matches are highlighted
	from   int    // where the cursor was when typing began
	top    spot   // and the view
	result string // "2 of 5"

	haystack string // the buffer as the query must see it
	of       haystackKey
}

type haystackKey struct {
	version uint64
	folded  bool
}

func (s *search) folds() bool { return s.query == fold(s.query) }

// fold lowers the case of s without moving any byte.
func fold(s string) string {
	b := []byte(s)
	for i := 0; i < len(b); i++ {
		if c := b[i]; c-'A' < 26 {
			b[i] += 'a' - 'A'
		} else if c >= utf8.RuneSelf {
			r, size := utf8.DecodeRune(b[i:])
			if lower := unicode.ToLower(r); lower != r && utf8.RuneLen(lower) == size {
				utf8.EncodeRune(b[i:], lower)
			}
			i += size - 1
		}
	}
	return string(b)
}

// matches calls found with the start of each match in text.
func (s *search) matches(text string, found func(at int)) {
	if s.folds() {
		text = fold(text)
	}
	for at := 0; s.query != ""; at += len(s.query) {
		i := strings.Index(text[at:], s.query)
		if i < 0 {
			return
		}
		at += i
		found(at)
	}
}

func (p *Pane) haystack() string {
	s := &p.search
	if key := (haystackKey{p.seen.Version, s.folds()}); key != s.of || s.haystack == "" {
		if s.haystack, s.of = p.seen.New.String(), key; key.folded {
			s.haystack = fold(s.haystack)
		}
	}
	return s.haystack
}

func (p *Pane) startSearch() {
	s := &p.search
	s.input, s.from, s.top, s.result = kit.NewInput("text to find", ""), p.cursor.offset, p.viewport.top, ""
}

func (p *Pane) typeSearch(msg tea.Msg) {
	if s := &p.search; s.input.Update(msg) {
		s.query, s.result = s.input.Value(), ""
		p.moveTo(s.from, false)
		p.viewport.top = s.top
		p.follow()
		if s.query != "" {
			p.find(s.from, 1)
		}
	}
}

func (p *Pane) cancelSearch() {
	s := &p.search
	p.moveTo(s.from, false)
	p.viewport.top = s.top
	*s = search{}
}

// find goes to the first match at or after an offset, or the last before it,
// round the end of the buffer.
func (p *Pane) find(from, direction int) {
	s, text := &p.search, p.haystack()
	from = min(from, len(text))
	var at int
	if direction < 0 {
		if at = strings.LastIndex(text[:min(from+len(s.query)-1, len(text))], s.query); at < 0 {
			at = strings.LastIndex(text, s.query)
		}
	} else if at = strings.Index(text[from:], s.query); at >= 0 {
		at += from
	} else {
		at = strings.Index(text, s.query)
	}
	if s.shown, s.result = true, "no match"; at >= 0 {
		s.result = fmt.Sprintf("%d of %d", strings.Count(text[:at], s.query)+1, strings.Count(text, s.query))
		p.moveTo(at, false)
		p.reveal()
	}
}

// askReplace replaces every match. Each becomes a hunk, so each is reviewed.
func (p *Pane) askReplace() pane.Intent {
	return pane.Open{Dialog: dialog.Prompt(fmt.Sprintf("Replace every %q with", p.search.query), "nothing", "", func(with string) pane.Intent {
		p.sync()
		var edits []diffview.Edit
		text := p.seen.New.String()
		p.search.matches(text, func(at int) {
			edits = append(edits, diffview.Edit{Start: at, Old: text[at : at+len(p.search.query)], New: with})
		})
		if err := p.doc.Apply(edits...); err != nil {
			return pane.Fail(err)
		}
		p.search.shown = false
		return pane.Notice{Text: "Replaced in " + kit.Count(len(edits), "place") + "."}
	})}
}
