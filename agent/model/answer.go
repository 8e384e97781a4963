package model

import (
	"cmp"
	"strings"

	"github.com/google/uuid"
)

// An answer collects a stream's events into a Response and reports its progress.
type answer struct {
	Response
	emit     func(Event)
	source   string
	open     []*growing
	complete bool // the server said that it had finished
}

// growing is an item that has begun and not ended.
type growing struct {
	key   string // the protocol's name for it
	index int
	text  strings.Builder
}

// find returns the open item of a kind with a key. Some servers give no keys,
// and mean the last item.
func (a *answer) find(kind Kind, key string) *growing {
	var found *growing
	for _, g := range a.open {
		if a.Items[g.index].Kind == kind && (key == "" || g.key == key) {
			found = g
		}
	}
	return found
}

// item returns the open item with a key, beginning it as first if there is none.
func (a *answer) item(key string, first Item) *growing {
	if g := a.find(first.Kind, key); g != nil {
		return g
	}
	if first.Kind == ToolCall {
		first.CallID = cmp.Or(first.CallID, "call_"+uuid.NewString()[:8])
		first.Tool = cmp.Or(strings.Map(nameRune, first.Tool), "unnamed")
	}
	g := &growing{key: key, index: len(a.Items)}
	a.Items, a.open = append(a.Items, first), append(a.open, g)
	a.emit(Event{Stage: Began, Index: g.index, Item: first})
	return g
}

// nameRune drops what a tool's name cannot hold. A server would refuse every
// later request of a conversation in which a model had made up such a name.
func nameRune(r rune) rune {
	if r == '_' || r == '-' || r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' {
		return r
	}
	return -1
}

func (a *answer) grow(g *growing, text string) {
	if text == "" {
		return
	}
	g.text.WriteString(text)
	a.Items[g.index].Text = g.text.String()
	a.emit(Event{Stage: Grew, Index: g.index, Item: a.Items[g.index], Text: text})
}

func (a *answer) end(g *growing) {
	for i, open := range a.open {
		if open == g {
			a.open = append(a.open[:i], a.open[i+1:]...)
			a.emit(Event{Stage: Ended, Index: g.index, Item: a.Items[g.index]})
			return
		}
	}
}

func (a *answer) endAll() {
	for len(a.open) > 0 {
		a.end(a.open[0])
	}
}
