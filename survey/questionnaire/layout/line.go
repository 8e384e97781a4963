package layout

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"canvass/survey"
	"canvass/survey/questionnaire/document"
	"canvass/survey/questionnaire/phrase"
)

// role is what a line is for.
type role int8

const (
	undecided   role = iota
	prose            // text for respondents or readers that is none of the below
	question         // the first line of a question
	moreWording      // a further line of its wording
	option           // an answer, a statement or a point of a scale
	instruction      // wholly for the programmer
	hint             // tells the respondent how to answer
	answerSpace      // a blank to write in
	listHeading      // says that the options below are rows, or columns
	listName         // names the options below, for questions to cite
	heading          // opens a section
)

// line is one line of a paragraph, or one thing in a table.
type line struct {
	document.Place
	role role

	marker  marker
	wording string   // what follows the marker, without instructions
	notes   []string // the instructions on the line
	code    string   // the code that ends the line, if it is an option
	bare    string   // the wording without that code
	implies survey.Type
	blank   bool // it has a space to write in

	list, indent, level int // as in its paragraph
	listed              bool
	title               bool
	bold, italic, tint  bool // all of it is
	gap                 bool // space stands above it
	broken              bool // it follows a line break in its paragraph
	table               int  // counts the tables; 0 outside one

	axis   survey.Axis // of a listHeading
	owner  string      // of an option: the label of its question, if that need not be the one above
	anchor anchor      // of an instruction

	wordsOnly bool // nothing but its words makes it an instruction

	topics   []survey.Topic // of its first notes, which are costly to work out
	topicsOf int
}

// text returns the line's wording with a marker that was typed but proved to be none.
func (l *line) text() string { return strings.TrimSpace(l.marker.typed + l.wording) }

func (l *line) asks() bool {
	return strings.ContainsFunc(l.wording, func(r rune) bool { return r == '?' || r == '？' || r == '¿' || r == '؟' })
}

// invites reports whether the line ends as if something were to follow.
func (l *line) invites() bool {
	return strings.HasSuffix(l.wording, "...") || strings.ContainsRune(":：…", lastRune(l.wording))
}

// about reports whether an instruction on the line is about one of the topics.
func (l *line) about(topics ...survey.Topic) bool {
	for ; l.topicsOf < len(l.notes); l.topicsOf++ {
		l.topics = append(l.topics, phrase.Topics(l.notes[l.topicsOf])...)
	}
	return slices.ContainsFunc(l.topics, func(t survey.Topic) bool { return slices.Contains(topics, t) })
}

func (l *line) leads() bool {
	return l.role == instruction && slices.ContainsFunc(l.notes, phrase.Leads)
}

func (l *line) statesType() bool { return l.about(survey.AboutType) }

func (l *line) announcesText() bool {
	return l.role == instruction && slices.ContainsFunc(l.notes, phrase.AnnouncesText)
}

// unmarkedOption reports whether the line is an option by its place alone.
func (l *line) unmarkedOption() bool {
	return l.role == option && !l.marker.enumerates() && l.code == "" && l.table == 0
}

// couldBeOption reports whether the line looks like an option with no marker.
func (l *line) couldBeOption() bool {
	switch {
	case l.role != undecided && l.role != option, l.level > 0, l.bold, l.asks(), l.invites():
		return false
	case l.listed, l.code != "", l.marker.firm && l.marker.kind != wordedMarker:
		return false
	}
	return l.short() || wordCount(l.wording) <= 8 && !l.gap
}

// short reports whether the line could be a title or a plain option.
func (l *line) short() bool {
	const most = 12
	return len(l.wording) <= longestSpan && wordCount(l.wording) <= most && !l.asks() && !strings.ContainsRune(".!。", lastRune(l.wording))
}

func (l *line) origin() survey.Origin {
	return survey.Origin{Line: l.Line, EndLine: l.EndLine, Page: l.Page}
}

const (
	digits = "0123456789"
	dashes = "-–—"
)

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

func startsLower(s string) bool { return unicode.IsLower(firstRune(s)) }

func wordCount(s string) int { return strings.Count(s, " ") + min(len(s), 1) }

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

func hasDigit(s string) bool { return strings.ContainsAny(s, digits) }

func hasContent(s string) bool { return hasLetter(s) || hasDigit(s) }

func allDigits(s string) bool { return s != "" && strings.Trim(s, digits) == "" }

// shouts reports whether s is written in capitals.
func shouts(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return unicode.IsLower(r) && r != 'ß' }) &&
		strings.ContainsFunc(s, unicode.IsUpper)
}

// mostlyShouts is shouts, but allows for the small letters of labels and items.
func mostlyShouts(s string) bool {
	upper, lower := 0, 0
	for word := range strings.FieldsSeq(s) {
		upper += points(len(word) > 1 && shouts(word), 1)
		lower += points(!shouts(word) && len(word) > 3 && !hasDigit(word) && !strings.Contains(word, "_") && hasLetter(word), 1)
	}
	return shouts(s) || upper > 1 && lower == 0
}

// endsSentence reports whether s ends where a sentence can.
func endsSentence(s string) bool {
	return strings.ContainsRune(".?!:…。？！：؟", lastRune(strings.TrimRight(s, " \t\"'”’»)")))
}

// squeeze makes each run of white space one space, and trims s.
func squeeze(s string) string {
	s = strings.TrimSpace(s)
	if !strings.Contains(s, "  ") && !strings.ContainsAny(s, "\t\n") {
		return s
	}
	return strings.Join(strings.Fields(s), " ")
}

// routes reports whether an instruction on the line ends the interview or jumps.
func (l *line) routes() bool { return l.about(survey.AboutTerminate, survey.AboutSkip) }

// statedCode returns the code that is written at either end of an option.
func (l *line) statedCode() string {
	if l.code == "" && l.marker.kind == numberMarker && l.marker.firm {
		return strconv.Itoa(l.marker.value)
	}
	return l.code
}

// makeOption gives the line that role, and its first word back if that was no marker.
func (l *line) makeOption() {
	l.role = option
	if m := l.marker; m.kind == nameMarker || m.kind == wordedMarker || m.kind == labelMarker && !m.firm {
		l.wording, l.bare, l.marker = l.text(), strings.TrimSpace(m.typed+l.bare), marker{}
	}
}
