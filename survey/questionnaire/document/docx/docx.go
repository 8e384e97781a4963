// Package docx reads a Word document as Word shows it with every tracked
// change accepted. Automatic numbers are worked out. Struck and hidden text,
// comments, field codes, tables of contents, headers and footers are left out.
package docx

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"canvass/survey/questionnaire/document"
)

const maxUnpacked = 500 << 20

// ErrNotWord is the error for an archive that holds no Word document.
var ErrNotWord = errors.New("it holds no Word document")

// Read returns the body of a .docx file.
func Read(ctx context.Context, data []byte) ([]document.Block, error) {
	parts, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	main := parts.mainPart()
	if main == "" {
		return nil, ErrNotWord
	}
	r, err := newReader(parts, path.Dir(main))
	if err != nil {
		return nil, err
	}
	var body flow
	err = parts.each(main, 3, func(n *node) error {
		r.block(&body, n)
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	blocks := body.finish()
	document.CountLines(blocks)
	return blocks, nil
}

// reader holds what the body of a document refers to.
type reader struct {
	styles    *styles
	numbering *numbering
	notes     map[string]*node // by the name of their reference and their id
	fields    []bool           // the open fields; true while in a field's code
}

func newReader(parts archive, folder string) (*reader, error) {
	source, err := parts.bytes(path.Join(folder, "styles.xml"))
	if err != nil {
		return nil, err
	}
	r := &reader{styles: indexStyles(source), numbering: newNumbering(), notes: map[string]*node{}}
	err = parts.each(path.Join(folder, "numbering.xml"), 2, func(n *node) error {
		r.numbering.define(n)
		return nil
	})
	note := func(n *node) error {
		r.notes[n.name+"Reference"+n.attr("id")] = n
		return nil
	}
	return r, errors.Join(err,
		parts.each(path.Join(folder, "footnotes.xml"), 2, note),
		parts.each(path.Join(folder, "endnotes.xml"), 2, note))
}

// archive is the parts of a document by name, in lower case.
type archive map[string]*zip.File

func openArchive(data []byte) (archive, error) {
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	parts := archive{}
	var size uint64
	for _, f := range z.File {
		// The zip reader refuses a part that outgrows its stated size.
		if size += min(f.UncompressedSize64, maxUnpacked+1); size > maxUnpacked {
			return nil, errors.New("it unpacks to more than the limit of 500 MB")
		}
		parts[strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/"))] = f
	}
	return parts, nil
}

func damaged(err error) error {
	return fmt.Errorf("the file is damaged (%w); open it in Word and save it again, or ask for another copy", err)
}

// mainPart returns the name of the part with the body, or "". Word on the web
// calls it document2.xml.
func (a archive) mainPart() string {
	main := ""
	for name := range a {
		if ok, _ := path.Match("word/document*.xml", name); ok && (main == "" || name < main) {
			main = name
		}
	}
	return main
}

// with calls read with a part's content, unless there is no such part.
func (a archive) with(name string, read func(io.Reader) error) error {
	if a[name] == nil {
		return nil
	}
	content, err := a[name].Open()
	if err != nil {
		return damaged(err)
	}
	err = errors.Join(read(content), content.Close())
	if err == nil || errors.Is(err, document.ErrTooDeep) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return damaged(err)
}

func (a archive) each(name string, depth int, visit func(*node) error) error {
	return a.with(name, func(r io.Reader) error { return eachElement(r, depth, visit) })
}

func (a archive) bytes(name string) ([]byte, error) {
	var content bytes.Buffer
	err := a.with(name, func(r io.Reader) error {
		content.Grow(int(min(a[name].UncompressedSize64, 1<<20)) + bytes.MinRead)
		_, err := content.ReadFrom(r)
		return err
	})
	return content.Bytes(), err
}
