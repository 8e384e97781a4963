package ordered

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestErrorsNameThePlace(t *testing.T) {
	for input, want := range map[string]string{
		"":                              "cut short at line 1",
		"{\n\"a\": [1,\n":               "cut short at line 3",
		"{\n\"a\": 01}":                 "broken at line 2",
		"[1,]":                          "expected a value",
		"\"\\x\"":                       "expected an escape",
		"{} {}":                         "expected the end",
		"\xff\xfe{\x00":                 "not UTF-8",
		strings.Repeat("[", MaxDepth+1): "limit of 200",
	} {
		if _, err := Parse([]byte(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", input, err, want)
		}
	}
	if _, err := Parse([]byte(strings.Repeat("[", MaxDepth) + strings.Repeat("]", MaxDepth))); err != nil {
		t.Errorf("at the limit: %v", err)
	}
}

func TestWithKeepsPlaces(t *testing.T) {
	v := Value(`{"a":1,"b":{"c":"}\""},"d":[]}`)
	if got := v.With("b", "2").With("a", "").With("e", v.Get("b", "c")); got != `{"b":2,"d":[],"e":"}\""}` {
		t.Errorf("got %s", got)
	}
}

// FuzzParse holds the parser to encoding/json's idea of JSON, and the forms to each other.
func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"b":[1e21,-0,"\ud83d\u00e9\n"],"1":{},"b":null, "A":{"x":[[]]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := Parse(data)
		if valid := json.Valid(data) && utf8.Valid(data); (err == nil) != valid && len(data) < MaxDepth {
			t.Fatalf("got %v; valid: %v", err, valid)
		}
		if err != nil {
			return
		}
		if again, err := Parse(v.Pretty()); again != v {
			t.Fatalf("%s came back as %s, %v", v, again, err)
		}
		if c := v.Canonical(); len(c) != len(v) || c.Canonical() != c {
			t.Fatalf("%s has the canonical form %s", v, c)
		}
		var want string
		if v.Type() == "string" && (json.Unmarshal(data, &want) != nil || v.Text() != want) {
			t.Fatalf("%s has the text %q, want %q", v, v.Text(), want)
		}
	})
}
