package web

import (
	"cmp"
	_ "embed"
	"fmt"
	"html"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/interview"
	"canvass/survey/markup"
)

//go:embed page.css
var styles string

const backButton = "goback"

// safe is HTML that may be written as it is.
type safe string

// writer builds a page.
type writer struct{ strings.Builder }

// f formats markup. A string is escaped, unless it is safe.
func (w *writer) f(format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = html.EscapeString(text)
		}
	}
	fmt.Fprintf(w, format, args...)
}

func when(test bool, text safe) safe {
	if test {
		return text
	}
	return ""
}

func render(i *interview.Interview, action, id string) string {
	page, w := i.Markup(), &writer{}
	w.f(`<!doctype html><html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">`+
		`<link rel="icon" href="data:,"><title>%s</title><style>%s</style></head><body>`, cmp.Or(i.Title(), "Survey"), safe(styles))
	w.f(`<header>Local preview · nothing is recorded</header><form id="primary" method="post" action="%s" novalidate>`, action)
	w.f(`<input type="hidden" name="state" value="%s.%d">`, id, i.PageNumber())
	for n, item := range page.Items {
		if item.Type == survey.Unstated {
			w.f(`<div id="comment_%s" class="comment html label_%[1]s"><div class="comment-text">%s</div></div>`, item.Label, sanitise(item.Text))
		} else {
			(&questionWriter{w, item, fieldsOf(n, item), i.Entered(item.Label)}).write(i.IsLong(item.Label))
		}
	}
	if page.End != survey.NotEnded {
		// The platform does not say which end this is. A preview can.
		w.f(`<div class="exit-message" data-end="%s"><p class="exit-message-text">%s</p></div>`, string(page.End), sanitise(page.Reason))
		w.f(`<footer>End: %s · <a href="%s">Start again</a></footer>`, string(page.End), action)
	} else {
		// Continue comes first, so that Enter presses it.
		w.f(`<div class="survey-buttons"><input type="submit" id="btn_continue" class="button continue" value="Continue">%s</div>`,
			when(i.PageNumber() > 1, `<input type="submit" id="btn_goback" class="button back" name="`+backButton+`" value="Back">`))
	}
	w.f(`</form></body></html>`)
	return w.String()
}

type questionWriter struct {
	*writer
	item    survey.Item
	fields  []field
	entered survey.Answer
}

func typeClass(t survey.Type, long bool) string {
	switch t {
	case survey.Single:
		return "radio"
	case survey.Multi:
		return "checkbox"
	case survey.Dropdown, survey.Ranking:
		return "select"
	case survey.Decimal:
		return "float"
	case survey.Number:
		return "number"
	default:
	}
	if long {
		return "textarea"
	}
	return "text"
}

func (w *questionWriter) write(long bool) {
	item := w.item
	w.f(`<div id="question_%s" class="question %s label_%[1]s%[3]s" role="group">`,
		item.Label, typeClass(item.Type, long), when(len(item.Errors) > 0, " hasError"))
	w.f(`<h1 class="question-text">%s</h1>`, sanitise(item.Text))
	if item.Hint != "" {
		w.f(`<h2 class="instruction-text">%s</h2>`, sanitise(item.Hint))
	}
	for _, message := range item.Errors {
		w.f(`<p class="question-error" role="alert">%s</p>`, message)
	}
	if len(item.Rows) > 0 && len(item.Cols) > 0 {
		w.grid(long)
	} else {
		w.list(long)
	}
	w.boxes(func(mark survey.Mark) bool { return mark.Choice != "" })
	for i, option := range item.NoAnswers {
		w.element(w.fields[len(w.fields)-len(item.NoAnswers)+i], option, false)
	}
	w.f(`</div>`)
}

func (w *questionWriter) list(long bool) {
	w.f(`<div class="answers answers-list">`)
	for i, option := range orOne(slices.Concat(w.item.Rows, w.item.Cols)) {
		w.element(w.fields[i], option, long)
	}
	w.f(`</div>`)
}

func (w *questionWriter) element(f field, option survey.Option, long bool) {
	w.f(`<div class="element">`)
	ticked := f.value != ""
	if ticked {
		w.control(f, "", long)
	}
	if option.Label != "" {
		w.f(`<label for="%s">%s</label>`, f.id, sanitise(option.Text))
		w.boxes(func(mark survey.Mark) bool { return mark == f.mark })
	}
	if !ticked {
		w.control(f, "", long)
	}
	w.f(`</div>`)
}

func (w *questionWriter) grid(long bool) {
	w.f(`<div class="answers answers-table"><table class="grid"><tr class="row row-col-legends"><td></td>`)
	for _, col := range w.item.Cols {
		w.f(`<th scope="col" class="col-legend">%s`, sanitise(col.Text))
		w.boxes(func(mark survey.Mark) bool { return mark.Col == col.Label })
		w.f(`</th>`)
	}
	for r, row := range w.item.Rows {
		w.f(`</tr><tr class="row row-elements"><th scope="row" class="row-legend">%s`, sanitise(row.Text))
		w.boxes(func(mark survey.Mark) bool { return mark.Row == row.Label })
		w.f(`</th>`)
		for c, col := range w.item.Cols {
			w.f(`<td class="element">`)
			w.control(w.fields[r*len(w.item.Cols)+c], markup.Plain(row.Text)+": "+markup.Plain(col.Text), long)
			w.f(`</td>`)
		}
	}
	w.f(`</tr></table></div>`)
}

// boxes writes the text boxes of the options that match.
func (w *questionWriter) boxes(match func(survey.Mark) bool) {
	for _, f := range w.fields {
		if f.kind == boxField && match(f.mark) {
			w.control(f, "Please specify", false)
		}
	}
}

func (w *questionWriter) control(f field, description string, long bool) {
	held := f.held(w.entered, w.fields[0].kind == entryField)
	var attributes writer
	if attributes.f(`id="%s" name="%s"`, f.id, f.name); description != "" {
		attributes.f(` aria-label="%s"`, description)
	}
	common := safe(attributes.String())
	switch {
	case f.kind == radioField:
		w.f(`<input type="radio" class="input radio" %s value="%s"%s>`, common, f.value, when(held != "", " checked"))
	case f.kind == checkboxField || f.kind == optOutField:
		w.f(`<input type="checkbox" class="input checkbox%s" %s value="1"%s>`, when(f.kind == optOutField, " no-answer"), common, when(held != "", " checked"))
	case f.kind == selectField:
		w.f(`<select class="input dropdown" %s><option value="-1">Select one…</option>`, common)
		for i, choice := range f.choices {
			w.f(`<option value="%d"%s>%s</option>`, i, when(held == choice.Label, " selected"), markup.Plain(choice.Text))
		}
		w.f(`</select>`)
	case long:
		w.f(`<textarea class="input" rows="4" %s>%s</textarea>`, common, held)
	default:
		w.f(`<input type="text" class="input text-input%s" %s value="%s" autocomplete="off">`, when(f.kind == boxField, " oe"), common, held)
	}
}
