package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"canvass/session"
	"canvass/session/sessiontest"
	"canvass/tui/termtest"
)

// besideThePeer times a tool on our server and on the peer's, each on its own copy of a queue.
func besideThePeer(b *testing.B, sizes []int, queue func(n int) []byte, tool string, arguments func(call int) string) {
	b.Helper()
	canvass := releaseBinary(b)
	released := func(tb testing.TB, path string) []string {
		tb.Helper()
		return append([]string{canvass}, ourMCP(tb, path)[1:]...)
	}
	for _, n := range sizes {
		for _, server := range []struct {
			name    string
			command func(testing.TB, string) []string
		}{{"canvass", released}, {"peer", peerMCP}} {
			b.Run(fmt.Sprintf("items=%d/%s", n, server.name), func(b *testing.B) {
				p := startMCP(b, server.command(b, sessiontest.Write(b, queue(n)))...)
				for call := 1; b.Loop(); call++ {
					if call > n && tool == decideTool {
						b.Fatal("every item is decided; use a shorter -benchtime")
					}
					if reply, err := p.exchange(mcpRequest(call, tool, arguments(call))); !bytes.Contains(reply, []byte("Review queue: ")) {
						b.Fatalf("got %.300s, %v", reply, err)
					}
				}
				reportServerMemory(b, p.cmd.Process.Pid)
			})
		}
	}
}

func reportServerMemory(b *testing.B, pid int) {
	b.Helper()
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	if _, err := fmt.Sscan(rest, &kib); err == nil {
		b.ReportMetric(kib/1024, "peak-MiB")
	}
}

func BenchmarkMCPDecide(b *testing.B) {
	undecided := func(n int) []byte { return sessiontest.Queue(b, n) }
	besideThePeer(b, []int{1000, 10000}, undecided, decideTool, func(call int) string { return decision(fmt.Sprintf("q%d", call), "accept") })
}

// BenchmarkMCPQueue lists a queue whose first half is decided. The peer replays
// the log for each item, so 10,000 items would take it hours; with an empty log
// it is quick.
func BenchmarkMCPQueue(b *testing.B) {
	halfDecided := func(n int) []byte {
		changes := make([]session.Change, n/2)
		for i := range changes {
			changes[i] = session.Change{Item: fmt.Sprintf("q%d", i+1), Decision: session.Accept, Submit: true}
		}
		s, err := session.Parse(sessiontest.Queue(b, n))
		if err == nil {
			s, err = s.With(changes...)
		}
		if err != nil {
			b.Fatal(err)
		}
		return s.Bytes()
	}
	besideThePeer(b, []int{1000}, halfDecided, queueTool, func(int) string { return "{}" })
}

// BenchmarkSessionChangeToScreen times another writer's decision, from the rename
// that puts it on disk until the workbench has drawn it.
func BenchmarkSessionChangeToScreen(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		b.Run(fmt.Sprintf("items=%d", n), func(b *testing.B) {
			path := sessiontest.Write(b, sessiontest.Queue(b, n))
			s := sessiontest.Read(b, path)
			term := termtest.Start(b, termtest.Options{}, binary(b), "--session", path)
			term.WaitFor(fmt.Sprintf(" 0 of %d", n))
			var waited time.Duration
			for done := 1; b.Loop(); done++ {
				var err error
				if s, err = s.With(session.Change{Item: fmt.Sprintf("q%d", done), Decision: session.Accept}); err != nil {
					b.Fatal(err)
				}
				overwrite(b, path+".new", s.Bytes())
				written := time.Now()
				if err := os.Rename(path+".new", path); err != nil {
					b.Fatal(err)
				}
				term.WaitFor(fmt.Sprintf(" %d of %d", done, n))
				waited += time.Since(written)
			}
			b.ReportMetric(float64(waited.Nanoseconds())/float64(b.N), "ns/op")
			reportServerMemory(b, term.Process().Pid)
		})
	}
}

// BenchmarkChecklistKey times a decision in the workbench, from the key to the screen.
func BenchmarkChecklistKey(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		b.Run(fmt.Sprintf("items=%d", n), func(b *testing.B) {
			term := termtest.Start(b, termtest.Options{}, binary(b), "--session", sessiontest.Write(b, sessiontest.Queue(b, n)))
			term.WaitFor(fmt.Sprintf(" 0 of %d", n))
			for done := 1; b.Loop(); done++ {
				term.Press("a", "j")
				term.WaitFor(fmt.Sprintf(" %d of %d", done, n))
			}
		})
	}
}
