package workbench_test

import (
	"context"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"canvass/diffview"
	"canvass/session/api"
	"canvass/session/api/uimessage"
	"canvass/session/workbench"
)

const toolProgram = `<survey>
<samplesources><samplesource list="0">
  <exit cond="qualified" url="https://panel.example/?id=${id}&amp;token=Zq81hidden"/>
</samplesource></samplesources>
<radio label="Q1">
  <title>Which tea?</title>
  <row label="r1">Green</row>
  <row label="r2">Black</row>
</radio>
<suspend/>
<loop label="cups" vars="tea">
  <block label="b"><number label="N_[loopvar: label]"><title>Cups?</title></number></block>
  <looprow label="1"><loopvar name="tea">green</loopvar></looprow>
  <looprow label="2"><loopvar name="tea">black</loopvar></looprow>
</loop>
</survey>
`

// callTool returns what the model would read: the output, or else the error.
func (p process) callTool(name string, input any) string {
	output, err := p.RunTool(context.Background(), workbench.Caller{}, name, uimessage.JSON(input))
	if err != nil {
		return "error: " + err.Error()
	}
	return uimessage.Plain(output)
}

func (p process) patch(pairs ...string) string {
	var in api.PatchDocumentInput
	for i := 0; i < len(pairs); i += 2 {
		in.Edits = append(in.Edits, api.TextEdit{OldText: pairs[i], NewText: pairs[i+1]})
	}
	return p.callTool(api.PatchDocumentTool, in)
}

func wantResult(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || strings.Contains(got, "Zq81") {
		t.Errorf("want %q and no secret in:\n%s", want, got)
	}
}

func TestReadingTools(t *testing.T) {
	p := opened(t, writeProgram(t, toolProgram))
	read := func(in api.ReadDocumentInput) string { return p.callTool(api.ReadDocumentTool, in) }
	search := func(in api.SearchDocumentInput) string { return p.callTool(api.SearchDocumentTool, in) }
	for want, got := range map[string]string{
		"Lines 5-9 of 16\n5\t<radio":          read(api.ReadDocumentInput{Label: "q1"}),
		"Lines 12-12":                         read(api.ReadDocumentInput{Label: "N_2"}),
		"12\t  <block":                        read(api.ReadDocumentInput{Label: "N"}),
		"id=${id}&amp;token=__MASKED__":       read(api.ReadDocumentInput{}),
		"_MASKED__\"/>":                       read(api.ReadDocumentInput{StartLine: 3, EndLine: 3, StartColumn: 73}),
		"error: the document ends at line 16": read(api.ReadDocumentInput{StartLine: 99}),
		`has the label "Q7"`:                  read(api.ReadDocumentInput{Label: "Q7"}),
		"2 matches\n7\t":                      search(api.SearchDocumentInput{Query: "GREEN"}),
		"0 matches":                           search(api.SearchDocumentInput{Query: "token=Z.8", Regex: true}),
		"error: error parsing regexp":         search(api.SearchDocumentInput{Query: "(", Regex: true}),
		"5-9\tradio Q1 \"Which tea?\"\n11-15": p.callTool(api.OutlineDocumentTool, api.NoInput{}),
	} {
		wantResult(t, got, want)
	}
}

func TestOneHugeLineIsReadAndSearchedInWindows(t *testing.T) {
	p := opened(t, writeProgram(t, strings.Repeat("<a>filler</a>", 100_000)+"<a>needle</a>"))
	hit := p.callTool(api.SearchDocumentTool, api.SearchDocumentInput{Query: "needle"})
	wantResult(t, hit, "[from column 1299924]")
	wantResult(t, p.callTool(api.ReadDocumentTool, api.ReadDocumentInput{StartColumn: 1299924}), "needle")
	if first := p.callTool(api.ReadDocumentTool, api.NoInput{}); len(first) > 4000 || !strings.Contains(first, "start_column") {
		t.Errorf("%d bytes, ending in %q", len(first), first[len(first)-80:])
	}
}

func TestARefusedPatchChangesNothing(t *testing.T) {
	p := opened(t, writeProgram(t, toolProgram))
	for want, pairs := range map[string][]string{
		"edit 2: old_text is not in":          {"Green", "Sencha", "Oolong", "Pu-erh"},
		"8\t  <row label=\"r2\">Black</row>":  {`<row label="r2">Blue</row>`, "x"},
		"more than once, first at lines [7 8": {"<row label=", "x"},
		"overlap":                             {"Which tea", "What drink", "tea?", "one?"},
		"old_text is empty":                   {"", "x"},
		"same as":                             {"Green", "Green"},
		"edit 1: __MASKED__":                  {`token=__MASKED__"`, `token=__MASKED__&amp;a=1"`},
		"hidden from you":                     {"</samplesource></s", `<exit url="?token=__MASKED__"/></samplesource></s`},
	} {
		wantResult(t, p.patch(pairs...), want)
		p.expect(t, toolProgram, toolProgram)
	}
}

func TestAPatchNamesOnlyTheFaultsThatItIntroduced(t *testing.T) {
	p := opened(t, writeProgram(t, toolProgram))
	wantResult(t, p.patch(`<radio label="Q1"`, `<radio label="Q1" cond="1 +"`), `"new_faults":[{"code":"syntax_error"`)
	if got := p.patch("Green", "Sencha"); strings.Contains(got, "new_faults") {
		t.Error(got)
	}
}

func TestAPatchIsFoundAgainAfterEditsAboveIt(t *testing.T) {
	p := opened(t, writeProgram(t, toolProgram))
	input := api.PatchDocumentInput{Edits: []api.TextEdit{{OldText: "Black", NewText: "Assam"}}}
	call := uimessage.Part{Type: "tool-" + api.PatchDocumentTool, Input: uimessage.JSON(input), Output: []byte(p.callTool(api.PatchDocumentTool, input))}
	p.edit(t, "<radio", "\n\n\n<radio")
	if line, _ := p.LocatePatch(call); line != 11 {
		t.Errorf("line %d, want 11", line)
	}
}

func TestAPatchKeepsLineEndingsAndIsOneUndoStep(t *testing.T) {
	p := opened(t, writeProgram(t, ""))
	text := rapid.StringOfN(rapid.RuneFrom([]rune("ab é\n")), 0, 12, -1)
	rapid.Check(t, func(t *rapid.T) {
		newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
		inFile := func(s string) string { return strings.ReplaceAll(s, "\n", newline) }
		head, between, old, next := "\n"+text.Draw(t, "head"), text.Draw(t, "between"), "<"+text.Draw(t, "old")+">", text.Draw(t, "new")
		before := inFile(head + old + between + "-END")
		p.Document().SetBuffer(before)
		result := p.patch("END", "FIN\n", old, next)
		if want := inFile(head + next + between + "-FIN\n"); p.buffer() != want {
			t.Fatalf("got %q, want %q: %s", p.buffer(), want, result)
		}
		if p.Document().Undo(); p.buffer() != before {
			t.Fatalf("undo gave %q", p.buffer())
		}
	})
}

func TestTheAgentCannotSaveConflictMarks(t *testing.T) {
	path := writeProgram(t, "one\ntwo\n")
	p := opened(t, path)
	p.edit(t, "two", diffview.ConflictStart+"\ntwo")
	allowed := workbench.Caller{AllowSave: func(context.Context, workbench.SavePlan) error { return nil }}
	if _, err := p.RunTool(t.Context(), allowed, api.SaveContentTool, nil); err == nil || onDisk(t, path) != "one\ntwo\n" {
		t.Errorf("got %v, and the file holds %q", err, onDisk(t, path))
	}
}
