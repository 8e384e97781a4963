package workbench

import (
	"context"
	"slices"
	"strings"

	"canvass/session/api/uimessage"
	"canvass/session/store"
)

// These documents hold, beside the draft, what no conversation has yet. They are
// apart so that a key does not write an image again. Attachments are kept as
// their content, never as paths: the folder may have come from anyone.
const (
	unsentText  = "unsent.txt"
	unsentFiles = "unsent-attachments.json"
)

// KeepUnsent brings back what was unsent when the last run ended, and returns
// its text. From then on it keeps that on disk: the message being written with
// its ready attachments, and messages that still wait.
func (c *Chat) KeepUnsent() string {
	docs := c.w.opts.Drafts.Docs()
	data, _ := docs.Read(unsentText) // there is usually neither
	keptParts, _ := store.Load[[]uimessage.Part](docs, unsentFiles)
	keptText := string(data)
	c.update(func(s *ChatState) {
		s.Unsent, s.Attachments = keptText+s.Unsent, append(c.reattach(keptParts), s.Attachments...)
	})
	// A folder that cannot be written is reported for the draft; this is tried again on the next key.
	keep := func(name string, empty bool, data []byte) bool {
		if empty {
			return docs.Remove(name) == nil
		}
		return docs.Write(name, data) == nil
	}
	write := func() {
		text, parts := c.allUnsent()
		if !slices.EqualFunc(parts, keptParts, sameFile) && keep(unsentFiles, len(parts) == 0, uimessage.JSON(parts)) {
			keptParts = parts
		}
		if text != keptText && keep(unsentText, text == "", []byte(text)) {
			keptText = text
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

// reattach makes attachments of kept parts, of which a PDF has two. It is
// called with c.mu held.
func (c *Chat) reattach(parts []uimessage.Part) (attachments []Attachment) {
	for _, p := range parts {
		name := attachedName(p)
		if last := len(attachments) - 1; last >= 0 && attachments[last].Name == name {
			attachments[last].parts = append(attachments[last].parts, p)
		} else if name != "" {
			c.attached++
			attachments = append(attachments, Attachment{ID: c.attached, Name: name, Ready: true, parts: []uimessage.Part{p}})
		}
	}
	return attachments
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

func (c *Chat) allUnsent() (text string, files []uimessage.Part) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var texts []string
	for _, m := range slices.Concat(c.unconfirmed, c.state.Waiting) {
		texts, files = append(texts, m.Text()), append(files, m.Parts...)
	}
	for _, a := range c.state.Attachments {
		if a.Ready {
			files = append(files, a.parts...)
		}
	}
	texts = slices.DeleteFunc(append(texts, c.state.Unsent), func(text string) bool { return text == "" })
	return strings.Join(texts, "\n\n"), slices.DeleteFunc(files, func(p uimessage.Part) bool { return attachedName(p) == "" })
}
