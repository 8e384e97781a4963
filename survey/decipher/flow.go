package decipher

import (
	"slices"
	"strconv"
	"strings"

	"canvass/survey"
	"canvass/survey/markup"
)

func (r *reader) flow(parent *markup.Element) []survey.Node {
	var nodes []survey.Node
	for _, e := range parent.Children {
		if r.overLimit() {
			break
		}
		if e.Name == "survey" {
			r.root(e)
			nodes = append(nodes, r.flow(e)...)
		} else if n := r.node(e); n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// node returns nil for an element that plays no part in an interview.
func (r *reader) node(e *markup.Element) survey.Node {
	switch e.Name {
	case "suspend":
		return &survey.PageBreak{Header: r.header(e)}
	case "block":
		return r.block(e)
	case "loop":
		return r.loop(e)
	case "html", "comment":
		if !r.shown(e) {
			return &survey.Landmark{Header: r.header(e)}
		}
		return &survey.Display{Header: r.header(e), Text: r.text(e), Final: r.on(e, "final")}
	case "term":
		return &survey.Terminate{Header: r.header(e), Reason: r.text(e).Plain, Markers: r.names(e, "markers")}
	case "goto":
		return &survey.Jump{Header: r.header(e), Target: r.attr(e, "target")}
	case "finish":
		return &survey.Finish{Header: r.header(e), Now: r.on(e, "now")}
	case "label":
		return &survey.Landmark{Header: r.header(e)}
	case "exec":
		return r.script(e)
	case "quota":
		return &survey.Quota{Header: r.header(e), Sheet: r.attr(e, "sheet"), Overquota: r.attr(e, "overquota")}
	case "marker":
		return &survey.Marker{Header: r.header(e), Names: r.names(e, "name")}
	case "pipe":
		return r.pipe(e)
	case "condition":
		return &survey.NamedCondition{Header: r.header(e)}
	case "res":
		return r.resource(e)
	case "samplesources":
		r.sampleSources(e)
		return nil
	case "logic":
		return &survey.Opaque{Header: r.header(e), What: "the plug-in " + r.attr(e, "uses")}
	case "style":
		if r.hasBrowserCode(e) {
			return &survey.Opaque{Header: r.header(e), What: "browser script"}
		}
		return nil
	}
	switch {
	case isQuestion(e.Name):
		return r.question(e)
	case e.Attr("label") != nil && !IsElement(e.Name):
		return &survey.Opaque{Header: r.header(e), What: "the element <" + e.Name + ">"}
	}
	return nil
}

func (r *reader) root(e *markup.Element) {
	r.survey.Title = r.attr(e, "alt")
	r.survey.State = survey.State(strings.ToLower(r.attr(e, "state")))
	r.survey.Entry.Variables = r.names(e, "extraVariables")
}

func (r *reader) block(e *markup.Element) *survey.Block {
	b := r.group(e)
	b.Children = r.flow(e)
	return b
}

// group reads what a block and a loop have in common.
func (r *reader) group(e *markup.Element) *survey.Block {
	count, _ := strconv.Atoi(r.attr(e, "count"))
	return &survey.Block{
		Header:  r.header(e),
		Title:   r.attr(e, "builder:title"),
		Shuffle: r.on(e, "randomizeChildren"),
		Count:   count,
		Moves:   r.on(e, "randomize"),
	}
}

func (r *reader) script(e *markup.Element) *survey.Script {
	when := survey.When(r.attr(e, "when"))
	if when == "finishedPost" {
		when = survey.WhenFinished
	}
	return &survey.Script{Header: r.header(e), When: when, Code: r.bodyCode(e)}
}

func (r *reader) resource(e *markup.Element) *survey.Resource {
	return &survey.Resource{Header: r.header(e), Text: r.text(e)}
}

func (r *reader) pipe(e *markup.Element) *survey.Pipe {
	p := &survey.Pipe{Header: r.header(e)}
	for _, c := range e.Children {
		if c.Name == "case" {
			p.Cases = append(p.Cases, r.cell(c))
		}
	}
	return p
}

// shown reads "where": code fills what has "execute", and a list of places
// that leaves out the survey keeps it off the screen.
func (r *reader) shown(e *markup.Element) bool {
	places := slices.DeleteFunc(r.names(e, "where"), func(place string) bool { return place == "notdp" })
	return len(places) == 0 || slices.Contains(places, "survey") && !slices.Contains(places, "execute")
}

func (r *reader) hasBrowserCode(style *markup.Element) bool {
	return strings.HasSuffix(style.Get("name"), ".js") || style.Get("wrap") == "ready" ||
		strings.Contains(style.Inner.Of(r.doc.Text), "<script")
}

func (r *reader) sampleSources(e *markup.Element) {
	r.survey.Entry.Default = r.attr(e, "default")
	for _, s := range e.Children {
		if s.Name != "samplesource" {
			continue
		}
		source := survey.SampleSource{List: r.attr(s, "list"), Title: r.part(s, "title").Plain, Origin: r.origin(s)}
		for _, c := range s.Children {
			switch c.Name {
			case "var":
				source.Variables = append(source.Variables, r.attr(c, "name"))
			case "exit":
				source.Exits = append(source.Exits, survey.Exit{Header: r.header(c), Text: r.text(c), URL: r.attr(c, "url")})
			}
		}
		r.survey.Entry.Sources = append(r.survey.Entry.Sources, source)
	}
}
