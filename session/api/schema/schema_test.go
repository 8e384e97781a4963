package schema

import (
	"encoding/json"
	"strings"
	"testing"
)

type order struct {
	Size  string `json:"size" enum:"s,l" doc:"How big"`
	Lines []struct {
		Count int `json:"count,omitempty"`
	} `json:"lines"`
}

func TestStrictFormRequiresEveryField(t *testing.T) {
	s := For[order]()
	plain, _ := json.Marshal(s)
	if want := `{"count":{"type":["integer","null"]}},"required":["count"]`; !strings.Contains(string(s.Strict()), want) {
		t.Errorf("strict form %s lacks %s", s.Strict(), want)
	}
	for _, want := range []string{`{"count":{"type":"integer"}},"required":[]`, `"properties":{"size":{"description":"How big","enum":["s","l"]`} {
		if !strings.Contains(string(plain), want) {
			t.Errorf("plain form %s lacks %s", plain, want)
		}
	}
}

func TestCheckNamesTheCulprit(t *testing.T) {
	for input, want := range map[string]string{
		`{"size":"s","lines":[{},{"count":null},{"count":2}]}`: "",
		`{"size":"s","lines":[{"count":1.5}]}`:                 "lines[0].count must be of type integer",
		`{"size":"m","lines":[]}`:                              "size must be one of s, l",
		`{"size":"s"}`:                                         "lines is missing",
		`{"sise":"s"}`:                                         "sise is not a field; the fields are: size, lines",
		`[]`:                                                   "the value must be of type object",
		`{"size":`:                                             "not valid JSON: unexpected end of JSON input",
	} {
		got := ""
		if err := For[order]().Check([]byte(input)); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", input, got, want)
		}
	}
}
