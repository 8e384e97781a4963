// Package testenv finds what some tests need from outside the repository. A
// test skips when its need is not met, unless CANVASS_TEST_ALL is set, as it is
// in CI, where it fails.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Root returns the repository's top folder.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for !exists(filepath.Join(dir, "go.mod")) {
		if dir == filepath.Dir(dir) {
			tb.Fatal("no go.mod above the test's folder")
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// Shared returns a path in the folder of third-party samples, ../shared.
func Shared(tb testing.TB, name string) string {
	tb.Helper()
	return need(tb, filepath.Join(Root(tb), "..", "shared", filepath.FromSlash(name)))
}

// Program returns the path of a program: the copy that .ci/install made
// ("node", "python2.7"), or else the one on PATH.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	if path := filepath.Join(tools(), name, "bin", name); exists(path) {
		return path
	}
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(tb, name)
	}
	return path
}

// NodeModules returns the node_modules folder that holds the npm packages of
// .ci/package.json. Link it beside a script for Node to find them.
func NodeModules(tb testing.TB) string {
	tb.Helper()
	return need(tb, filepath.Join(tools(), "npm", "node_modules"))
}

// Missing ends a test that lacks something it needs.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CANVASS_TEST_ALL") != "" {
		tb.Fatalf("this test needs %s", what)
	}
	tb.Skipf("this test needs %s", what)
}

// Read returns a file's bytes.
func Read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func tools() string {
	if dir := os.Getenv("CANVASS_TEST_TOOLS"); dir != "" {
		return dir
	}
	return filepath.Join(os.Getenv("HOME"), ".cache", "canvass-tools")
}

func need(tb testing.TB, path string) string {
	tb.Helper()
	if !exists(path) {
		Missing(tb, path)
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Studies returns the folder of invented studies with seeded faults, which is
// always there. Each holds a questionnaire, clean.xml, faulty.xml, faults.json
// and walks.json.
func Studies(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(Root(tb), "survey", "testenv", "testdata", "studies")
}
