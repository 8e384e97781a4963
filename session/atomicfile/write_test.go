package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.json")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// holds checks a file's text, and that its folder has n entries in all.
func holds(t *testing.T, path, want string, n int) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != n {
		t.Errorf("the folder holds %v, want %d entries", entries, n)
	}
}

func hasMode(t *testing.T, path string, want fs.FileMode) {
	t.Helper()
	info, err := os.Stat(path)
	if must(t, err); runtime.GOOS != "windows" && info.Mode().Perm() != want {
		t.Errorf("%s has mode %v, want %v", path, info.Mode().Perm(), want)
	}
}

func TestWriteKeepsModeAndLink(t *testing.T) {
	path, link := fileWith(t, "old"), filepath.Join(t.TempDir(), "link")
	must(t, os.Chmod(path, 0o664))
	must(t, os.Symlink(path, link))
	must(t, Write(link, []byte("new"), Options{Private: true}))
	holds(t, path, "new", 1)
	hasMode(t, path, 0o664)
	if _, err := os.Readlink(link); err != nil {
		t.Errorf("the link is gone: %v", err)
	}
}

func TestNewFileIsAsPrivateAsItsModel(t *testing.T) {
	model := fileWith(t, "")
	for mode, want := range map[fs.FileMode]fs.FileMode{0o640: 0o640, 0o400: 0o600, 0o775: 0o664} {
		must(t, os.Chmod(model, mode))
		path := filepath.Join(t.TempDir(), "new")
		must(t, Create(path, []byte("x"), Options{Like: model}))
		hasMode(t, path, want)
	}
}

func TestCreateNeverReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	rival := func() error { return os.WriteFile(path, []byte("theirs"), 0o600) }
	for _, opts := range []Options{{Check: rival}, {}} {
		if err := Create(path, []byte("ours"), opts); !errors.Is(err, fs.ErrExist) {
			t.Errorf("got %v, want that it exists", err)
		}
		holds(t, path, "theirs", 1)
	}
}

func TestFailedCheckChangesNothing(t *testing.T) {
	path, moved := fileWith(t, "old"), errors.New("moved")
	if err := Write(path, []byte("new"), Options{Check: func() error { return moved }}); !errors.Is(err, moved) {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old", 1)
}

func TestErrorsNameTheCause(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("these are Unix errors")
	}
	for errno, want := range map[syscall.Errno]string{syscall.ENOSPC: "disk is full", syscall.EROFS: "read-only", syscall.EACCES: "read-only"} {
		if err := explain("x", &fs.PathError{Op: "write", Path: "x.tmp", Err: errno}); !strings.Contains(err.Error(), want) {
			t.Errorf("%v does not say %q", err, want)
		}
	}
	if err := Write(filepath.Join(t.TempDir(), "no", "file"), nil, Options{}); err == nil || !strings.Contains(err.Error(), "folder does not exist") {
		t.Errorf("got %v", err)
	}
}
