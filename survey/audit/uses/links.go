package uses

import (
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/python"
	"canvass/survey/sheet"
)

// Link is one way in which a label depends on another.
type Link struct {
	Label string `json:"label"` // the other end; for code with no label, what kind it is
	Role  Role   `json:"role"`
	Code  string `json:"code"`           // the line of code that makes the link
	Line  int    `json:"line,omitempty"` // where to look; 0 for a line of the quota workbook
	Via   string `json:"via,omitempty"`  // the hidden variable or named condition between them
}

// text returns the line of code that holds a use.
func (u Use) text() string {
	if !u.Body {
		return strings.Join(strings.Fields(u.Code.Text), " ")
	}
	lines := strings.Split(u.Code.Text, "\n")
	return strings.TrimSpace(lines[min(max(u.Line-u.Code.Origin.Line, 0), len(lines)-1)])
}

func (u Use) owner() string {
	if u.Label() != "" || u.Node == nil || u.Node.Head().Origin.Element == nil {
		return u.Label()
	}
	return "<" + u.Node.Head().Origin.Element.Name + ">"
}

// Dependents returns what reads a label, and what reads the hidden variables,
// named conditions and pipes that are worked out from it. The quota workbook
// may be nil.
func (x *Index) Dependents(label string, quotas []sheet.Sheet) []Link {
	var links []Link
	seen := map[Link]bool{}
	add := func(l Link, via string) {
		if via != label {
			l.Via = via
		}
		if key := (Link{Label: l.Label, Role: l.Role, Via: l.Via, Line: l.Line}); !seen[key] {
			seen[key], links = true, append(links, l)
		}
	}
	markers := quotaMarkers(quotas)
	names := []string{label}
	for i := 0; i < len(names); i++ {
		for _, u := range x.Naming(names[i]) {
			if u.Write || u.Label() == names[i] {
				continue
			}
			add(Link{Label: u.owner(), Role: u.Role, Code: u.text(), Line: u.Line}, names[i])
			for _, name := range x.derived(u) {
				if !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
		for _, marker := range markers[names[i]] {
			add(marker, names[i])
		}
	}
	return links
}

// derived returns the labels whose values come from the code that holds a use.
func (x *Index) derived(u Use) []string {
	switch u.Node.(type) {
	case *survey.NamedCondition, *survey.Pipe:
		return []string{u.Label()}
	}
	if u.Role != Script {
		return nil
	}
	if q, ok := u.Node.(*survey.Question); ok && q.Hidden {
		return append([]string{q.Label}, x.written[u.Code]...)
	}
	return x.written[u.Code]
}

// quotaMarkers returns the markers of the Defines sheet, by the labels that they read.
func quotaMarkers(quotas []sheet.Sheet) map[string][]Link {
	markers := map[string][]Link{}
	for _, s := range quotas {
		for _, row := range s.Rows {
			if !strings.EqualFold(s.Name, "defines") || len(row) < 2 {
				continue
			}
			if condition, err := python.ParseExpr(row[1]); err == nil {
				for _, ref := range condition.Facts().Refs {
					markers[ref.Name] = append(markers[ref.Name], Link{Label: row[0], Role: Quota, Code: row[1]})
				}
			}
		}
	}
	return markers
}

// Sources returns the labelled things that a node reads, each at its own line.
func (x *Index) Sources(n survey.Node) []Link {
	var links []Link
	for _, u := range x.All {
		source := x.nodes[u.Name]
		if u.Node != n || source == nil || source == n || u.Write {
			continue
		}
		l := Link{Label: u.Name, Role: u.Role, Code: u.text(), Line: source.Head().Origin.Line}
		if !slices.ContainsFunc(links, func(other Link) bool { return other.Label == l.Label && other.Role == l.Role }) {
			links = append(links, l)
		}
	}
	return links
}

// Node returns the first node with a label, or nil.
func (x *Index) Node(label string) survey.Node { return x.nodes[label] }

// How says what kind of link it is: "mask", or "condition, through hAge".
func (l Link) How() string {
	if l.Via == "" {
		return string(l.Role)
	}
	return string(l.Role) + ", through " + l.Via
}
