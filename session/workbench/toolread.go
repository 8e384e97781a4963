package workbench

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/survey"
	"canvass/survey/program"
	"canvass/survey/secret"
)

// What one call gives at most, in bytes, so that the size of a request to the
// model follows the job and not the program.
const (
	askedBytes  = 9 << 10 // for a range or label that was asked for
	browseBytes = 3 << 10 // for a search, an outline or a read with no end
	hitBytes    = 160
)

// masked returns a line as a model may see it. Masking comes before any cut or
// match, since half of a secret cannot be recognised and a match would reveal it.
func masked(text diffview.Text, i int) string { return secret.Hide(text.Content(i)) }

// clip returns about n bytes of s from start, in whole characters.
func clip(s string, start, n int) string {
	start = min(max(start, 0), len(s))
	return strings.ToValidUTF8(s[start:min(start+n, len(s))], "")
}

func (w *Workbench) readDocument(_ context.Context, _ Caller, in api.ReadDocumentInput) (any, error) {
	text := w.doc.Snapshot().New
	first, last, column, room := max(in.StartLine, 1), in.EndLine, max(in.StartColumn-1, 0), askedBytes
	switch {
	case in.Label != "":
		origin, err := findLabel(text, in.Label)
		if err != nil {
			return nil, err
		}
		first, last = origin.Line, max(origin.Line, origin.EndLine)
		if line := text.LineStart(first - 1); origin.Element != nil && len(text.Line(first-1)) > room {
			column = len(secret.Hide(text.Slice(line, origin.Element.Range.Start)))
		}
	case text.Lines() == 0:
		return "The document is empty.", nil
	case first > text.Lines():
		return nil, fmt.Errorf("the document ends at line %d", text.Lines())
	case last == 0:
		if last = text.Lines(); text.Len()-text.LineStart(first-1) > room {
			room = browseBytes
		}
	case last < first:
		return nil, errors.New("end_line is before start_line")
	}
	return excerpt(text, first, min(last, text.Lines()), column, room), nil
}

// excerpt numbers the 1-based lines from first to last, starting at a 0-based
// column of the first, and says where to go on if they take more than room.
func excerpt(text diffview.Text, first, last, column, room int) string {
	var body strings.Builder
	n, more := first, ""
	for ; n <= last && more == ""; n, column = n+1, 0 {
		line := masked(text, n-1)
		if len(line)-column > room-body.Len() && n > first {
			more = fmt.Sprintf("[Go on with start_line %d]", n)
			break
		}
		fmt.Fprintf(&body, "%d\t%s\n", n, clip(line, column, room))
		if len(line)-column > room {
			more = fmt.Sprintf("[The line goes on: start_line %d, start_column %d]", n, column+room+1)
		}
	}
	return fmt.Sprintf("Lines %d-%d of %d\n%s%s", first, n-1, text.Lines(), body.String(), more)
}

// findLabel finds an element by its label, as expanded or as written in a loop.
func findLabel(text diffview.Text, label string) (survey.Origin, error) {
	s, err := program.Read(text.String())
	if err != nil {
		return survey.Origin{}, err
	}
	var near *survey.Header
	for n := range s.All() {
		h := n.Head()
		if h.Label == label {
			return h.Origin, nil
		}
		if written := h.Origin.Element.Get("label"); near == nil && (strings.EqualFold(h.Label, label) || written == label || strings.HasPrefix(written, label+"_[")) {
			near = h
		}
	}
	if near == nil {
		return survey.Origin{}, fmt.Errorf("no question or other step has the label %q; look for it with %s", label, api.SearchDocumentTool)
	}
	return near.Origin, nil
}

func (w *Workbench) searchDocument(ctx context.Context, _ Caller, in api.SearchDocumentInput) (any, error) {
	if in.Query == "" || strings.Contains(in.Query, "\n") {
		return nil, errors.New("the query must be some text within one line")
	}
	expression := in.Query
	if !in.Regex {
		expression = regexp.QuoteMeta(in.Query)
	}
	pattern, err := regexp.Compile("(?i)" + expression)
	if err != nil {
		return nil, err
	}
	text, lower := w.doc.Snapshot().New, strings.ToLower(in.Query)
	var list listing
	for i := max(in.StartLine-1, 0); i < text.Lines() && ctx.Err() == nil; i++ {
		if raw := text.Content(i); in.Regex && !pattern.MatchString(raw) || !in.Regex && !strings.Contains(strings.ToLower(raw), lower) {
			continue
		}
		line := masked(text, i)
		for _, at := range pattern.FindAllStringIndex(line, browseBytes) {
			if len(line) <= 2*hitBytes {
				list.add(i+1, "%d\t%s", i+1, line)
				break
			}
			start := max(at[0]-hitBytes/2, 0)
			list.add(i+1, "%d\t[from column %d] %s", i+1, start+1, clip(line, start, hitBytes))
		}
	}
	return list.text("match", "matches"), ctx.Err()
}

// A listing keeps rows until its room is used, and then only counts them.
type listing struct {
	body         strings.Builder
	shown, total int
	next         int // the line of the first row left out
}

func (l *listing) add(line int, format string, args ...any) {
	if l.total++; l.body.Len() < browseBytes {
		l.shown++
		fmt.Fprintf(&l.body, "\n"+format, args...)
	} else if l.next == 0 {
		l.next = line
	}
}

func (l *listing) text(one, many string) string {
	switch {
	case l.total == 1:
		return "1 " + one + l.body.String()
	case l.shown == l.total:
		return fmt.Sprintf("%d %s%s", l.total, many, l.body.String())
	}
	return fmt.Sprintf("%d of %d %s%s\n[Go on with start_line %d]", l.shown, l.total, many, l.body.String(), l.next)
}

func (w *Workbench) outlineDocument(_ context.Context, _ Caller, in api.OutlineDocumentInput) (any, error) {
	text := w.doc.Snapshot().New
	s, err := program.Read(text.String())
	if err != nil {
		return nil, err
	}
	var list listing
	listed := map[survey.Origin]bool{} // a loop's passes share what was written once
	for n := range s.All() {
		if h := n.Head(); h.Origin.Element != nil && h.Origin.Line >= in.StartLine && !listed[h.Origin] {
			if row := outlineRow(n); row != "" {
				listed[h.Origin] = true
				list.add(h.Origin.Line, "%d-%d\t%s", h.Origin.Line, h.Origin.EndLine, row)
			}
		}
	}
	about := fmt.Sprintf("Format %s, %d lines", s.Format, text.Lines())
	if s.State != "" {
		about += ", state " + string(s.State)
	}
	return about + ", " + list.text("element", "elements"), nil
}

// outlineRow describes a node in a few words, or gives "" for one not worth listing.
func outlineRow(n survey.Node) string {
	h := n.Head()
	words := []string{h.Origin.Element.Name, h.Label}
	if written := h.Origin.Element.Get("label"); written != "" {
		words[1] = written
	}
	switch n := n.(type) {
	case *survey.PageBreak, *survey.Resource, *survey.Opaque:
		return ""
	case *survey.Block:
		if n.Pass != nil {
			return ""
		}
	case *survey.Question:
		words = append(words, fmt.Sprintf("%.50q", secret.Hide(n.Text.Plain)))
	case *survey.Jump:
		words = append(words, "to "+n.Target)
	}
	if h.Cond != nil && h.Cond.Code != nil {
		words = append(words, fmt.Sprintf("if %.60s", secret.Hide(h.Cond.Code.Text)))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}
