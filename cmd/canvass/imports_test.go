package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"canvass/survey/testenv"
)

// TestImports holds the code to the table in docs/architecture.md.
func TestImports(t *testing.T) {
	mayImport := map[string][]string{
		"cmd":      {"tui", "agent", "session", "diffview", "survey"},
		"tui":      {"session", "diffview", "survey"},
		"agent":    {"session", "diffview", "survey"},
		"session":  {"diffview", "survey"},
		"diffview": {},
		"survey":   {},
	}
	onlyImporter := map[string]string{
		"charm.land/bubbletea":        "tui",
		"github.com/openai/openai-go": "agent/model",
		"github.com/chromedp":         "agent/browser",
	}
	root := testenv.Root(t)
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		folder, _, _ := strings.Cut(name, "/")
		allowed, known := mayImport[folder]
		if !known {
			t.Errorf("%s is outside the six folders", name)
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			rest, ours := strings.CutPrefix(imported, "canvass/")
			if other, _, _ := strings.Cut(rest, "/"); ours && other != folder && !slices.Contains(allowed, other) {
				t.Errorf("%s may not import %s", name, imported)
			}
			for library, importer := range onlyImporter {
				if strings.HasPrefix(imported, library) && !strings.HasPrefix(name, importer+"/") {
					t.Errorf("%s imports %s, which only %s may", name, imported, importer)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
