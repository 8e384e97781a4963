package workbench

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/survey/textfile"
)

// An Attachment is a file that goes with the next message.
type Attachment struct {
	ID    int
	Name  string
	Ready bool
	Err   error
	parts []uimessage.Part
}

// Attach adds a file from this machine. An image goes to the model alone, a PDF
// to the model and the survey's files, and anything else to the survey's files.
func (c *Chat) Attach(path string) {
	c.attach(filepath.Base(path), func(ctx context.Context) ([]uimessage.Part, error) {
		data, err := ReadFile(path)
		if err != nil {
			return nil, err
		}
		if text, _ := textfile.Decode(data); text != "" && text == c.w.State().Tip.Text {
			return nil, nil // the program, which the agent reads as the document
		}
		name, mediaType := filepath.Base(path), http.DetectContentType(data)
		var parts []uimessage.Part
		if api.ModelReads(mediaType) {
			url := "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data)
			parts = append(parts, uimessage.Part{Type: uimessage.FilePart, MediaType: mediaType, Filename: name, URL: url})
			if strings.HasPrefix(mediaType, "image/") {
				return parts, nil
			}
		}
		f, err := api.EnsureFile(ctx, c.w.backend, name, data)
		return append(parts, filePart(f)), err
	})
}

// AttachFile adds a file that the survey has already.
func (c *Chat) AttachFile(f api.File) {
	c.attach(f.Name, func(ctx context.Context) ([]uimessage.Part, error) {
		f, err := api.AwaitFile(ctx, c.w.backend, f)
		return []uimessage.Part{filePart(f)}, err
	})
}

// Detach takes an attachment off the next message.
func (c *Chat) Detach(id int) {
	c.update(func(s *ChatState) {
		s.Attachments = slices.DeleteFunc(slices.Clone(s.Attachments), func(a Attachment) bool { return a.ID == id })
	})
	c.typed.raise()
}

func (c *Chat) attach(name string, prepare func(context.Context) ([]uimessage.Part, error)) {
	a := Attachment{Name: name}
	c.update(func(s *ChatState) {
		c.attached++
		a.ID = c.attached
		s.Attachments = append(slices.Clip(s.Attachments), a)
	})
	c.w.Go(func(ctx context.Context) {
		a.parts, a.Err = prepare(ctx)
		a.Ready = c.w.observe(a.Err) == nil
		c.update(func(s *ChatState) {
			if i := slices.IndexFunc(s.Attachments, func(b Attachment) bool { return b.ID == a.ID }); i >= 0 {
				s.Attachments = slices.Clone(s.Attachments)
				s.Attachments[i] = a
			}
		})
		c.typed.raise()
	})
}

func attachedParts(attachments []Attachment) (parts []uimessage.Part, err error) {
	inline := 0
	for _, a := range attachments {
		if a.Err != nil {
			return nil, fmt.Errorf("%s cannot be attached: %w", a.Name, a.Err)
		}
		if !a.Ready {
			err = ErrPreparing
		}
		for _, p := range a.parts {
			if !slices.ContainsFunc(parts, func(had uimessage.Part) bool { return sameFile(had, p) }) {
				parts, inline = append(parts, p), inline+len(p.URL)
			}
		}
	}
	if base64.StdEncoding.DecodedLen(inline) > api.MaxFileSize {
		return nil, fmt.Errorf("the images and PDFs are together over the limit of %d MB", api.MaxFileSize>>20)
	}
	return parts, err
}

// IsFile reports whether a path names a regular file on this machine.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func filePart(f api.File) uimessage.Part {
	return uimessage.Part{Type: api.SurveyFilePart, Data: uimessage.JSON(api.FileRef{FileID: f.ID, Name: f.Name, ContentType: f.ContentType})}
}

// attachedName returns the name of the file that a part attaches, or "" if it attaches none.
func attachedName(p uimessage.Part) string {
	var ref api.FileRef
	if p.Type == uimessage.FilePart {
		return p.Filename
	} else if p.Type == api.SurveyFilePart && json.Unmarshal(p.Data, &ref) == nil {
		return ref.Name
	}
	return ""
}

func sameFile(a, b uimessage.Part) bool { return a.URL == b.URL && string(a.Data) == string(b.Data) }

// resolveMentions attaches the ready survey files that the user's message names as @name.
func (t *turn) resolveMentions(ctx context.Context) error {
	last := len(t.history) - 1
	if last < 0 || t.answer.ID != "" || !strings.Contains(t.history[last].Text(), "@") {
		return nil
	}
	files, err := t.w.backend.Files(ctx)
	if t.w.observe(err) != nil {
		return err
	}
	m := t.history[last].Clone()
	for _, f := range files {
		part := filePart(f)
		attached := slices.ContainsFunc(m.Parts, func(p uimessage.Part) bool { return sameFile(p, part) })
		if f.Status == api.FileReady && !attached && mentions(m.Text(), f.Name) {
			m.Parts = slices.Insert(m.Parts, 0, part)
		}
	}
	t.history = append(slices.Clone(t.history[:last]), m)
	t.update(func(s *ChatState) { s.History = t.history })
	return nil
}

// mentions reports whether text has @name, and not just as the start of a longer name.
func mentions(text, name string) bool {
	for _, after := range strings.Split(text, "@"+name)[1:] {
		if after = strings.TrimLeft(after, `.,;:!?)"'`); after == "" || unicode.IsSpace(rune(after[0])) {
			return true
		}
	}
	return false
}
