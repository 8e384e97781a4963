package questionnaire

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/document/docx"
	"canvass/survey/questionnaire/document/markdown"
	"canvass/survey/questionnaire/document/pdf"
	"canvass/survey/questionnaire/document/plain"
	"canvass/survey/sheet"
	"canvass/survey/textfile"
)

// file is an opened document.
type file struct {
	blocks []document.Block
	source string // set when the file is itself text
}

// How the containers of office files begin.
const (
	zipSignature      = "PK\x03\x04"
	compoundSignature = "\xD0\xCF\x11\xE0"
)

func open(ctx context.Context, name string, data []byte, options Options) (file, error) {
	var f file
	var err error
	extension := strings.ToLower(filepath.Ext(name))
	switch {
	case len(data) > MaxSize:
		err = errors.New("it is larger than the limit of 50 MB")
	case len(data) == 0:
		err = errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte(zipSignature)):
		f.blocks, err = openArchive(ctx, name, data)
	case bytes.HasPrefix(data, []byte(compoundSignature)):
		f.blocks, err = openCompound(name, data)
	case bytes.HasPrefix(data, []byte("%PDF-")) || extension == ".pdf" && bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")):
		f.blocks, err = pdf.Read(ctx, data, options.CacheDir, options.progress)
	case bytes.HasPrefix(data, []byte(`{\rtf`)):
		err = errors.New("it is in Rich Text Format; open it in Word or LibreOffice and save it as .docx")
	case extension == ".docx" || extension == ".pdf" || extension == ".xlsx":
		err = errors.New("it is not a " + extension + " file, in spite of its name; ask for another copy")
	case extension == ".csv" || extension == ".tsv":
		f.blocks, err = openSheets(name, data)
	default:
		return openText(extension, data)
	}
	return f, err
}

func openArchive(ctx context.Context, name string, data []byte) ([]document.Block, error) {
	blocks, err := docx.Read(ctx, data)
	switch {
	case !errors.Is(err, docx.ErrNotWord):
		return blocks, err
	case bytes.Contains(data, []byte("xl/workbook.xml")):
		return openSheets(name, data)
	}
	return nil, errors.New("it is neither a Word document nor an Excel workbook; save it as .docx, .xlsx or PDF")
}

// openCompound opens the container of Office 97, which newer versions still
// use for files with a password.
func openCompound(name string, data []byte) ([]document.Block, error) {
	holds := func(stream string) bool {
		return bytes.Contains(data, []byte(strings.Join(strings.Split(stream, ""), "\x00")))
	}
	switch {
	case holds("EncryptedPackage"):
		return nil, errors.New("it is encrypted; open it with its password and save a copy without one")
	case !holds("WordDocument") && holds("Workbook"):
		return openSheets(name, data)
	}
	return nil, errors.New("it is in the old .doc format; open it in Word or LibreOffice and save it as .docx")
}

func openSheets(name string, data []byte) ([]document.Block, error) {
	sheets, err := sheet.Read(name, data)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err) // without the file's name, which Read adds
	}
	return plain.Sheets(sheets), nil
}

func openText(extension string, data []byte) (file, error) {
	text, _ := textfile.Decode(data)
	if strings.ContainsRune(text, 0) {
		return file{}, errors.New("it is not a document; a questionnaire can be DOCX, PDF, Markdown, text, XLSX or CSV")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00A0", " ").Replace(text)
	if extension == ".md" || extension == ".markdown" {
		blocks, err := markdown.Read(text)
		return file{blocks, text}, err
	}
	return file{plain.Text(text), text}, nil
}
