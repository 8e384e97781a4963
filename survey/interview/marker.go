package interview

import (
	"slices"
	"strings"

	"canvass/survey/python"
)

// marker is a tag that a respondent has or, in doubt, may have. A name that
// ends in * stands for any that starts so.
type marker struct {
	name  string
	doubt *python.Unknown
}

// anyPlusMarker stands for the bare names that a quota with no table may have set.
const anyPlusMarker = ""

func (r *Respondent) setMarkers(doubt *python.Unknown, names ...string) {
	for _, name := range names {
		if i := slices.IndexFunc(r.markers, func(m marker) bool { return m.name == name }); i < 0 {
			r.markers = append(r.markers, marker{name, doubt})
		} else if doubt == nil {
			r.markers[i].doubt = nil
		}
	}
}

func setMarker(t *python.Thread, args python.Args) python.Value {
	if unknown, ok := t.Arg(args, 0).(*python.Unknown); ok {
		respondentOf(t).setMarkers(unknown, "*")
	} else {
		t.Items(respondentOf(t).markerList()) // a step for each marker searched
		respondentOf(t).setMarkers(t.Doubt(), t.Str(t.Arg(args, 0)))
	}
	return nil
}

func (r *Respondent) removeMarker(name string, doubt *python.Unknown) {
	before := len(r.markers)
	r.markers = slices.DeleteFunc(r.markers, func(m marker) bool { return m.name == name })
	if doubt != nil && len(r.markers) < before {
		r.setMarkers(doubt, name)
	}
}

// hasMarker returns a bool or an unknown. A * in pattern stands for one part of a path.
func (r *Respondent) hasMarker(pattern string) python.Value {
	var result python.Value = false
	for _, m := range r.markers {
		matches := markerMatches(pattern, m.name)
		if m.name == anyPlusMarker {
			matches = !strings.HasPrefix(pattern, "/") && !r.program.digest().markers[pattern]
		}
		if matches && m.doubt == nil {
			return true
		} else if matches {
			result = m.doubt
		}
	}
	return result
}

func markerMatches(pattern, name string) bool {
	for name != "*" {
		want, patternRest, morePattern := strings.Cut(pattern, "/")
		part, nameRest, moreName := strings.Cut(name, "/")
		if want != part && want != "*" || morePattern != moreName {
			return false
		}
		if !morePattern {
			break
		}
		pattern, name = patternRest, nameRest
	}
	return true
}

// markerList gives p.markers.
func (r *Respondent) markerList() *python.List {
	list := python.NewList()
	for _, m := range r.markers {
		if m.doubt == nil {
			list.Items = append(list.Items, m.name)
		} else {
			list.Items = append(list.Items, m.doubt)
		}
	}
	return list
}

// Markers returns the markers that the respondent surely has, in the order they were set.
func (r *Respondent) Markers() []string {
	var names []string
	for _, m := range r.markers {
		if m.doubt == nil {
			names = append(names, m.name)
		}
	}
	return names
}
