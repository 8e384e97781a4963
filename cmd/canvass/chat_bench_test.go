package main

import (
	"fmt"
	"testing"

	"canvass/agent/model/modeltest"
	"canvass/session/api"
)

// editOneQuestion plays a model that uses every way of looking before it
// patches, and returns the size of the largest request.
func editOneQuestion(tb testing.TB, protocol string, lines int) (largest int) {
	tb.Helper()
	d := newDesk(tb, largeProgram(lines, 0))
	model := modeltest.Start(tb, protocol,
		modeltest.Call(api.OutlineDocumentTool, "{}"), modeltest.Call(api.ReadDocumentTool, "{}"),
		modeltest.Call(api.SearchDocumentTool, `{"query":"brand"}`), modeltest.Call(api.ReadDocumentTool, `{"label":"Q321"}`),
		patchReply("buy in week 321?", "try in week 321?"), modeltest.Say("Done."))
	d.env = append(d.env, model.Env()...)
	wantParts(tb, d.run("chat", ".", "Say try, not buy, in Q321"), "Patch Q321", "Done.")
	for _, r := range model.Requests() {
		largest = max(largest, len(r.Body))
	}
	return largest
}

func TestChatRequestsStaySmallInALargeProgram(t *testing.T) {
	modeltest.EachAPI(t, func(t *testing.T, protocol string) {
		t.Helper()
		if size := editOneQuestion(t, protocol, 50_000); size > 32_000 {
			t.Errorf("a request had %d bytes", size)
		}
	})
}

func BenchmarkChatEdit(b *testing.B) {
	for _, lines := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(lines, "_lines"), func(b *testing.B) {
			largest := 0
			for b.Loop() {
				largest = editOneQuestion(b, "responses", lines)
			}
			b.ReportMetric(float64(largest)/1000, "KB/largest-request")
		})
	}
}
