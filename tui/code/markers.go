package code

import (
	"maps"
	"slices"

	"canvass/diffview"
	"canvass/diffview/draw"
	"canvass/tui/kit"
	"canvass/tui/pane"
)

// Marker is a message about a line of some earlier text.
type Marker struct {
	Line    int // 1-based
	Message string
	Level   pane.Level
}

// Source is where a set of markers comes from.
type Source int

// The sources. A finding marks the gutter, and its message shows while the
// cursor is on it. A platform's error is written out under its line.
const (
	Findings Source = iota
	Platform
	sources
)

type markerSet struct {
	diff    diffview.Diff // from the text that the lines are of, to the buffer
	markers []Marker
	byLine  map[int][]Marker // by the buffer's 0-based line
}

type markerSets struct {
	sets  [sources]markerSet
	stale bool // the buffer has changed since byLine was made
}

// SetMarkers replaces one source's markers, whose lines are those of pinned.
// They follow their lines as the buffer is edited.
func (p *Pane) SetMarkers(source Source, pinned diffview.Text, markers []Marker) {
	set := &p.markers.sets[source]
	if !set.diff.Old.Equal(pinned) {
		if set.diff = (diffview.Diff{Old: pinned, New: pinned}); p.seen.Old.Equal(pinned) {
			set.diff = p.seen.Diff
		}
	} else if slices.Equal(set.markers, markers) {
		return
	}
	set.markers, p.markers.stale = markers, true
}

func (p *Pane) markersAt(source Source, line int) []Marker {
	if m := &p.markers; m.stale {
		m.stale = false
		for i := range m.sets {
			m.sets[i].follow(p.seen.New)
		}
	}
	return p.markers.sets[source].byLine[line]
}

func (s *markerSet) follow(buffer diffview.Text) {
	if s.byLine = nil; len(s.markers) == 0 {
		return
	}
	s.diff, s.byLine = s.diff.Follow(buffer), make(map[int][]Marker, len(s.markers))
	for _, m := range s.markers {
		line, _ := s.diff.MapLine(m.Line - 1)
		line = min(line, buffer.LineAt(buffer.Len()))
		s.byLine[line] = append(s.byLine[line], m)
	}
}

// notes returns the rows that stand under a line.
func (p *Pane) notes(line int) []string {
	var rows []string
	if line != draw.None {
		for _, m := range p.markersAt(Platform, line) {
			rows = append(rows, kit.Wrap("↑ "+m.Message, p.Width-p.gutter())...)
		}
	}
	return rows
}

// marker returns the gravest marker on a line.
func (p *Pane) marker(line int) (Marker, bool) {
	for _, source := range [...]Source{Platform, Findings} {
		if markers := p.markersAt(source, line); len(markers) > 0 {
			return slices.MaxFunc(markers, func(a, b Marker) int { return int(a.Level - b.Level) }), true
		}
	}
	return Marker{}, false
}

func (p *Pane) hasMarkers() bool {
	return len(p.markers.sets[Findings].markers)+len(p.markers.sets[Platform].markers) > 0
}

func (p *Pane) nextMarker(direction int) {
	p.markersAt(Findings, 0)
	lines := slices.Collect(maps.Keys(p.markers.sets[Findings].byLine))
	lines = slices.AppendSeq(lines, maps.Keys(p.markers.sets[Platform].byLine))
	slices.Sort(lines)
	line, ok := nextStop(lines, p.line(), direction)
	if !ok {
		if line = lines[0]; direction < 0 {
			line = lines[len(lines)-1]
		}
	}
	p.showLine(pane.ShowLine{Line: line + 1})
}
