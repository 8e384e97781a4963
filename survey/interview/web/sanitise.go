package web

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// sanitise keeps the words of a piece of HTML and its plain formatting. No
// attribute is kept, so nothing in it can run, load or restyle anything.
func sanitise(source string) safe {
	if !strings.ContainsAny(source, "<>&") {
		return safe(source)
	}
	var w writer
	nodes, err := html.ParseFragment(strings.NewReader(source), &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	if err != nil { // nested too deeply to parse
		w.f("%s", source)
	}
	for _, n := range nodes {
		w.sanitised(n)
	}
	return safe(w.String())
}

func (w *writer) sanitised(n *html.Node) {
	if n.Type == html.TextNode {
		w.f("%s", n.Data)
		return
	}
	var before, after safe
	switch n.DataAtom {
	case atom.Script, atom.Style, atom.Template, atom.Noscript, atom.Iframe, atom.Object, atom.Svg, atom.Select, atom.Textarea:
		return
	case atom.Br:
		before = "<br>"
	case atom.Img, atom.Video, atom.Audio:
		before = `<span class="media" data-kind="` + safe(n.DataAtom.String()) + `"></span>`
	case atom.B, atom.Strong, atom.I, atom.Em, atom.U, atom.S, atom.Sub, atom.Sup, atom.Small:
		before, after = "<"+safe(n.DataAtom.String())+">", "</"+safe(n.DataAtom.String())+">"
	case atom.P, atom.Div, atom.Li, atom.Tr, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		// Wording stands inside headings, labels and paragraphs, which a real block would end.
		before, after = ` <span class="block `+safe(n.DataAtom.String())+`">`, "</span> "
	case atom.Td, atom.Th:
		after = " "
	default:
	}
	w.f("%s", before)
	for child := range n.ChildNodes() {
		w.sanitised(child)
	}
	w.f("%s", after)
}
