package textfile

import (
	"bytes"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]Encoding{
		"é\r\n":                          UTF8,
		"\xef\xbb\xbfé\r\n":              UTF8BOM,
		"\xff\xfe\xe9\x00\r\x00\n\x00":   UTF16LE,
		"\xfe\xff\x00\xe9\x00\r\x00\x0a": UTF16BE,
		"\xe9\r\n":                       Windows1252,
	} {
		if text, e := Decode([]byte(data)); text != "é\r\n" || e != want {
			t.Errorf("Decode(%q) = %q, %q; want é and %q", data, text, e, want)
		}
	}
}

func TestEncodeNamesWhatItCannotStore(t *testing.T) {
	_, err := Windows1252.Encode("café\n茶")
	if err == nil || !strings.Contains(err.Error(), `line 2 has '茶'`) {
		t.Fatalf("got %v", err)
	}
}

func TestPrintable(t *testing.T) {
	if got, want := Printable("a\x1b[2J\u009b\u202e\xff\tb\n"), "a␛[2J���\tb\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzRoundTrip(f *testing.F) {
	for _, seed := range []string{"", "\xff\xfe", "\xff\xfea", "\x81\xe9", "\xef\xbb\xbf\xff", "\xff\xfe\x00\xd8"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, e := Decode(data)
		if again, err := e.Encode(text); err != nil || !bytes.Equal(again, data) {
			t.Fatalf("%q came back as %q, %v", data, again, err)
		}
	})
}
