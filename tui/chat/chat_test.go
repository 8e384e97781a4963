package chat

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"canvass/session/api/uimessage"
	"canvass/session/workbench"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

const sampleAnswer = "## Result\n\nOption 3 of **Q2** now reads `Peppermint`, as the [client](https://client.example) has it.\n\n" +
	"1. The <row> keeps its label.\n\n2. Nothing refers to it:\n   - no condition\n   - no quota\n\n" +
	"```xml\n<row label=\"r3\">\n\n</row>\n```\n\n| Code | Text |\n|---|---|\n| 3 | Peppermint tea with lemon |\n\n"

func plainTheme() *kit.Theme {
	theme := kit.NewTheme(true, kit.Colours256)
	return &theme
}

func TestMarkdown(t *testing.T) {
	got := ansi.Strip(strings.Join(new(markdown).render(plainTheme(), sampleAnswer, 26), "\n"))
	want := `Result

Option 3 of Q2 now reads
Peppermint, as the client
(https://client.example)
has it.

1. The <row> keeps its
   label.

2. Nothing refers to it:
   • no condition
   • no quota

│ <row label="r3">
│ 
│ </row>

Code  Text
──────────────────────────
3     Peppermint tea with
      lemon`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func FuzzStreamedMarkdownEqualsWhole(f *testing.F) {
	f.Add(sampleAnswer, 7)
	f.Add("a\n\n``\x1b[2J\n\n- \n\n|a|\n|-|\n|\n", 1)
	f.Fuzz(func(t *testing.T, source string, step int) {
		var streamed markdown
		for n := 0; n < len(source); n += 1 + max(step%50, len(source)/100) {
			streamed.render(plainTheme(), strings.ToValidUTF8(source[:n], ""), 30)
		}
		source = strings.ToValidUTF8(source, "")
		got, want := streamed.render(plainTheme(), source, 30), new(markdown).render(plainTheme(), source, 30)
		if !slices.Equal(got, want) {
			t.Errorf("streamed %q, whole %q", got, want)
		}
	})
}

func conversationOf(messages int) (history []uimessage.Message) {
	for i := range messages / 2 {
		question := uimessage.Part{Type: uimessage.TextPart, Text: fmt.Sprint("Question ", i)}
		call := uimessage.Part{Type: "tool-search_document", Input: []byte(`{"query":"mint"}`), State: uimessage.OutputAvailable, Output: []byte(`"1 match"`)}
		answer := uimessage.Part{Type: uimessage.TextPart, Text: sampleAnswer + fmt.Sprint("Answer ", i)}
		history = append(history,
			uimessage.Message{ID: fmt.Sprint("u", i), Role: uimessage.User, Parts: []uimessage.Part{question}},
			uimessage.Message{ID: fmt.Sprint("a", i), Role: uimessage.Assistant, Parts: []uimessage.Part{call, answer}})
	}
	return history
}

func TestTheSelectionStaysInViewAndTheViewStaysFull(t *testing.T) {
	state := workbench.ChatState{History: conversationOf(10)}
	rapid.Check(t, func(t *rapid.T) {
		var tr transcript
		tr.show(state)
		height := rapid.IntRange(2, 40).Draw(t, "height")
		tr.view(plainTheme(), 40, height)
		for _, step := range rapid.SliceOf(rapid.SampledFrom([]int{-1, 1, -2, 2})).Draw(t, "steps") {
			if step%2 == 0 {
				tr.Page(step / 2)
			} else {
				tr.Move(step)
			}
			rows := tr.view(plainTheme(), 40, height)
			last := tr.moved(tr.top, height-1).block
			if len(rows) != height || tr.selected > 0 && (tr.selected-1 < tr.top.block || tr.selected-1 > last) {
				t.Fatalf("%d rows from %v, with block %d selected", len(rows), tr.top, tr.selected-1)
			}
		}
		tr.follow()
		if rows := tr.view(plainTheme(), 40, height); !strings.Contains(rows[height-1], "Answer 4") {
			t.Fatalf("the end is %q", rows)
		}
	})
}

// BenchmarkStreamedChunk takes a chunk from the reducer to the pane's rows.
func BenchmarkStreamedChunk(b *testing.B) {
	for _, messages := range []int{200, 2000, 20000} {
		b.Run(fmt.Sprint(messages, "_messages"), func(b *testing.B) {
			p := &Pane{state: workbench.ChatState{Loaded: true, Busy: true, History: conversationOf(messages)}}
			p.SetLayout(pane.Layout{Width: 70, Height: 44, Theme: plainTheme(), Visible: true})
			p.composer.set("The next question")
			p.transcript.show(p.state)
			text := strings.Repeat(sampleAnswer, 40)
			var r *uimessage.Reducer
			for at := 0; b.Loop(); at = (at + 4) % (len(text) - len(text)%4) {
				if at == 0 {
					r = uimessage.NewReducer(uimessage.Message{ID: "answer"})
					_ = r.Apply(uimessage.Chunk{Type: uimessage.TextStart})
				}
				_ = r.Apply(uimessage.Chunk{Type: uimessage.TextDelta, Delta: text[at : at+4]})
				p.state.Answer = new(r.Message.Clone())
				p.transcript.show(p.state)
				p.View()
			}
		})
	}
}
