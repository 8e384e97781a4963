// Package questionnaire reads a client's questionnaire into the survey model.
// A file becomes paragraphs and tables (package document), their layout gives
// the questions (package layout), and the instructions found beside those are
// given their meaning (package phrase).
package questionnaire

import (
	"context"
	"fmt"

	"canvass/survey"
	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/layout"
	"canvass/survey/questionnaire/phrase"
)

// MaxSize is the size in bytes of the largest file that is read.
const MaxSize = 50 << 20

// Options adjust how a file is read. The zero value works.
type Options struct {
	// CacheDir is a folder for the compiled PDF engine. Without one, each
	// process that reads a PDF spends some seconds compiling it.
	CacheDir string
	// Progress, if set, is told how many of a PDF's pages have been read. It is
	// first called with 0 of 0, while the engine starts.
	Progress func(done, pages int)
	// Restated are instructions to read in other words.
	Restated []phrase.Restatement
}

func (o Options) progress(done, pages int) {
	if o.Progress != nil {
		o.Progress(done, pages)
	}
}

// Read returns the questionnaire in a DOCX, PDF, Markdown, text or spreadsheet
// file. The file's name tells apart the formats that its bytes do not. An error
// says what to do about the file.
func Read(ctx context.Context, name string, data []byte, options Options) (*survey.Survey, error) {
	f, err := open(ctx, name, data, options)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", name, err)
	}
	s := layout.Read(f.blocks)
	phrase.Interpret(s, options.Restated...)
	return s, nil
}

// Text returns any file that Read takes as plain text, with its automatic
// numbers, and a line for each table row. The lines of an Origin from Read are
// lines of this text.
func Text(ctx context.Context, name string, data []byte, options Options) (string, error) {
	f, err := open(ctx, name, data, options)
	if err != nil {
		return "", fmt.Errorf("read %s: %w", name, err)
	}
	if f.source != "" {
		return f.source, nil
	}
	return document.Text(f.blocks), nil
}
