package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"canvass/session"
	"canvass/session/api"
	"canvass/session/sessiontest"
)

func padded(text string, size int) string { return text + strings.Repeat(" ", size-len(text)) }

// docxWith returns the demo's questionnaire with one more part, which has stored
// bytes and claims to unpack to so many that the whole claims unpacked.
func docxWith(t *testing.T, stored, unpacked int) string {
	t.Helper()
	data, _ := demoStudy.ReadFile("demo/" + demoQuestionnaire)
	source, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range source.File {
		unpacked -= int(f.UncompressedSize64)
		_ = w.Copy(f)
	}
	part, _ := w.CreateRaw(&zip.FileHeader{Name: "word/media/a.bin", Method: zip.Deflate, CompressedSize64: uint64(stored), UncompressedSize64: uint64(unpacked)})
	_, _ = part.Write(make([]byte, stored))
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEachLimitFromBothSides(t *testing.T) {
	const (
		memoryCap = 1 << 30
		// The caps on time are of processor time, which other work on the machine does not stretch.
		timeCap, refusalTimeCap = time.Minute, 2 * time.Second
	)
	audit := []string{"audit", programName}
	for name, c := range map[string]struct {
		file    string
		content func(over int) string
		args    []string
		named   string
	}{
		"program": {programName, func(over int) string { return padded(townSurvey, api.MaxContentSize+over) }, audit, "32 MB"},
		"nesting": {programName, func(over int) string {
			return "<survey>" + strings.Repeat("<block>", 199+over) + strings.Repeat("</block>", 199+over) + "</survey>"
		}, audit, "200"},
		"loop": {programName, func(over int) string {
			var b strings.Builder
			b.WriteString(`<survey><loop label="L" vars="v"><block label="B">` + strings.Repeat("<suspend/>", 995+10*over) + "</block>")
			for i := range 200 {
				fmt.Fprintf(&b, `<looprow label="%d"><loopvar name="v">x</loopvar></looprow>`, i)
			}
			return b.String() + "</loop></survey>"
		}, audit, "elements"},
		"questionnaire": {"q.docx", func(over int) string {
			return docxWith(t, api.MaxFileSize+over-len(docxWith(t, 0, 60<<20)), 60<<20)
		}, append(audit, "-q", "q.docx"), "50 MB"},
		"unpacked": {"q.docx", func(over int) string { return docxWith(t, 1, 500<<20+over) }, append(audit, "-q", "q.docx"), "500 MB"},
	} {
		for over, limit := range []time.Duration{timeCap, refusalTimeCap} {
			t.Run(fmt.Sprintf("%s/over by %d", name, over), func(t *testing.T) {
				d := newDesk(t, townSurvey)
				d.write(c.file, c.content(over))
				cmd := exec.Command(binary(t), c.args...)
				cmd.Dir, cmd.Env = d.dir, d.env
				out, _ := cmd.CombinedOutput()
				said, failed, usage := string(out), cmd.ProcessState.ExitCode() == exitFailed, cmd.ProcessState.SysUsage().(*syscall.Rusage)
				if refused := over > 0; failed != refused || refused && !strings.Contains(said, c.named) {
					t.Errorf("it said %.300q", said)
				}
				var own syscall.Rusage // a child's peak counts from its parent's
				_ = syscall.Getrusage(syscall.RUSAGE_SELF, &own)
				if took := time.Duration(usage.Utime.Nano()); took > limit || usage.Maxrss > max(memoryCap>>10, own.Maxrss) {
					t.Errorf("it took %v and %d MB", took, usage.Maxrss>>10)
				}
			})
		}
	}
}

func TestSessionFileLimitFromBothSides(t *testing.T) {
	for over, want := range []string{"0/1 resolved", "256 MB"} {
		file := sessiontest.Write(t, []byte(padded(string(sessiontest.Queue(t, 1)), session.MaxSize+over)))
		server := startMCP(t, ourMCP(t, file)...)
		if got := server.call(t, "survey_review_queue", "{}"); !strings.Contains(got, want) {
			t.Errorf("got %.200q, want %q", got, want)
		}
		server.kill()
	}
}
