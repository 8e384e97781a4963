// Package secret hides the keys and completion codes that a program's exit
// URLs carry, so that text can be shown to a model.
//
// It looks only at the few characters around a value, so it also works on a
// fragment: a search hit, a quote in a finding or a JSON string.
package secret

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// Mask stands in for a hidden value.
const Mask = "__MASKED__"

// ErrMasked refuses text that would put the mask in place of a real value.
var ErrMasked = errors.New(Mask + " stands for a secret that is hidden from you, so it can be neither matched nor written. " +
	"Edit only the text on either side of it, or ask the user to make this change")

// Check fails if any of the texts, which came from a model, holds the mask.
func Check(texts ...string) error {
	for _, text := range texts {
		if strings.Contains(strings.ToUpper(text), Mask) {
			return ErrMasked
		}
	}
	return nil
}

// A rule finds candidates: its first group is a name and its second the value.
type rule struct {
	hints   []string // every match holds one, and most lines hold none
	pattern *regexp.Regexp
	hides   func(name, value string) bool
}

var rules = sync.OnceValue(func() []rule {
	const value = `([\w%.~+/:@!*-][\w%.~+/:@!*=-]*)`
	return []rule{
		{[]string{"?", "&", `\u0026`}, regexp.MustCompile(`(?:\?|&|\\u0026)(?:amp;|#38;)*([\w.\[\]-]+)=` + value), secretParameter},
		{[]string{"secret", "password", "key", "token", "salt"}, regexp.MustCompile(`(\w+) *= *\\?["']([\w+/=.-]{8,})\\?["']`), secretConstant},
		{[]string{"@"}, regexp.MustCompile(`://([^\s/:@"'<>\\]+):([^\s/@"'<>\\]+)@`), func(_, _ string) bool { return true }},
	}
})

var urlPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`://[^\s/"'<>]+/[^\s?"'<>\\]+`) })

// Hide returns text with each secret replaced by Mask. Pipes such as ${id},
// status codes and plain words stay, as a model needs them to check a redirect.
func Hide(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	for line := range strings.Lines(text) {
		lower := strings.ToLower(line)
		for _, r := range rules() {
			if containsAny(lower, r.hints...) {
				line = r.apply(line)
			}
		}
		if strings.Contains(line, "://") {
			line = urlPath().ReplaceAllStringFunc(line, hideSegments)
		}
		out.WriteString(line)
	}
	return out.String()
}

func (r rule) apply(text string) string {
	var out strings.Builder
	done := 0
	for _, m := range r.pattern.FindAllStringSubmatchIndex(text, -1) {
		if r.hides(strings.ToLower(text[m[2]:m[3]]), text[m[4]:m[5]]) {
			out.WriteString(text[done:m[4]] + Mask)
			done = m[5]
		}
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

func containsAny(name string, words ...string) bool {
	for _, word := range words {
		if strings.Contains(name, word) {
			return true
		}
	}
	return false
}

func hasDigit(value string) bool { return strings.ContainsAny(value, "0123456789") }

func secretParameter(name, value string) bool {
	named := name == "cc" || containsAny(name, "secret", "token", "key", "hash", "sig", "pass", "pwd", "auth", "code", "salt", "hmac")
	scrambled := count(value[1:], unicode.IsUpper) >= 2 && count(value, unicode.IsLower) >= 1
	return named && len(value) >= 3 || len(value) >= 5 && (hasDigit(value) || scrambled) || len(value) >= 16
}

// secretConstant finds the keys with which a program's code signs an exit URL.
func secretConstant(name, value string) bool {
	return containsAny(name, "secret", "password") || hasDigit(value) && len(value) >= 12 && containsAny(name, "key", "token", "salt")
}

// hideSegments hides the parts of a URL's path that are tokens, not names.
func hideSegments(url string) string {
	segments := strings.Split(url, "/")
	const afterHost = 3
	for i := afterHost; i < len(segments); i++ {
		s := segments[i]
		if len(s) >= 16 && count(s, unicode.IsDigit)*8 >= len(s) && !strings.ContainsAny(s, ".${}") {
			segments[i] = Mask
		}
	}
	return strings.Join(segments, "/")
}

func count(text string, is func(rune) bool) (n int) {
	for _, r := range text {
		if is(r) {
			n++
		}
	}
	return n
}
