package model

import (
	"slices"
	"strings"
)

const (
	keptOfResult = 200
	// An image or a PDF costs far fewer tokens than its bytes would as text.
	fileBytesPerUnit = 20

	shortenedNote = "\n[Shortened to fit the context. Ask for a smaller part if you need more of it.]"
	droppedNote   = "[Earlier turns were left out to fit the context.]\n\n"
)

// size is a rough measure of what items take of a model's context.
func size(items []Item) int {
	n := 0
	for _, it := range items {
		n += len(it.Text)
		for _, f := range it.Files {
			n += len(f.DataURL) / fileBytesPerUnit
		}
	}
	return n
}

// shorten brings items down to about a target size, giving up first what is
// least missed: old results and attachments, then the oldest turns, then the
// ends of the newest results. The last thing that the user said always stays.
func shorten(items []Item, target int) []Item {
	items = slices.Clone(items)
	newest := len(items)
	for newest > 0 && items[newest-1].Kind == ToolResult {
		newest--
	}
	lastTurn := 0
	for i, it := range items {
		if it.Kind == UserText {
			lastTurn = i
		}
	}
	for i := range items[:newest] {
		if it := &items[i]; it.Kind == ToolResult {
			it.Text = cut(it.Text, keptOfResult)
		} else if i < lastTurn && len(it.Files) > 0 {
			it.Files, it.Text = nil, it.Text+"\n[Attachments were left out to fit the context.]"
		}
	}

	excess, first := size(items)-target, 0
	for first < lastTurn && (excess > 0 || items[first].Kind != UserText) {
		excess -= size(items[first : first+1])
		first++
	}
	if first > 0 {
		items[first].Text = droppedNote + items[first].Text
	}
	for i := newest; i < len(items) && excess > 0; i++ {
		before := len(items[i].Text)
		items[i].Text = cut(items[i].Text, max(keptOfResult, before-excess))
		excess -= before - len(items[i].Text)
	}
	return items[first:]
}

func cut(text string, keep int) string {
	if len(text) <= keep+len(shortenedNote) {
		return text
	}
	return strings.ToValidUTF8(text[:keep], "") + shortenedNote
}
