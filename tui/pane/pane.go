// Package pane is the contract between the frame and what it shows. A pane is a
// plain struct that draws rows and answers messages with intents; it never
// imports another pane, and never touches disk or network outside an Async.
//
// A key goes to the top dialog, else to the focused pane's actions, then to the
// global actions, and last to that pane's Update. Pastes go to the same pane,
// and mouse events, in the pane's own cells, to the one under the pointer. Any
// other message goes to every pane and open dialog, shown or not.
package pane

import (
	tea "charm.land/bubbletea/v2"

	"canvass/tui/kit"
)

// Pane is the content of a tab. Embed Base for the defaults.
type Pane interface {
	// SetLayout is called before the first message, and whenever the layout changes.
	SetLayout(Layout)
	// Actions returns the pane's whole action table, as things stand now.
	Actions() []Action
	Update(msg tea.Msg) Intent
	// View returns the rows to show. The frame clips and pads them.
	View() []string
	// Typing reports whether letters and digits are text just now.
	Typing() bool
	// Cursor returns the cell in which the last View left the text cursor.
	Cursor() (x, y int, shown bool)
	// Badge is a few cells after the tab's name, such as a count.
	Badge() string
}

// Dialog is a pane shown in a box over the others. Esc closes it, unless one of
// its own actions takes that key. The frame shows its hinted actions in the box.
type Dialog interface {
	Pane
	CurrentLayout() Layout
	Title() string
	// Size returns the cells it wants inside its box, given the most it can have.
	Size(maxWidth, maxHeight int) (width, height int)
}

// Layout is what a pane knows of the screen.
type Layout struct {
	Width, Height int // in cells, inside the border
	Theme         *kit.Theme
	Visible       bool
	Focused       bool
}

// Base keeps the layout, and gives the optional methods of Pane their defaults.
type Base struct{ Layout }

// SetLayout keeps l.
func (b *Base) SetLayout(l Layout) { b.Layout = l }

// CurrentLayout returns what SetLayout was last given.
func (b *Base) CurrentLayout() Layout { return b.Layout }

// Typing reports false.
func (*Base) Typing() bool { return false }

// Cursor hides the cursor.
func (*Base) Cursor() (x, y int, shown bool) { return 0, 0, false }

// Badge returns none.
func (*Base) Badge() string { return "" }

// Tab identifies a tab. Its value is the digit that shows it.
type Tab int

// The tabs. The first three share the left pane and the rest the right.
const (
	Chat Tab = iota + 1
	Audit
	Scenarios
	Preview
	Code
	Files
	Regressions
)

func (t Tab) String() string {
	return [...]string{"", "Chat", "Audit", "Scenarios", "Preview", "Code", "Files", "Regressions"}[t]
}

// Started is sent once, after the first frame: the time to begin loading or listening.
type Started struct{}

// Changed says that the workbench's state or its document may have changed.
type Changed struct{}

// Shown tells a pane that its tab has come into view.
type Shown struct{}
