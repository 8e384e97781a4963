package phrase

import (
	"embed"
	"strings"
	"sync"
)

// A term is what a phrase means to the grammar. The files under words/ list
// the phrases of each term; words/README.md says what each term is for.
type term string

// meaning is one reading of the tokens that begin at some place.
type meaning struct {
	term   term
	length int  // in tokens
	weak   bool // also an everyday word, so no sign of an instruction by itself
	quiet  bool // it describes a heading or some wording, and hides no shorter phrase of an instruction
}

// entry is a node of the trie of phrases.
type entry struct {
	next     map[string]*entry
	meanings []meaning
}

//go:embed words/*.txt
var wordFiles embed.FS

// lexicon holds every language at once, because questionnaires mix English
// trade words into the others.
var lexicon = sync.OnceValue(func() *entry {
	root := &entry{}
	umlauts := strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue")
	files, _ := wordFiles.ReadDir("words") // embedded, so it cannot fail
	for _, file := range files {
		data, _ := wordFiles.ReadFile("words/" + file.Name())
		for line := range strings.Lines(string(data)) {
			name, phrases, ok := strings.Cut(strings.TrimSpace(line), ": ")
			if !ok || strings.HasPrefix(name, "#") {
				continue
			}
			name, quiet := strings.CutPrefix(name, "@")
			for phrase := range strings.SplitSeq(phrases, " | ") {
				phrase, weak := strings.CutPrefix(phrase, "~")
				m := meaning{term: term(name), weak: weak, quiet: quiet}
				root.add(strings.Fields(fold(phrase)), m)
				if strings.ContainsAny(phrase, "äöü") {
					root.add(strings.Fields(fold(umlauts.Replace(phrase))), m)
				}
			}
		}
	}
	return root
})

// add files a phrase whose words may have alternatives ("tick/check") and may
// be optional ("the?").
func (e *entry) add(pattern []string, m meaning) {
	if len(pattern) == 0 {
		e.meanings = append(e.meanings, m)
		return
	}
	word := pattern[0]
	if len(word) > 1 && strings.HasSuffix(word, "?") {
		word = word[:len(word)-1]
		e.add(pattern[1:], m)
	}
	m.length++
	if word == "/" {
		e.child(word).add(pattern[1:], m)
		return
	}
	for choice := range strings.SplitSeq(word, "/") {
		e.child(choice).add(pattern[1:], m)
	}
}

func (e *entry) child(word string) *entry {
	if e.next == nil {
		e.next = map[string]*entry{}
	}
	child := e.next[word]
	if child == nil {
		child = &entry{}
		e.next[word] = child
	}
	return child
}

// scan tokenizes text and notes at each token the phrases that begin there.
func scan(text string) words {
	w := tokenize(text)
	root := lexicon()
	for i := range w {
		e := root
		for _, t := range w[i:] {
			if e = e.next[t.text]; e == nil || t.kind == quoteToken {
				break
			}
			if w[i].meanings == nil {
				w[i].meanings = e.meanings[:len(e.meanings):len(e.meanings)]
			} else {
				w[i].meanings = append(w[i].meanings, e.meanings...)
			}
		}
	}
	return w
}
