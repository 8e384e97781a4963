package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"canvass/session/api"
	"canvass/survey/textfile"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantCode(t *testing.T, err error, code api.Code) {
	t.Helper()
	if !api.HasCode(err, code) {
		t.Errorf("got %v, want %s", err, code)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func open(t *testing.T, path string, opts Options) *Store {
	t.Helper()
	s, err := Open(path, opts)
	check(t, err)
	t.Cleanup(s.Close)
	return s
}

func newStore(t *testing.T, program []byte) *Store {
	t.Helper()
	path := filepath.Join(t.TempDir(), "survey.xml")
	check(t, os.WriteFile(path, program, 0o644))
	return open(t, path, Options{})
}

func save(t *testing.T, s *Store, text string) (api.Saved, error) {
	t.Helper()
	tip, err := s.Tip()
	check(t, err)
	return s.Save(t.Context(), api.SaveRequest{Text: text, BaseRevision: tip.Number}, nil)
}

func TestSaveKeepsEncodingAndLineEndings(t *testing.T) {
	const text = "<a>café</a>\r\n<b>old</b>\n<c/>\r"
	for _, encoding := range []textfile.Encoding{textfile.UTF8, textfile.UTF8BOM, textfile.UTF16LE, textfile.UTF16BE, textfile.Windows1252} {
		before, err := encoding.Encode(text)
		check(t, err)
		s := newStore(t, before)
		edited := strings.Replace(text, "old", "née", 1)
		_, err = save(t, s, edited)
		check(t, err)
		if want, _ := encoding.Encode(edited); read(t, s.Program()) != string(want) {
			t.Errorf("%s: saved %q, want %q", encoding, read(t, s.Program()), want)
		}
	}
}

func TestSaveRefusesWhatTheEncodingLacks(t *testing.T) {
	s := newStore(t, []byte("caf\xe9"))
	_, err := save(t, s, "茶")
	if wantCode(t, err, api.InvalidRequest); read(t, s.Program()) != "caf\xe9" {
		t.Error("the file changed")
	}
}

func TestTextThatBeginsWithAByteOrderMarkIsKept(t *testing.T) {
	s := newStore(t, []byte("a"))
	_, err := save(t, s, "\ufeffb")
	check(t, err)
	if tip, err := s.Tip(); err != nil || tip.Text != "\ufeffb" || tip.Number != 2 {
		t.Errorf("got %+v, %v", tip, err)
	}
}

func TestSaveKeepsModeAndLink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "real.xml"), filepath.Join(t.TempDir(), "survey.xml")
	check(t, os.WriteFile(target, []byte("a"), 0o600))
	check(t, os.Symlink(target, link))
	s := open(t, link, Options{})
	_, err := save(t, s, "b")
	check(t, err)
	if to, _ := os.Readlink(link); to != target || read(t, target) != "b" {
		t.Errorf("the link leads to %q, and its target holds %q", to, read(t, target))
	}
	private := func(path string, d fs.DirEntry, err error) error {
		if info, _ := d.Info(); err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}
	check(t, filepath.WalkDir(filepath.Join(s.Dir(), DirName), private))
	check(t, filepath.WalkDir(target, private))
}

func TestChangeDuringSaveIsNotOverwritten(t *testing.T) {
	s := newStore(t, []byte("a"))
	_, err := s.Save(t.Context(), api.SaveRequest{Text: "mine", BaseRevision: 1}, func(api.Content, []byte) error {
		return os.WriteFile(s.Program(), []byte("theirs"), 0o644)
	})
	wantCode(t, err, api.RevisionConflict)
	revisions, err := s.Revisions()
	if first, _ := s.Revision(1); err != nil || len(revisions) != 2 || first.Text != "a" || read(t, s.Program()) != "theirs" {
		t.Errorf("revisions %+v, %v; the file holds %q", revisions, err, read(t, s.Program()))
	}
}

func TestReadOnlyWritesNothing(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "survey.xml"), []byte("a"), 0o644))
	s := open(t, filepath.Join(dir, "survey.xml"), Options{ReadOnly: true})
	_, err := save(t, s, "b")
	wantCode(t, err, api.Forbidden)
	_, err = s.AddFile(t.Context(), api.Upload{Name: "x.txt"})
	wantCode(t, err, api.Forbidden)
	_, err = s.SetQuestionnaire(t.Context(), api.File{Name: "q.txt"}, []byte("Q1"))
	check(t, err)
	if _, data, err := s.QuestionnaireContent(1); string(data) != "Q1" {
		t.Errorf("got %q, %v", data, err)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestNewerFormatIsRefused(t *testing.T) {
	s := newStore(t, nil)
	check(t, s.top.Write("format", []byte("2\n")))
	if _, err := Open(s.Program(), Options{}); err == nil || !strings.Contains(err.Error(), "newer canvass") {
		t.Errorf("got %v", err)
	}
}

func TestPlantedLinksLeadNowhere(t *testing.T) {
	for _, planted := range []string{".canvass", ".canvass/programs", ".canvass/programs/survey.xml/notes", ".canvass/programs/survey.xml/notes/a.json"} {
		dir, outside := t.TempDir(), t.TempDir()
		link := filepath.Join(dir, planted)
		check(t, os.MkdirAll(filepath.Dir(link), 0o755))
		check(t, os.Symlink(outside, link))
		s, err := Open(filepath.Join(dir, "survey.xml"), Options{})
		if err == nil {
			err = s.Docs().Write("notes/a.json", []byte("{}"))
		}
		if entries, _ := os.ReadDir(outside); err == nil || len(entries) > 0 {
			t.Errorf("%s: got %v, and wrote %v", planted, err, entries)
		}
	}
}

func TestPlantedNamesLeadNowhere(t *testing.T) {
	s := newStore(t, []byte("program"))
	secret := filepath.Join(t.TempDir(), "secret")
	check(t, os.WriteFile(secret, []byte("secret"), 0o600))
	check(t, os.Symlink(secret, filepath.Join(s.Dir(), "link.txt")))
	check(t, os.Symlink("survey.xml", filepath.Join(s.Dir(), "alias.txt")))
	up, _ := filepath.Rel(s.Dir(), secret)
	var index fileIndex
	for _, name := range []string{secret, up, "link.txt", "alias.txt", "survey.xml", ".canvass/format"} {
		index.add(name, api.Upload{Name: name})
	}
	check(t, s.docs.WriteJSON(filesName, index))
	check(t, s.docs.WriteJSON(QuestionnairesName, []api.Questionnaire{{Revision: 1, SHA256: "../../../../" + up}}))
	for _, r := range index.Files {
		if data, err := s.FileContent(r.ID); err == nil {
			t.Errorf("%s gave %q", r.Name, data)
		}
		if _, err := s.AddFile(t.Context(), api.Upload{Name: r.Name, Data: []byte("x"), Overwrite: true}); err == nil {
			t.Errorf("%s was written", r.Name)
		}
	}
	if _, data, err := s.QuestionnaireContent(1); err == nil || read(t, secret) != "secret" || read(t, s.Program()) != "program" {
		t.Errorf("got %q, or a file changed", data)
	}
}

func TestOnlyAddedFilesAreSeenOrWritten(t *testing.T) {
	s := newStore(t, nil)
	for _, name := range []string{"private.txt", QuotaFile} {
		check(t, os.WriteFile(filepath.Join(s.Dir(), name), []byte("theirs"), 0o644))
	}
	files, err := s.Files()
	if err != nil || len(files) != 1 || files[0].Name != QuotaFile || files[0].Kind != api.Spreadsheet {
		t.Fatalf("got %+v, %v", files, err)
	}
	_, err = s.AddFile(t.Context(), api.Upload{Name: "private.txt", Data: []byte("ours"), Overwrite: true})
	wantCode(t, err, api.NameTaken)

	quota, err := s.AddFile(t.Context(), api.Upload{Name: QuotaFile, Data: []byte("ours"), Overwrite: true})
	if err != nil || quota.ID != files[0].ID || read(t, filepath.Join(s.Dir(), QuotaFile)) != "ours" {
		t.Fatalf("got %+v, %v", quota, err)
	}
	first, err := s.FileVersion(quota.ID, 1)
	if err == nil {
		_, err = s.AddFile(t.Context(), api.Upload{Name: quota.Name, Data: first, Overwrite: true})
	}
	check(t, err)
	check(t, s.RemoveFile(t.Context(), quota.ID))
	if files, _ := s.Files(); len(files) != 0 || read(t, filepath.Join(s.Dir(), QuotaFile)) != "theirs" {
		t.Errorf("after removal: %+v", files)
	}

	ours, err := s.AddFile(t.Context(), api.Upload{Name: "list.txt", Data: []byte("a")})
	check(t, err)
	check(t, s.RemoveFile(t.Context(), ours.ID))
	if _, err := os.Stat(filepath.Join(s.Dir(), "list.txt")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file that the store made is still there: %v", err)
	}
}

func TestLimitsFromBothSides(t *testing.T) {
	s := newStore(t, []byte("a"))
	big := bytes.Repeat([]byte("x"), api.MaxFileSize+1)
	_, err := save(t, s, string(big[:api.MaxContentSize+1]))
	wantCode(t, err, api.PayloadTooLarge)
	_, err = save(t, s, string(big[:api.MaxContentSize]))
	check(t, err)
	check(t, os.Truncate(s.Program(), api.MaxContentSize+1))
	_, err = s.Tip()
	wantCode(t, err, api.PayloadTooLarge)

	_, err = s.AddFile(t.Context(), api.Upload{Name: "big.pdf", Data: big})
	wantCode(t, err, api.PayloadTooLarge)
	_, err = s.AddFile(t.Context(), api.Upload{Name: "big.pdf", Data: big[:api.MaxFileSize]})
	check(t, err)
}

func FuzzDraft(f *testing.F) {
	f.Add([]byte(`{"stamp":"s","sizes":[1,-1,2]}` + "\nabc"))
	f.Add([]byte(`{"stamp":"s","sizes":[-1,9,-2]}` + "\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		draft, err := parseDraft(data)
		if err != nil {
			return
		}
		d := &Drafts{folder: &Folder{memory: map[string][]byte{}}}
		_, err = d.Put(draft)
		check(t, err)
		again, err := d.Load()
		if len(data) < maxHeaderSize/8 && (err != nil || again.Base != draft.Base || again.Buffer != draft.Buffer || again.Tip.Text != draft.Tip.Text) {
			t.Errorf("%+v came back as %+v, %v", draft, again, err)
		}
	})
}

func TestAPlantedRecordCannotStandInForTheProgram(t *testing.T) {
	const actual, planted = "<survey>real</survey>", "<survey>other</survey>"
	s := newStore(t, []byte(actual))
	record := revisionRecord{Revision: api.Revision{SHA256: api.DigestText(planted)}, FileSHA256: api.DigestText(actual)}
	check(t, errors.Join(s.keep(record.SHA256, []byte(planted)), s.docs.WriteJSON(revisionName(1), record)))
	if tip, err := s.Tip(); err != nil || tip.Text != actual {
		t.Errorf("the tip is %q, %v", tip.Text, err)
	}
}

func TestAnASCIIProgramIsSavedInTheEncodingThatItDeclares(t *testing.T) {
	for declared, want := range map[string]string{`"ISO-8859-1"`: "caf\xe9", `'windows-1252'`: "caf\xe9", `"UTF-8"`: "café"} {
		head := `<?xml version="1.0" encoding=` + declared + "?>\n"
		s := newStore(t, []byte(head+"tea"))
		_, err := save(t, s, head+"café")
		if got := read(t, s.Program()); err != nil || got != head+want {
			t.Errorf("got %q, %v", got, err)
		}
	}
}
