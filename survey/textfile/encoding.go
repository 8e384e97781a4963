// Package textfile turns a file's bytes into text and back without changing
// any of them, and makes foreign text safe to print.
package textfile

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is how a file stores its text.
type Encoding string

// The encodings. The zero value is UTF-8.
const (
	UTF8        Encoding = ""
	UTF8BOM     Encoding = "UTF-8 with BOM"
	UTF16LE     Encoding = "UTF-16LE"
	UTF16BE     Encoding = "UTF-16BE"
	Windows1252 Encoding = "Windows-1252"
)

// Decode returns a file's text, without a byte order mark and with its line
// endings as they are. Encode gives the same bytes back: data that would not
// survive the trip is returned as it is.
func Decode(data []byte) (string, Encoding) {
	var e Encoding
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		e = UTF8BOM
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		e = UTF16LE
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		e = UTF16BE
	case utf8.Valid(data) && (!declaresLatin(data) || utf8.RuneCount(data) < len(data)):
		return string(data), UTF8
	default:
		e = Windows1252
	}
	if text, err := e.codec().NewDecoder().Bytes(data); err == nil {
		if again, err := e.Encode(string(text)); err == nil && bytes.Equal(again, data) {
			return string(text), e
		}
	}
	return string(data), UTF8
}

// declaresLatin reports whether data is XML that names a Western one-byte
// encoding. While it is all ASCII, nothing else tells how to write an accent.
func declaresLatin(data []byte) bool {
	const maxDeclaration = 128
	declaration, _, _ := strings.Cut(strings.ToLower(string(data[:min(len(data), maxDeclaration)])), "?>")
	_, value, _ := strings.Cut(strings.ReplaceAll(declaration, "'", `"`), "encoding")
	name, _, _ := strings.Cut(strings.TrimLeft(value, ` ="`), `"`)
	return strings.HasPrefix(declaration, "<?xml") && (name == "windows-1252" || name == "cp1252" || name == "iso-8859-1" || name == "latin1")
}

// Encode returns the bytes of a file that holds text. It fails on a character
// that the encoding cannot store.
func (e Encoding) Encode(text string) ([]byte, error) {
	if e == UTF8 {
		return []byte(text), nil
	}
	data, n, err := transform.Bytes(e.codec().NewEncoder(), []byte(text))
	if err != nil {
		r, _ := utf8.DecodeRuneInString(text[n:])
		return nil, fmt.Errorf("line %d has %q, which this file's encoding (%s) cannot store: write it as &#%d;",
			1+strings.Count(text[:n], "\n"), r, e, r)
	}
	return data, nil
}

func (e Encoding) codec() encoding.Encoding {
	switch e {
	case UTF8BOM:
		return unicode.UTF8BOM
	case UTF16LE:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case UTF16BE:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case Windows1252:
		return charmap.Windows1252
	default:
		return unicode.UTF8
	}
}
