package agent

import (
	"context"
	"fmt"
	"path"
	"strings"
	"sync"
	"unicode/utf8"

	"canvass/session/api"
	"canvass/survey/questionnaire"
	"canvass/survey/textfile"
)

// maxCachedDocuments is enough for the files of one conversation.
const maxCachedDocuments = 8

// A documentReader gives files as text. It remembers documents, as a PDF is
// slow to read and is asked for a page at a time.
type documentReader struct {
	options questionnaire.Options

	mu    sync.Mutex
	texts map[string]string // by digest
}

func isDocument(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".docx" || ext == ".pdf" || ext == ".doc"
}

func (r *documentReader) text(ctx context.Context, name string, data []byte) (string, error) {
	if !isDocument(name) && !strings.HasPrefix(string(data[:min(len(data), 5)]), "%PDF-") {
		text, _ := textfile.Decode(data)
		if strings.ContainsRune(text, 0) {
			return "", fmt.Errorf("%s is not text, a DOCX or a PDF. To be shown an image, ask the user to attach it from disk", name)
		}
		return text, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	digest := api.Digest(data)
	if text, ok := r.texts[digest]; ok {
		return text, nil
	}
	text, err := questionnaire.Text(ctx, name, data, r.options)
	if err != nil {
		return "", err
	}
	if r.texts == nil || len(r.texts) == maxCachedDocuments {
		r.texts = map[string]string{}
	}
	r.texts[digest] = text
	return text, nil
}

// paginate cuts text into pages of at most size bytes, at a line's end where it can.
func paginate(text string, size int) []string {
	var pages []string
	for len(text) > size {
		end := strings.LastIndexByte(text[:size], '\n') + 1
		if end < size/2 {
			for end = size; end > size-utf8.UTFMax && !utf8.RuneStart(text[end]); {
				end--
			}
		}
		pages, text = append(pages, text[:end]), text[end:]
	}
	return append(pages, text)
}
