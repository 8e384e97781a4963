package workbench

import (
	"context"
	"slices"
	"strings"
)

// unsentDocument holds, beside the draft, the text that no conversation has yet.
const unsentDocument = "unsent.txt"

// KeepUnsent returns what was unsent when the last run ended, and from then
// on keeps that on disk: the text being written, and messages that still wait.
func (c *Chat) KeepUnsent() string {
	docs := c.w.opts.Drafts.Docs()
	data, _ := docs.Read(unsentDocument) // there is usually none
	written := string(data)
	c.mu.Lock()
	c.state.Unsent = written + c.state.Unsent
	c.mu.Unlock()
	write := func() {
		text := c.allUnsent()
		if text == written {
			return
		}
		// A folder that cannot be written is reported for the draft; this is tried again on the next key.
		if text == "" && docs.Remove(unsentDocument) == nil || text != "" && docs.Write(unsentDocument, []byte(text)) == nil {
			written = text
		}
	}
	c.w.Go(func(ctx context.Context) {
		for ; c.typed.wait(ctx, false); pause(ctx, restTime) {
			write()
		}
		write()
	})
	return string(data)
}

// SetUnsent records the text that the user is writing.
func (c *Chat) SetUnsent(text string) {
	c.mu.Lock()
	c.state.Unsent = text
	c.mu.Unlock()
	c.typed.raise()
}

// confirm notes that the backend has stored the messages sent so far.
func (c *Chat) confirm() {
	c.mu.Lock()
	c.unconfirmed = nil
	c.mu.Unlock()
	c.typed.raise()
}

func (c *Chat) allUnsent() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	texts := slices.Clone(c.unconfirmed)
	for _, m := range c.state.Waiting {
		texts = append(texts, m.Text())
	}
	texts = slices.DeleteFunc(append(texts, c.state.Unsent), func(text string) bool { return text == "" })
	return strings.Join(texts, "\n\n")
}
