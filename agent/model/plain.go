package model

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"canvass/survey/secret"
)

// refusesExtras reports whether a server turned down a file or replayed
// reasoning. Both stay in the history, so it would turn down every later turn too.
func (f *failure) refusesExtras(input []Item) bool {
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(f.Message), word) })
	}
	return f.Status >= http.StatusBadRequest && slices.ContainsFunc(input, func(it Item) bool {
		return len(it.Files) > 0 && mentions("image", "file", "pdf", "multimodal", "vision") ||
			it.Replay.Encrypted != "" && mentions("encrypted", "reasoning item", "type 'reasoning'")
	})
}

// plain returns items as text alone.
func plain(items []Item) []Item {
	items = slices.Clone(items)
	for i := range items {
		it := &items[i]
		for _, f := range it.Files {
			it.Text += f.asText()
		}
		it.Files, it.Replay.Encrypted = nil, ""
	}
	return items
}

// asText is what stands in for a file that is not sent.
func (f File) asText() string {
	if f.isImage() || f.Text == nil {
		return fmt.Sprintf("\n\n[You cannot be shown %q. Tell the user so if it matters.]", f.Name)
	}
	return fmt.Sprintf("\n\n<attachment name=%q>\n%s\n</attachment>", f.Name, secret.Hide(f.Text()))
}
