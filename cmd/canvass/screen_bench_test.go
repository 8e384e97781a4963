//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"canvass/agent/model"
	"canvass/agent/model/modeltest"
	"canvass/survey/testenv"
	"canvass/tui/termtest"
)

// largeProgram returns about so many lines, in questions of ten. With every
// above 0, each so-manyth option is reworded.
func largeProgram(lines, every int) string {
	var b strings.Builder
	b.WriteString("<survey>\n")
	for q, options := 1, 0; q <= lines/10; q++ {
		fmt.Fprintf(&b, "<radio label=\"Q%d\" shuffle=\"rows\">\n  <title>Which of these brands did you buy in week %[1]d?</title>\n", q)
		for r := 1; r <= 5; r++ {
			word := "Brand"
			if every > 0 && options%every == 0 {
				word = "Reworded"
			}
			fmt.Fprintf(&b, "  <row label=\"r%d\">%s %d</row>\n", r, word, options)
			options++
		}
		b.WriteString("</radio>\n<suspend/>\n\n")
	}
	return b.String() + "</survey>\n"
}

// screenCase is a program, and the draft that stands on it.
type screenCase struct{ name, tip, buffer string }

func screenCases() []screenCase {
	tip, usual := largeProgram(50_000, 0), largeProgram(50_000, 125)
	return []screenCase{
		{"500 lines", largeProgram(500, 0), largeProgram(500, 125)},
		{"50000 lines", tip, usual},
		{"5000 hunks", tip, largeProgram(50_000, 5)},
		{"rewritten", tip, strings.ReplaceAll(usual, "\n", " \n")},
		{"one line", strings.ReplaceAll(tip, "\n", "   "), strings.ReplaceAll(usual, "\n", "   ")},
	}
}

// contender is an editor on one case. Start waits for its first hunk.
type contender struct {
	desk  desk
	start func(b *testing.B) *termtest.Terminal
}

// eachContender runs a benchmark on canvass in every case, and on vim -d in the usual one.
func eachContender(b *testing.B, run func(*testing.B, contender)) {
	b.Helper()
	canvass := releaseBinary(b)
	on := func(name string, c screenCase, program string, args ...string) {
		b.Run(name, func(b *testing.B) {
			d := newDesk(b, c.tip)
			d.write("buffer.xml", c.buffer)
			d.run("draft", "load", programName, "buffer.xml")
			run(b, contender{d, func(b *testing.B) *termtest.Terminal {
				b.Helper()
				term := termtest.Start(b, termtest.Options{Dir: d.dir, Env: d.env}, testenv.Program(b, program), args...)
				term.WaitFor("Brand 3")
				return term
			}})
		})
	}
	for _, c := range screenCases() {
		on(c.name, c, canvass, programName)
	}
	on("vim -d", screenCases()[1], "vim", "--clean", "-n", "-d", "-c", "set diffopt+=context:999999", programName, "buffer.xml")
}

func BenchmarkScreenStart(b *testing.B) {
	eachContender(b, func(b *testing.B, c contender) {
		b.Helper()
		var times []time.Duration
		for b.Loop() {
			term := c.start(b)
			times = append(times, term.TimeTo("Brand"))
			term.Kill()
		}
		reportPercentile(b, times, 50, "ms/start")
	})
}

func reportPercentile(b *testing.B, times []time.Duration, percent int, unit string) {
	b.Helper()
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, unit)
}

func BenchmarkScreenScroll(b *testing.B) {
	eachContender(b, func(b *testing.B, c contender) {
		b.Helper()
		term := c.start(b)
		term.Settle(500 * time.Millisecond)
		before := len(term.Output())
		for b.Loop() {
			sent := time.Now()
			term.Press("ctrl+e")
			term.WaitUntil("a scroll", func(string) bool { return term.LastOutput().After(sent) })
			term.Settle(15 * time.Millisecond)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(len(term.Output())-before)/float64(b.N), "bytes/line")
		b.ReportMetric(procField(b, term, "status", `VmHWM:\s*(\d+)`)/1024, "MB")
	})
}

// timeTyping measures from each key to the output that shows its letter. Greek
// letters are typed because nothing else on the screen has one.
func timeTyping(b *testing.B, term *termtest.Terminal) {
	b.Helper()
	var times []time.Duration
	for b.Loop() {
		// A pause of random length keeps the keys off any one phase of the frame clock.
		time.Sleep(time.Duration(20+rand.IntN(20)) * time.Millisecond)
		times = append(times, term.Echo(string(rune('α'+len(times)%17))))
		term.Press("backspace")
	}
	reportPercentile(b, times, 50, "ms/key")
	reportPercentile(b, times, 95, "ms/key-p95")
	b.ReportMetric(procField(b, term, "status", `VmHWM:\s*(\d+)`)/1024, "MB")
}

func BenchmarkScreenTyping(b *testing.B) {
	eachContender(b, func(b *testing.B, c contender) {
		b.Helper()
		term := c.start(b)
		term.Press("i")
		term.Settle(500 * time.Millisecond)
		timeTyping(b, term)
	})
}

func BenchmarkScreenIdle(b *testing.B) {
	eachContender(b, func(b *testing.B, c contender) {
		b.Helper()
		term := c.start(b)
		term.Settle(2 * time.Second)
		ticks := func() float64 {
			return procField(b, term, "stat", `\) (?:\S+ ){11}(\d+)`) + procField(b, term, "stat", `\) (?:\S+ ){12}(\d+)`)
		}
		bytesBefore, ticksBefore := len(term.Output()), ticks()
		for b.Loop() {
			time.Sleep(100 * time.Millisecond)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(len(term.Output())-bytesBefore), "bytes")
		b.ReportMetric((ticks()-ticksBefore)/b.Elapsed().Seconds(), "%core") // a tick is a hundredth of a second
	})
}

// procField reads a number about the terminal's program from /proc.
func procField(b *testing.B, term *termtest.Terminal, file, pattern string) float64 {
	b.Helper()
	data, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", term.Process().Pid, file))
	match := regexp.MustCompile(pattern).FindSubmatch(data)
	if match == nil {
		b.Fatalf("no %s in %s: %v", pattern, file, err)
	}
	n, _ := strconv.ParseFloat(string(match[1]), 64) // it is all digits
	return n
}

// BenchmarkScreenTypingUnderLoad types while the agent runs audit after audit,
// with a long answer streaming in before each.
func BenchmarkScreenTypingUnderLoad(b *testing.B) {
	canvass := releaseBinary(b)
	for _, c := range screenCases()[:2] {
		b.Run(c.name, func(b *testing.B) {
			server := modeltest.Start(b, model.Responses)
			server.Always(func(modeltest.Request) modeltest.Reply {
				reply := modeltest.Call("audit_against_questionnaire", "{}")
				reply.Text = strings.Repeat("I am checking **every** question again. ", 100)
				return reply
			})
			d := newDesk(b, c.tip)
			d.write("buffer.xml", c.buffer)
			d.write("questionnaire.md", questionnaireOf(c.tip))
			d.run("draft", "load", programName, "buffer.xml")
			term := termtest.Start(b, termtest.Options{Dir: d.dir, Env: append(d.env, server.Env()...)}, canvass, "-q", "questionnaire.md")
			term.WaitFor("questions paired")
			term.Type("1iAudit it\r")
			term.WaitFor("I am checking")
			term.Press("esc", "5", "i")
			term.WaitFor("TYPING")
			timeTyping(b, term)
			b.ReportMetric(float64(len(server.Requests())), "audits")
		})
	}
}

// questionnaireOf writes the questionnaire that a largeProgram follows.
func questionnaireOf(program string) string {
	return strings.NewReplacer(`<radio label="`, "", "\" shuffle=\"rows\">\n  <title>", ". ", "</title>", "\nSINGLE SELECT. RANDOMIZE.",
		`  <row label="r`, "", `">`, ". ", "</row>", "", "</radio>\n<suspend/>\n", "", "<survey>", "", "</survey>", "").Replace(program)
}
