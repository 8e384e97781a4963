package phrase_test

import (
	"slices"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

func TestWordTests(t *testing.T) {
	about := func(topic survey.Topic) func(string) bool {
		return func(text string) bool { return slices.Contains(phrase.Topics(text), topic) }
	}
	for name, c := range map[string]struct {
		test    func(string) bool
		yes, no string
	}{
		"IsInstruction": {
			phrase.IsInstruction,
			"SINGLE CODE|Single code|Ask if Q3=1|PN: whatever you like|Terminate|CLOSE|Einfachnennung|MULTICODE. RANDOMISE|GO TO C6|Skip to Q5|ASK ALL|Ask all|Base: buyers|" +
				"OPEN|Randomize list|Thank and close|IF CODE 2, CLOSE|Show only brands selected at Q2|Weiter mit Frage 5|Poser si Q1=1|WRITE IN NUMBER. ALLOW 0 TO 30|SC|" +
				"Only if question 6 is 2|NUMERIC 0-99|FIX, SINGLE CODE ONLY|Respuesta única|Go to question 12|Multiple Code|Open-End|ROTATE 1-2|Filter: alle|Numeric, 0 to 100",
			"Close friends|Single|Other (please specify)|Go to the gym|Open|Ask a friend|Close to home|Fixed-term|Permanent|Show me more|Text|Continue studying|Which one?|" +
				"Select all that apply.|All of the time|Only at weekends|If I had more money|Vitamin B12|Number of rooms|Exclusive offers|Random checks|Skip breakfast|None|" +
				"Fixed|Total cost|Yes|1-3|Up to 3|3 or more|Once|Base salary|Ask for advice|One|All|Multiple times a day|Drop down and rest|Under 18|Ende 2024|Seguir igual|NO|OTHER|Note taking",
		},
		"Leads": {
			phrase.Leads,
			"ASK ALL|ASK IF Q1=1|BASE: buyers|LOOP Q4 FOR EACH BRAND|NEW SCREEN|SHOW IF Q2=1|Only if question 6 is 2|Filter: F2=1|IF Q1=1, ASK Q2|ASK IF Q1=1, OTHERWISE GO TO Q5|POSER À TOUS|" +
				"À ceux qui ne citent pas le code 1 en Q1|For those who said yes at Q2|Only people who chose 1 at Q2 should see this|This question is only for people coding 1 at Q2|" +
				"Lapsed members (code 2 at Q2) get this question|Online shoppers only|Aldi shoppers from A1",
			"TERMINATE IF Q1=1|IF Q1=1 GO TO Q5|SINGLE CODE|SHOW ONLY BRANDS SELECTED AT Q2|RANDOMIZE|SKIP TO Q4|ALL OTHERS CLOSE|Participants have to be 21 to take part|Pounds only",
		},
		"IsHint": {
			phrase.IsHint,
			"Select all that apply.|Please select one.|(Choose up to three)|Select one answer per row|Enter a number.|Mehrfachnennungen möglich|Une seule réponse possible|" +
				"Please be as specific as possible.|Please enter a whole number between 0 and 10|Tick all that apply|Select one for each|Please type in your answer|Select one response for each statement.",
			"Select the brand you buy most often.|Which one?|Choose life|Two|One|Single|Check my email|Multiple|3 or more|Up to 3|Two brands|Number|Mark|A number|At least 2|Select|Please enter your age.",
		},
		"IsRemark": {
			phrase.IsRemark,
			"They can tick as many as they like.|these people are not eligible|A drop-down list would work best here.|We need just one answer here.|Ask this of people who said Yes at Q2",
			"Please include children who live with you.|roughly half each|a trip means at least one night away|There are no right or wrong answers.|including people who are not eligible",
		},
		"IsPipe": {
			phrase.IsPipe,
			"INSERT BRAND|PACK FROM C1|answer to question 15|BRAND|Marke einfügen|Q5 brand",
			"SINGLE CODE|ASK IF Q1=1|GO TO Q5|please specify|ANCHOR",
		},
		"AnnouncesText": {phrase.AnnouncesText, "INTRO SCREEN|CONCEPT SCREEN|Welcome page, no answer needed.|Infotext|DISPLAY", "SHOW IF Q1=1|DISPLAY IF Q1=1|DISPLAY ITEMS IN ORDER|SINGLE CODE"},
		"IsMatterHeading": {
			phrase.IsMatterHeading,
			"Quotas|Version history|Notes for the programmer|2. Sample|Appendix A: lists|Quotenplan|Routing rules",
			"Screener|Sample usage|About you|Key drivers|Background questions",
		},
		"AboutType": {about(survey.AboutType), "SINGLE CODE|Pick one.|NUMERIC; RANGE 1-9|GRID|Offene Frage", "ASK ALL|RANDOMIZE|TERMINATE IF NUMBER IS 0"},
	} {
		for want, texts := range map[bool]string{true: c.yes, false: c.no} {
			for text := range strings.SplitSeq(texts, "|") {
				if c.test(text) != want {
					t.Errorf("%s(%q) = %v", name, text, !want)
				}
			}
		}
	}
}

func TestHeadings(t *testing.T) {
	for text, want := range map[string]phrase.Column{
		"Q no.": phrase.LabelColumn, "Question text": phrase.WordingColumn, "Fragetyp": phrase.TypeColumn, "Response options": phrase.OptionsColumn,
		"Code": phrase.CodeColumn, "Base": phrase.BaseColumn, "Routing / validation": phrase.NoteColumn, "Question of taste": phrase.NoColumn,
	} {
		if got := phrase.ColumnOf(text); got != want {
			t.Errorf("ColumnOf(%q) = %v, want %v", text, got, want)
		}
	}
	if axis, ok := phrase.ListHeading("SCALE:"); !ok || axis != survey.Cols {
		t.Errorf("SCALE heads %v, %v", axis, ok)
	}
	if _, ok := phrase.ListHeading("Items I own"); ok {
		t.Error("an option was taken for a heading")
	}
}

func FuzzInterpret(f *testing.F) {
	for _, seed := range []string{
		"ASK IF (Q7=1 OR Q2=1) AND Q1>0, OTHERWISE GO TO D1", "@1 TERMINATE, CODE 10", `Randomize, except "Other"`, "R1 | Q7 == 'No' | skip | Q9",
		"LOOP Q8-Q9 FOR EACH BRAND SELECTED AT Q2", "SHOW ONLY BRANDS CODED 4 AT Q3, PLUS NONE", "Owners: Q7 = 1", "Select up to two (2). [INSERT Q4]", "None is always exclusive",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := study(question("Q8", text, teas, "", text), text)
		phrase.Interpret(s)
		for n := range s.All() {
			if c := n.Head().Cond; c != nil && c.Words == "" {
				t.Errorf("a condition of %q has no words", text)
			}
		}
		phrase.IsInstruction(text)
		phrase.Leads(text)
		phrase.IsPipe(text)
		phrase.Topics(text)
		phrase.IsMatterHeading(text)
		phrase.ColumnOf(text)
	})
}
