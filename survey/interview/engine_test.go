package interview

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/python"
	"canvass/survey/sheet"
)

const (
	abc   = `<row label="r1">A</row><row label="r2">B</row><row label="r3">C</row>`
	xy    = `<col label="c1">X</col><col label="c2">Y</col>`
	ranks = `<choice label="ch1">1</choice><choice label="ch2">2</choice>`
	// plugIn makes `x.ok` unknown.
	plugIn = `<logic label="x" uses="thing.1"/>`
)

func compileFlow(tb testing.TB, flow string, options ...Options) *Program {
	tb.Helper()
	return compileText(tb, `<survey extraVariables="panel">`+flow+"</survey>", append(options, Options{})[0])
}

func walkWith(tb testing.TB, p *Program, answers string, fill bool) Walk {
	tb.Helper()
	given, err := p.ReadAnswers([]byte(answers))
	if err != nil {
		tb.Fatal(err)
	}
	return p.Walk(Traits{}, given, fill)
}

// ask returns a page for each label.
func ask(labels ...string) (flow string) {
	for _, label := range labels {
		label, cond, conditional := strings.Cut(label, " if ")
		if conditional {
			label += `" cond="` + cond
		}
		flow += `<text label="` + label + `" title="?"/><suspend/>`
	}
	return flow
}

func TestWhatCodeSeesOfAnswers(t *testing.T) {
	p := compileFlow(t, `
<radio label="One" title="Pick"><row label="r7" value="70">A</row><row label="r8" open="1">B</row></radio>
<checkbox label="Many" title="?">`+abc+`<noanswer label="r99">No</noanswer></checkbox>
<radio label="Grid" title="?" rowCond="row.label != 'r3'">`+abc+xy+`</radio>
<radio label="ByCol" grouping="cols" title="?">`+abc+xy+`</radio>
<select label="Rank" unique="1" minRanks="1" title="?">`+abc+ranks+`</select>
<number label="Sums" title="?">`+abc+`</number><number label="Age" title="?"/><float label="Price" title="?"/>
<radio label="Skipped" cond="0" title="?">`+abc+`</radio><text label="Blank" title="?"/>
<suspend/>
<res label="n">9</res><condition label="adult" cond="Age.val ge 18"/>
<pipe label="word"><case label="a" cond="One.r7">first</case><case label="b" cond="1">other [pipe: Age]</case></pipe>
<autofill label="Auto" title="?"><row label="r1" autofill="Age.val gt 99">A</row><row label="r2" autofill="Many.any">B</row></autofill>
<radio label="H" where="execute" title="?">`+abc+`<exec>H.val = 2; p.n = 4; setMarker('m')</exec></radio>`)
	answers, _ := p.ReadAnswers([]byte(`{"One": {"r8": "Mint"}, "Many": ["r1", "r3"], "Grid": {"r1": "c2", "r2": "c2"},
		"ByCol": {"c1": "r3", "c2": "r1"}, "Rank": {"r2": "ch1"}, "Sums": {"r1": 3, "r3": 0}, "Age": 24, "Price": -2.75}`))
	r := p.Run(Driver{Traits: Traits{Variables: map[string]string{"list": "4"}}, Answer: func(p *Prompt) survey.Answer { return answers[p.Question.Label] }})
	if r.End != survey.Complete {
		t.Fatal(r.End, r.Reason)
	}
	for line := range strings.Lines(`One.val == 1 and One.r8 and not One.r7 and One.selected.label == 'r8' and One.r8.open == 'Mint'
		One.r7.value == 70 and One.r8.index == 1 and One.r7.text == 'A' and One.title == 'Pick' and One.attr('r8') and One[1]
		Many.count == 2 and Many.any and not Many.all and not Many.r99 and not Many.but(Many.r1, Many.r3).any
		[r.label for r in Many.rows if r] == ['r1', 'r3'] and Many[Grid.r1] and not Many[Grid.r2] and Many.r1.val == 1
		Grid.r1.c2 and Grid.r1.val == 1 and Grid.c2.all and Grid.all and Grid.c2.count == 2 and not Grid.c1.any and Grid.values == [1, 1, None]
		Grid.r1.displayed and not Grid.r3.displayed and Grid.r1.selected.text == 'Y' and Grid[0][1]
		ByCol.c1.val == 2 and ByCol.r3.c1 and ByCol.c2.selected.label == 'r1' and not ByCol.r2.any
		Rank.r2.ch1 and Rank.r2.val == 0 and Rank.r1.val is None and Rank.count == 1 and Rank.ch1 and not Rank.ch2
		Sums.sum == 3 and Sums.count == 2 and Sums.values == [3, None, 0] and Sums.r2.ival == 0 and Price.val == -2.75 and Price.ival == -2
		Age.check('18-24') and Age.check('1,20-30') and Age.check('>=24') and Age.check('<25') and not Age.check('>24') and not Age.check('25-')
		not Sums.r2.check('<5') and Sums.r2.val lt 18 and Price.check('-3--2') and One.inrange(0, 1) and not Skipped.inrange(0, 2)
		Skipped.val is None and Skipped.empty and not Skipped.displayed and Skipped.selected is None and Blank.val == ''
		res.n gt '10' and condition.adult and pipe.word == 'other 24' and list == '4' and panel == '' and qualified
		Auto.r2 and not Auto.r1 and H.r3 and p.n == p['n'] == 4 and hasMarker('m') and 'm' in p.markers and not gv.isSST()`) {
		if got := r.Test(&survey.Code{Text: line}); got != True {
			t.Errorf("%s is %s: %v", strings.TrimSpace(line), got, r.Notes)
		}
	}
	if got, _ := r.Render(survey.Text{HTML: "<b>[pipe: One]</b>, [pipe:Many lower]; ${Age.val / 5} [x] [res n]"}); got != "Mint, a, c; 4 [x] 9" {
		t.Errorf("got %q", got)
	}
}

func TestAnswerChecks(t *testing.T) {
	const none = `<row label="r9" exclusive="1">None</row>`
	for _, c := range []struct{ tag, attributes, cells, good, bad, message string }{
		{"radio", "", abc, `"r1"`, `null`, "Select an answer."},
		{"radio", `optional="1"`, abc, `null`, `["r1","r2"]`, "Select only one answer."},
		{"radio", "", abc + xy, `{"r1":"c1","r2":"c1","r3":"c2"}`, `{"r1":"c1","r3":"c2"}`, "Select an answer for “B”."},
		{"radio", `grouping="cols" unique="1"`, abc + xy, `{"c1":"r1","c2":"r2"}`, `{"c1":"r1","c2":"r1"}`, "only once"},
		{"radio", "", `<row label="r1" open="1">Other</row>`, `{"r1":"x"}`, `"r1"`, "Fill in the box"},
		{"radio", "", abc + `<noanswer label="no">Pass</noanswer>`, `"no"`, `["no","r1"]`, "“Pass” cannot go with"},
		{"checkbox", `atleast="2"`, abc + none, `["r9"]`, `["r1"]`, "at least 2"},
		{"checkbox", `atmost="2"`, abc, `[]`, `["r1","r2","r3"]`, "at most 2"},
		{"checkbox", `exactly="2"`, abc, `["r1","r3"]`, `["r1"]`, "exactly 2"},
		{"checkbox", "", abc + none, `["r1","r2"]`, `["r1","r9"]`, "“None” cannot go with"},
		{"checkbox", `atleast="2" rowCond="row.index lt 2"`, abc, `["r1","r2"]`, `["r3"]`, "does not show"},
		{"checkbox", `atleast="3" rowCond="row.index"`, abc + none, `["r9"]`, `["r2","r3"]`, "at least 3"},
		{"checkbox", `atleast="4"`, abc + `<noanswer label="no"/>`, `"no"`, `["r1","r2","r3"]`, "at least 4"},
		{"checkbox", `atleast="1" grouping="cols"`, abc + none + xy, `{"c1":["r9"],"c2":["r1"]}`, `{"c1":["r1"]}`, "at least 1 for “Y”"},
		{"checkbox", `atleast="1"`, abc + none + xy, `{"r1":"c1","r2":"c1","r3":"c1","r9":"c2"}`, `{"r1":"c1"}`, "at least 1 for “B”"},
		{"select", "", ranks, `"ch2"`, `null`, "Give an answer."},
		{"select", `unique="1" minRanks="2"`, abc + ranks, `{"r3":"ch1","r1":"ch2"}`, `{"r3":"ch1"}`, "Rank at least 2"},
		{"select", `unique="1"`, abc + ranks, `{"r3":"ch1","r1":"ch2"}`, `{"r3":"ch1","r1":"ch1"}`, "only once"},
		{"number", `verify="range(18,64)"`, "", `64`, `65`, "from 18 to 64"},
		{"number", "", "", `null`, `-1`, "at least 0"},
		{"number", "", "", `3.0`, `2.5`, "whole number"},
		{"number", `amount="100" optional="0" verify="range(20,50)"`, abc, `{"r1":50,"r2":30,"r3":20}`, `{"r1":50,"r2":30,"r3":21}`, "add up to 100, not 101"},
		{"float", `range="-1,1"`, "", `-0.5`, `"NaN"`, "Enter a number."},
		{"text", `optional="0"`, "", `"a"`, `"  "`, "Give an answer."},
		{"text", `verify="len(20,22)"`, "", `"ääääääääääääääääääää"`, `"ab"`, "at least 20 characters"},
		{"text", `verify="digits;len(4,4)"`, "", `"0123"`, `"12a4"`, "digits only"},
		{"text", `verify="email"`, "", `"a@b.example"`, `"a@b"`, "email"},
		{"text", `verify="dateRange(mm/dd/yyyy, 01/01/2021, any)"`, "", `"02/28/2021"`, `"12/31/2020"`, "from 01/01/2021"},
		{"number", `optional="0"`, "<validate>if this.val != 731: error('<b>Try</b> again')</validate>", `731`, `1`, "Try again"},
		{"number", `optional="0"`, abc + "<validateRow>if row.index and row.val le this.rows[row.index - 1].val: error('Rise', row=row)</validateRow>",
			`{"r1":1,"r2":2,"r3":3}`, `{"r1":1,"r2":2,"r3":2}`, "Rise"},
		{"text", `optional="0"`, "<validate>if not this.val.isdigit() or len(this.val) != 7: error('Seven')</validate>", `"1234567"`, `"x"`, "Seven"},
	} {
		source := fmt.Sprintf(`<%s label="Q" title="?" %s>%s</%[1]s>`, c.tag, c.attributes, c.cells)
		p := compileFlow(t, source)
		if w := walkWith(t, p, `{"Q":`+c.good+`}`, false); w.End != survey.Complete {
			t.Errorf("%s refuses %s: %s", source, c.good, w.Reason)
		}
		if w := walkWith(t, p, `{"Q":`+c.bad+`}`, false); w.End != survey.Stuck || !strings.Contains(w.Reason, c.message) {
			t.Errorf("%s with %s: got %s %q, want %q", source, c.bad, w.End, w.Reason, c.message)
		}
		for seed := range uint64(20) {
			maker := [...]func(*Prompt) survey.Answer{(*Prompt).Simplest, (*Prompt).Random}[min(seed, 1)]
			if r := p.Run(Driver{Traits: Traits{Seed: seed}, Answer: maker}); r.End != survey.Complete {
				t.Errorf("no valid answer was made for %s: %s", source, r.Reason)
			}
		}
	}
}

func TestFlow(t *testing.T) {
	const hidden = `<radio label="H" where="execute" title="?">` + abc + `</radio>`
	for _, c := range []struct{ name, flow, want string }{
		{"jump into a block", `<goto target="C"/>` + ask("A") + `<block label="b" cond="0">` + ask("B", "C", "D") + `</block>` + ask("E"), "C D E complete"},
		{"terminate drops its page", `<text label="A" title="?"/><term cond="1"/>`, "terminate"},
		{"finish after the page", `<text label="A" title="?"/><finish/>` + ask("B"), "A complete"},
		{"final text", ask("A") + `<html label="bye" final="1">Bye</html>` + ask("B"), "A terminate"},
		{"no visible row", `<radio label="A" rowCond="0" title="?">` + abc + `</radio>` + ask("B"), "B complete"},
		{"too few rows to tick", `<checkbox label="A" atleast="3" rowCond="row.index" title="?">` + abc + `</checkbox>`, "A stuck"},
		{"disabled rows", `<radio label="A" title="?">` + abc + `<exec>for r in A.rows: r.disabled = True</exec></radio>`, "complete"},
		{"same page reads blank", `<text label="A" title="?"/>` + ask("B if A.any", "C if A.any"), "A C complete early_read"},
		{"later question reads blank", ask("A if not B.any", "B"), "A B complete forward_read"},
		{"counted loop", `<exec>p.n = 0</exec><label label="top"/><exec>p.n += 1</exec>` + ask("A") + `<goto cond="p.n lt 3" target="top"/>`, "A A A complete"},
		{"order set by code", `<exec>b.order = [1, 0]</exec><block label="b">` + ask("A", "B") + `</block>`, "B A complete"},
		{"init and plain variables", `<exec when="init">def two(): return 2</exec><exec>n = two()</exec>` + ask("A if n == 2", "B if n == 2", "C if two()"), "A C complete unknown"},
		{"exception", ask("A", "B if A.r1"), "A stuck fault"},
		{"syntax error", ask("A if 1 ="), "stuck fault"},
		{"missing target", `<goto target="nowhere"/>`, "stuck fault"},

		{"unknown question", plugIn + ask("A if x.ok", "B if A.any", "C if A.any and 0", "D if x.ok or 1"), "D complete unknown"},
		{"unknown terminate", plugIn + `<term cond="x.ok"/>` + ask("A"), "A unknown unknown"},
		{"terminated either way", plugIn + `<term cond="x.ok"/>` + ask("A") + `<term/>`, "A terminate unknown"},
		{"unknown jump", plugIn + `<goto cond="x.ok" target="B"/>` + ask("A", "B", "C if not A.any"), "B complete unknown"},
		{"terminate past an unknown jump", plugIn + `<goto cond="x.ok" target="B"/><term/>` + ask("B"), "B unknown unknown"},
		{"unknown block", plugIn + hidden + `<block label="b" cond="x.ok"><exec>H.val = 0</exec></block>` + ask("A if not H.any", "B"), "B complete unknown"},
		{"write through an unknown", plugIn + hidden + `<exec>H.rows[x.n].val = 1</exec>` + ask("A if not H.any"), "complete unknown"},
		{"blind write", plugIn + hidden + `<exec>eval(x.name).val = 1</exec>` + ask("A if not H.any"), "complete unknown"},
		{"missing data file", `<exec when="init">try: d = open('d.dat').read()` + "\nexcept IOError: d = ''</exec>" + ask("A if not d", "B"), "B complete unknown"},
		{"no workbook", `<quota label="q" sheet="S"/>` + ask("A if not hasMarker('/S/a')", "B if not hasMarker('/T/a')"), "B complete unknown"},
		{"import os", "<exec>import os\np.x = os.system('true')</exec>" + ask("A") + `<term cond="p.x"/>`, "A unknown unknown"},
		{"endless code", `<exec>while 1: pass</exec>` + ask("A"), "A unknown unknown"},
		{"endless init", `<exec when="init">x = [0] * 10 ** 12</exec>`, "unknown unknown"},
		{"endless jump", `<label label="top"/><goto target="top"/>`, "unknown"},
		{"endless condition", `<condition label="c" cond="condition.c"/>` + ask("A if condition.c"), "stuck fault"},
		{"endless pipe", `<res label="r">[res r][res r]${res.r}</res>` + ask("A if res.r"), "complete"},
	} {
		w := walkWith(t, compileFlow(t, c.flow), "{}", true)
		got := slices.Concat(w.Shown, []string{string(w.End)})
		var kinds []string
		for _, note := range w.Notes {
			kinds = append(kinds, string(note.Kind))
		}
		if text := strings.Join(slices.Concat(got, slices.Compact(kinds)), " "); text != c.want {
			t.Errorf("%s: got %q, want %q (%s %v)", c.name, text, c.want, w.Reason, w.Notes)
		}
	}
}

func TestPastFaultsAndAnyone(t *testing.T) {
	p := compileFlow(t, ask("A if Nope.r1", "B if gv.request.device.isSmartphone()", "C"))
	var verdicts []Verdict
	r := p.Run(Driver{PastFaults: true, Traits: Traits{Anyone: true}, Reach: func(r *Respondent, n survey.Node) {
		if n.Head().Label == "C" {
			r.Stop()
		}
	}})
	for _, step := range r.Steps {
		if step.Node.Head().Label != "" {
			verdicts = append(verdicts, step.Cond)
		}
	}
	if !slices.Equal(verdicts, []Verdict{Failed, Undecided}) || r.End != survey.NotEnded {
		t.Errorf("got %v and the end %q", verdicts, r.End)
	}
}

func TestDataFiles(t *testing.T) {
	p := compileFlow(t, `<exec when="init">
design = dict(line.split() for line in open(gv.survey.path + '/d.dat'))
zips = File('z.dat', 'zip')</exec>`+ask("A if design['v2'] == '7' and zips.get('02')['town'] == 'Rye' and not zips.get('9')"),
		Options{Files: map[string][]byte{"d.dat": []byte("v1\t3\r\nv2\t7\r\n"), "z.dat": []byte("\xef\xbb\xbfzip\ttown\n02\tRye\n")}})
	if w := walkWith(t, p, "{}", true); len(w.Shown) != 1 {
		t.Errorf("got %+v", w)
	}
}

func TestShufflesFollowTheSeed(t *testing.T) {
	const rows = abc + `<row label="r4" randomize="0">D</row>`
	p := compileFlow(t, `<radio label="S" shuffle="rows" title="?">`+rows+`</radio><radio label="Same" shuffle="rows" shuffleBy="S" title="?">`+rows+`</radio>
<radio label="Flip" shuffle="rows" rowShuffle="flip" title="?">`+rows+`</radio><radio label="Turn" shuffle="rows" rowShuffle="rotate" title="?">`+rows+`</radio>
<suspend/><block label="b" randomizeChildren="1" count="2">`+ask("X", "Y", "Z")+`</block>`)
	seen := map[string]map[string]bool{"S": {}, "Same": {}, "Flip": {}, "Turn": {}, "b": {}}
	for seed := range uint64(100) {
		orders := map[string]string{}
		for _, item := range p.Interview(Traits{Seed: seed}).Markup().Items {
			for _, row := range item.Rows {
				orders[item.Label] += row.Text
			}
			seen[item.Label][orders[item.Label]] = true
		}
		shown := p.Walk(Traits{Seed: seed}, nil, true).Shown
		if orders["S"] != orders["Same"] || orders["S"][3] != 'D' || len(shown) != 6 || !slices.Equal(shown, p.Walk(Traits{Seed: seed}, nil, true).Shown) {
			t.Fatalf("seed %d: %v, %v", seed, orders, shown)
		}
		seen["b"][shown[4]+shown[5]] = true
	}
	for label, want := range map[string]int{"S": 6, "Flip": 2, "Turn": 3, "b": 6} {
		if len(seen[label]) != want {
			t.Errorf("%s came in the orders %v, want %d", label, seen[label], want)
		}
	}
}

func TestQuotas(t *testing.T) {
	grid := func(text string) (rows [][]string) {
		for line := range strings.SplitSeq(text, ";") {
			rows = append(rows, strings.Split(line, "|"))
		}
		return rows
	}
	p := compileFlow(t, `<radio label="Q" title="?">`+abc+`<row label="r4">D</row></radio><suspend/>
<quota label="q" sheet="Main" overquota="noqual"/>`+ask("V1 if hasMarker('v1')", "V2 if hasMarker('/*/v2')", "Both if hasMarker('/Main/b/v2')"),
		Options{Quotas: []sheet.Sheet{
			{Name: "DEFINES", Rows: grid("a|Q.r1;b|Q.r2|Bees;c|Q.r3;v1|plus;v2|plus")},
			{Name: "Main", Rows: grid("#cells:1 = Version;v1|inf;v2|*;;# = Cross|v1|v2;a|10|10;b|inf|inf;c|0|0.0")},
		}})
	for answer, want := range map[string]survey.End{"r1": survey.Complete, "r3": survey.Overquota, "r4": survey.Terminated} {
		if w := walkWith(t, p, `{"Q": "`+answer+`"}`, true); w.End != want || slices.Contains(w.Markers, "NQ") != (answer == "r4") {
			t.Errorf("%s: got %+v, want %s", answer, w, want)
		}
	}
	s, _ := p.Simulate(t.Context(), 400, 1, nil)
	v1, v2, both := s.Bases[1].Shown, s.Bases[2].Shown, s.Bases[3].Shown
	if v1+v2 != s.Ends[survey.Complete] || max(v1-v2, v2-v1) > 1 || v2-both != 10 {
		t.Errorf("the versions were shown %d and %d times, %d of the second to b; ends %v", v1, v2, both, s.Ends)
	}
}

func TestSimulationTellsRareFromUnreached(t *testing.T) {
	p := compileFlow(t, `<number label="N" optional="0" verify="range(1,900000)" title="?"/><suspend/>`+ask("Rare if N.val == 4321", "Never if N.val lt 1"))
	s, _ := p.Simulate(t.Context(), 50, 1, nil)
	if rare, never := s.Bases[1], s.Bases[2]; rare.Shown+never.Shown > 0 || !rare.Rare || never.Rare {
		t.Errorf("got %+v", s.Bases)
	}
}

func FuzzRun(f *testing.F) {
	f.Add(`<radio label="Q" shuffle="rows" title="${Q.rows.order} [pipe: Q]" rowCond="Q[row] or 1">` + abc + xy + `<validate>Q.r1.val = 1</validate></radio>`)
	f.Add(`<select label="Q" unique="1" title="?">` + abc + ranks + `</select><suspend/><exec>Q[1].val = Q.r1.ch1.index; Q.rows.order = [2]</exec>`)
	f.Add(`<number label="Q" amount="5" verify="range(1,3);len(1,2)">` + abc + xy + `</number><block label="b" count="1"><goto cond="Q.sum" target="Q"/></block>`)
	f.Add(`<checkbox label="Q" atleast="2"><row label="r1" exclusive="1" open="1"/>` + xy + `<noanswer label="n"/></checkbox><term cond="Q.but(Q.n).all"/>`)
	f.Fuzz(func(t *testing.T, flow string) {
		p := compileFlow(t, flow)
		if r := p.Run(Driver{Answer: (*Prompt).Random, PastFaults: true, Attempts: 9}); r.End == survey.NotEnded {
			t.Error("the interview did not end")
		}
		i := p.Interview(Traits{})
		i.Markup()
		i.Fill()
		_ = i.Next(t.Context())
		i.Respondent().Explain()
		i.Respondent().Variables()
		i.Back()
	})
}

// TestAnyShapeOfQuestionRuns crosses the types, shapes and checks of a question
// with random uses of it in code.
func TestAnyShapeOfQuestionRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(list string) string {
		options := strings.Split(list, "|")
		return options[random.IntN(len(options))]
	}
	path := func() (path string) {
		for range random.IntN(3) {
			path += pick(".r1|.r9|.c2|.ch1|.no|[0]|[-1]|[x.n]|[Q.r1]|[Q.ch2]|.rows|.cols[0]|.choices|.but(Q.r1)|.but(Q)|.selected|.attr(x.n)")
		}
		return "Q" + path
	}
	for range 1500 {
		question := fmt.Sprintf(`<%s label="Q" title="[pipe: Q]" %s %s>%s%s%s%s</%[1]s>`, pick("radio|checkbox|select|number|float|text"),
			pick(`|atleast="2"|exactly="9"|amount="7"|unique="1"|minRanks="1"|verify="range(5,1)"|verify="len(0)"|atmost="-1"|range="0.2,0.4"`),
			pick(`|grouping="cols"|optional="0"|shuffle="rows,cols"|rowCond="x.ok"|colCond="col.index"|where="execute"|choiceCond="0"`),
			pick("|"+abc+"|"+abc+`<row label="r9" open="1" exclusive="1"/>`), pick("||"+xy), pick("||"+ranks), pick(`||<noanswer label="no"/>`))
		var code string
		for range 6 {
			code += "<exec>" + path() + pick(".val|.ival|.open|.order|.disabled|.text") + " = " + pick("0|1|7|None|'a'|x.n|[1]|2.5|True") + "</exec>"
			code += "<exec>str(" + path() + pick("|.val|.any|.all|.count|.sum|.values|.selected|.open|.displayed|.order|.check('1')|.text") + ")</exec>"
		}
		p := compileFlow(t, plugIn+question+"<suspend/>"+code)
		r := p.Run(Driver{Traits: Traits{Seed: random.Uint64()}, Answer: (*Prompt).Random, PastFaults: true, Attempts: 3})
		r.ExplainAll()
		r.Variables()
		p.Interview(Traits{}).Markup()
		for _, note := range r.Notes {
			if strings.Contains(note.Reason, python.ErrInternal.Error()) {
				t.Fatalf("%s%s: %s", question, code, note)
			}
		}
	}
}
