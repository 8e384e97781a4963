package workbench_test

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"canvass/diffview"
	"canvass/session/workbench"
	"canvass/survey/testenv"
)

func TestOneWordEditChangesOnlyItsBytesInRealPrograms(t *testing.T) {
	const word = "Zq9edit"
	programs := 0
	check(t, filepath.WalkDir(testenv.Shared(t, "corpus"), func(source string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.EqualFold(filepath.Ext(source), ".xml") {
			return err
		}
		programs++
		before := testenv.Read(t, source)
		path := writeProgram(t, string(before))
		p := launch(t, path)
		text := p.buffer()
		at := len(text)/2 + max(strings.IndexByte(text[len(text)/2:], ' '), 0)
		check(t, p.Document().Apply(diffview.Edit{Start: at, New: word}))
		check(t, p.quit())

		p = launch(t, path)
		_, err = p.save(workbench.SaveOptions{Force: true})
		check(t, err)
		if head, tail, found := bytes.Cut(testenv.Read(t, path), []byte(word)); !found || !bytes.Equal(append(head, tail...), before) {
			t.Errorf("%s changed outside the edit", source)
		}
		return p.quit()
	}))
	if t.Logf("%d programs", programs); programs == 0 {
		t.Error("the corpus has no programs")
	}
}
