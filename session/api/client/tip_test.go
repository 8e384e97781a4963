package client

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
)

func TestTheTipIsSentOnlyWhenItChanges(t *testing.T) {
	var revision, sent atomic.Int32
	b := against(t, func(w http.ResponseWriter, r *http.Request) {
		tag := fmt.Sprintf(`"%d"`, revision.Load())
		if w.Header().Set("ETag", tag); r.Header.Get("If-None-Match") == tag {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		sent.Add(1)
		fmt.Fprintf(w, `{"revision":%d,"content":"text %[1]d"}`, revision.Load())
	})
	for _, n := range []int32{1, 1, 2, 2, 2} {
		revision.Store(n)
		if tip, err := b.Tip(t.Context()); err != nil || tip.Text != fmt.Sprint("text ", n) || sent.Load() != n {
			t.Fatalf("revision %d: got %+v, %v after %d texts", n, tip, err, sent.Load())
		}
	}
}
