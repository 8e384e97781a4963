package tui

import (
	"context"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"canvass/session/api"
	"canvass/session/store"
	"canvass/session/workbench"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md")

// tipOnly is all the backend that a frame needs while none of its commands run.
type tipOnly struct {
	api.Backend
	text string
}

func (b tipOnly) Tip(context.Context) (api.Content, error) {
	return api.Content{Revision: api.Revision{Number: 1, SHA256: api.DigestText(b.text)}, Text: b.text}, nil
}

func testFrame(tb testing.TB, tip, buffer string) *frame {
	tb.Helper()
	wb, err := workbench.Open(tb.Context(), workbench.Options{Backend: tipOnly{text: tip}, Drafts: store.DraftsIn(tb.TempDir()), Name: "survey.xml", ReadOnly: true})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := wb.Close(); err != nil {
			tb.Error(err)
		}
	})
	wb.Document().SetBuffer(buffer)
	f := newFrame(tb.Context(), Terminal{}, kit.Colours256)
	f.furnish(Options{Workbench: wb})
	f.Update(tea.WindowSizeMsg{Width: 160, Height: 48})
	return f
}

func typeKey(f *frame, r rune) { f.Update(tea.KeyPressMsg{Code: r, Text: string(r)}) }

func TestNoKeyHasTwoActionsInAScope(t *testing.T) {
	for _, keys := range []string{"", "i", "/", "V"} {
		f := testFrame(t, "a\n", "b\n")
		for _, r := range keys {
			typeKey(f, r)
		}
		for _, s := range f.scopes() {
			seen := map[string]bool{}
			for _, a := range s.actions {
				for _, key := range a.Keys {
					if !a.Off && seen[key] {
						t.Errorf("after %q, %s has two actions on %s", keys, s.name(), key)
					}
					seen[key] = seen[key] || !a.Off
				}
			}
		}
	}
}

func TestNoTabTakesAKeyThatWorksAnywhere(t *testing.T) {
	f := testFrame(t, "a\n", "b\n")
	for _, s := range f.scopes() {
		for _, global := range f.globalActions() {
			if _, taken := find(s.actions, firstKey(global), false); taken && s.tab != 0 && !global.Off {
				t.Errorf("%s takes %s", s.name(), firstKey(global))
			}
		}
	}
}

func TestEverySizeIsFilledExactly(t *testing.T) {
	f := testFrame(t, strings.Repeat("茶e\u0301", 200), strings.Repeat("x茶", 200))
	for _, size := range [][2]int{{30, 10}, {80, 24}, {99, 11}, {100, 24}, {161, 48}} {
		f.Update(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
		for _, key := range "1234567zz5?" {
			typeKey(f, key)
			rows := strings.Split(f.View().Content, "\n")
			if len(rows) != size[1] || slices.ContainsFunc(rows[1:len(rows)-2], func(row string) bool { return kit.Width(row) != size[0] }) {
				t.Fatalf("%v after %c:\n%s", size, key, f.View().Content)
			}
		}
		f.act(pane.Close{})
	}
}

const keysPreface = `# Keys

Generated from the workbench's own action table by ` + "`go test ./tui -run KeyReference -update`" + `.

A key goes to the open dialog, then to the focused pane, then to the keys that work anywhere. Letters and digits
are text while you type; Esc leaves typing. The footer shows the likely next keys, ` + "`?`" + ` shows all of a pane's, and
` + "`:`" + ` lists every command, including those without a key.
`

func TestKeyReferenceIsCurrent(t *testing.T) {
	scopes := testFrame(t, "", "").scopes()
	slices.SortFunc(scopes, func(a, b scope) int { return int(a.tab - b.tab) })
	var b strings.Builder
	b.WriteString(keysPreface)
	for _, s := range scopes {
		fmt.Fprintf(&b, "\n## %s\n\n| Keys | Action |\n|---|---|\n", s.name())
		for _, a := range s.actions {
			keys := "in the palette"
			if len(a.Keys) > 0 {
				keys = "`" + strings.Join(a.Keys, "` `") + "`"
			}
			if a.Help != "" {
				fmt.Fprintf(&b, "| %s | %s |\n", keys, a.Help)
			}
		}
	}
	const path = "../docs/keys.md"
	if *update {
		if err := os.WriteFile(path, []byte(b.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if have, _ := os.ReadFile(path); string(have) != b.String() {
		t.Error("docs/keys.md is stale: go test ./tui -run KeyReference -update")
	}
}

// BenchmarkKeystroke is one key's update and view, with a hunk every 250 lines.
func BenchmarkKeystroke(b *testing.B) {
	for _, c := range []struct {
		name, end string
		lines     int
	}{{"500 lines", "\n", 500}, {"50000 lines", "\n", 50_000}, {"500000 lines", "\n", 500_000}, {"one line", "", 50_000}} {
		var tip, buffer strings.Builder
		for i := range c.lines {
			line := fmt.Sprintf("  <row label=\"r%d\">Option %[1]d</row>%s", i, c.end)
			if tip.WriteString(line); i%250 == 0 {
				line = strings.Replace(line, "Option", "Choice", 1)
			}
			buffer.WriteString(line)
		}
		b.Run(c.name, func(b *testing.B) {
			f := testFrame(b, tip.String(), buffer.String())
			f.act(pane.ShowLine{Line: c.lines / 2})
			typeKey(f, 'i')
			keys := [...]tea.KeyPressMsg{{Code: 'x', Text: "x"}, {Code: tea.KeyBackspace}}
			for n := 0; b.Loop(); n++ {
				f.Update(keys[n%2])
				f.View()
			}
		})
	}
}
