// Package confirmit reads a ConfirmIt (Forsta Plus) export into the neutral
// model, far enough to outline it, check its references and compare its
// wording and options. Its scripts are carried as text and never run.
//
// No schema of the export is published, so a setting is taken from an
// attribute or from a child element of the same name, whichever is there.
package confirmit

import (
	"cmp"
	"fmt"
	"strings"

	"canvass/survey"
	"canvass/survey/markup"
)

// Root is the name of an export's outermost element.
const Root = "Project"

// Read reads an export. It fails only past a limit: whatever is broken in the
// text is among the survey's Problems.
func Read(text string) (*survey.Survey, error) {
	doc, err := markup.Parse(text, markup.Options{MaxElements: maxWritten})
	if err != nil {
		return nil, err
	}
	r := reader{
		doc: doc, survey: &survey.Survey{Format: survey.ConfirmIt, Source: text},
		entities: map[string]*markup.Element{}, names: map[string]*markup.Element{},
		called: map[*markup.Element]bool{}, languages: map[string]int{}, places: map[*survey.Question]int{},
	}
	for _, e := range doc.Errors {
		r.problem(survey.SyntaxError, e.In, e.Range, "%s", e.Message)
	}
	r.collect(doc.Top)
	project := doc.Top.Child(Root)
	r.survey.Title = r.setting(project.Child("ProjectInfo"), "Name")
	r.language = cmp.Or(r.setting(project.Child("ProjectInfo"), "DefaultLanguage"), r.language)
	r.survey.Flow = r.routing(project.Child("Questionnaire"))
	if r.elements > survey.MaxElements {
		return nil, fmt.Errorf("the program has more than %d elements once its lists are expanded, which is the limit", survey.MaxElements)
	}
	r.checkReferences()
	return r.survey, nil
}

// maxWritten allows for the several XML elements that an export spends on each one of the model.
const maxWritten = 5 * survey.MaxElements

type reader struct {
	doc       *markup.Document
	survey    *survey.Survey
	entities  map[string]*markup.Element // by EntityId
	names     map[string]*markup.Element // by variable name
	blocks    []*markup.Element          // the callable, start and end blocks
	called    map[*markup.Element]bool
	languages map[string]int // how many texts each has
	language  string
	codes     []placedCode
	places    map[*survey.Question]int // how far into the routing each stands
	elements  int
	depth     int
}

// collect indexes the export, and finds the language that it has most text in.
func (r *reader) collect(parent *markup.Element) {
	for _, e := range parent.Children {
		if id := e.Get("EntityId"); id != "" && r.entities[id] == nil {
			r.entities[id] = e
		}
		if language := e.Get("Language"); language != "" {
			if r.languages[language]++; r.languages[language] > r.languages[r.language] {
				r.language = language
			}
		}
		switch e.Name {
		case "Name":
			r.names[strings.ToLower(r.content(e))] = parent
		case "CallableBlock", "StartBlock", "EndBlock":
			r.blocks = append(r.blocks, e)
		}
		r.collect(e)
	}
}

func (r *reader) content(e *markup.Element) string { return strings.TrimSpace(r.doc.Content(e)) }

func (r *reader) setting(e *markup.Element, name string) string {
	return cmp.Or(e.Get(name), r.content(e.Child(name)))
}

func (r *reader) on(e *markup.Element, name string) bool {
	return strings.EqualFold(r.setting(e, name), "true")
}

func (r *reader) originAt(e *markup.Element, at markup.Range) survey.Origin {
	return survey.Origin{Line: r.doc.Lines.Of(at.Start), EndLine: r.doc.Lines.Of(max(at.Start, at.End-1)), Element: e}
}

func (r *reader) header(e *markup.Element) survey.Header {
	r.elements++
	return survey.Header{Label: r.content(e.Child("Name")), Origin: r.originAt(e, e.Range)}
}

func (r *reader) problem(kind survey.ProblemKind, e *markup.Element, at markup.Range, format string, args ...any) {
	p := survey.Problem{Kind: kind, Message: fmt.Sprintf(format, args...), Origin: r.originAt(e, at)}
	for ; e != nil && p.Label == ""; e = e.Parent {
		p.Label = r.content(e.Child("Name"))
	}
	if n := len(r.survey.Problems); n == 0 || r.survey.Problems[n-1] != p {
		r.survey.Problems = append(r.survey.Problems, p)
	}
}

// code returns the script in a child of e, or nil if there is none.
func (r *reader) code(e *markup.Element, name string) *survey.Code {
	child := e.Child(name)
	if r.content(child) == "" {
		return nil
	}
	code := &survey.Code{Text: r.doc.Content(child), Origin: r.originAt(child, child.Inner)}
	r.codes = append(r.codes, placedCode{code.Text, child, r.elements, name == "ScriptCode" || name == "ValidationCode"})
	return code
}

// condition reads a script, or stands in for logic that is written only in structured form.
func (r *reader) condition(e *markup.Element, script, structured string) *survey.Condition {
	if code := r.code(e, script); code != nil {
		return &survey.Condition{Code: code}
	}
	if p := e.Child(structured); p != nil && len(p.Children) > 0 {
		return &survey.Condition{Code: &survey.Code{Text: "/* set in the expression builder */", Origin: r.originAt(p, p.Range)}}
	}
	return nil
}

// routing reads the start block, the routing and the end block. Blocks that
// nothing calls come last, switched off.
func (r *reader) routing(questionnaire *markup.Element) []survey.Node {
	var flow []survey.Node
	add := func(name string, off bool) {
		for _, e := range r.blocks {
			if e.Name == name && !r.called[e] {
				b := r.block(e)
				if off {
					b.Cond = &survey.Condition{Code: &survey.Code{Text: "false", Origin: b.Origin}}
				}
				flow = append(flow, b)
			}
		}
	}
	add("StartBlock", false)
	flow = append(flow, r.nodes(questionnaire.Child("Routing"))...)
	add("EndBlock", false)
	add("CallableBlock", true)
	return flow
}

// nodes reads the nodes in an element, which may hold them in a <Nodes>.
func (r *reader) nodes(parent *markup.Element) []survey.Node {
	if parent = cmp.Or(parent.Child("Nodes"), parent); parent == nil {
		return nil
	}
	r.depth++
	defer func() { r.depth-- }()
	var nodes []survey.Node
	for _, e := range parent.Children {
		if r.elements <= survey.MaxElements && !r.on(e, "Deleted") {
			nodes = append(nodes, r.node(e)...)
		}
	}
	return nodes
}

func (r *reader) node(e *markup.Element) []survey.Node {
	var n survey.Node
	switch e.Name {
	case "Single", "Multi", "Grid", "Open":
		n = r.question(e)
	case "Info":
		d := &survey.Display{Header: r.header(e)}
		d.Text, _ = r.formText(e)
		d.Cond, n = r.condition(e, "QuestionMask", "QuestionMaskPredicate"), d
	case "Condition":
		return r.branches(e)
	case "Folder", "Page", "InlineBlock", "Grid3D", "CallableBlock":
		n = r.block(e)
	case "Loop":
		n = r.loop(e)
	case "CallBlock":
		n = r.call(e)
	case "Script":
		n = r.script(e)
	case "Stop":
		n = r.stop(e)
	case "Telephone", "Email", "FileUpload":
		n = &survey.Opaque{Header: r.header(e), What: e.Name}
	default:
		return nil
	}
	return []survey.Node{n}
}

// block reads a container. Only a 3D grid's name is a variable; the others' are captions.
func (r *reader) block(e *markup.Element) *survey.Block {
	r.called[e] = true
	b := &survey.Block{Header: r.header(e)}
	if b.Title = b.Label; e.Name != "Grid3D" {
		b.Label = ""
	}
	b.Cond = r.condition(e, "QuestionMask", "QuestionMaskPredicate")
	b.Children = r.nodes(e)
	return b
}

func (r *reader) branches(e *markup.Element) []survey.Node {
	yes := &survey.Block{Header: r.header(e)}
	yes.Cond = r.condition(e, "Expression", "Predicate")
	yes.Children = r.nodes(e.Child("TrueNodes"))
	otherwise := e.Child("FalseNodes")
	if otherwise == nil || len(otherwise.Children) == 0 || strings.EqualFold(r.setting(e, "ElseEnabled"), "false") {
		return []survey.Node{yes}
	}
	no := &survey.Block{Header: r.header(otherwise), Children: r.nodes(otherwise)}
	if yes.Cond != nil {
		no.Cond = &survey.Condition{Code: &survey.Code{Text: "!(" + yes.Cond.Code.Text + "\n)", Origin: yes.Cond.Code.Origin}}
	}
	return []survey.Node{yes, no}
}

// loop reads a loop as one pass, since its questions keep their names in all of them.
func (r *reader) loop(e *markup.Element) survey.Node {
	b := &survey.Block{Header: r.header(e), Loop: true}
	r.code(e, "PrecodeMask")
	b.Children = []survey.Node{&survey.Block{Header: survey.Header{Origin: b.Origin}, Pass: &survey.Pass{}, Children: r.nodes(e)}}
	return b
}

// call reads a block where it is first called, so that each question is read once.
func (r *reader) call(e *markup.Element) survey.Node {
	id := r.setting(e, "BlockToCallEntityId")
	target := r.entities[id]
	if target == nil {
		r.problem(survey.UndefinedReference, e, e.Tag, "there is no block with the id %q to call", id)
	}
	if target == nil || target.Name != "CallableBlock" || r.called[target] || r.depth > markup.MaxDepth {
		return &survey.Opaque{Header: survey.Header{Origin: r.header(e).Origin}, What: "call of block " + cmp.Or(r.content(target.Child("Name")), id)}
	}
	return r.block(target)
}

func (r *reader) script(e *markup.Element) survey.Node {
	s := &survey.Script{Header: survey.Header{Origin: r.header(e).Origin}}
	if code := r.code(e, "ScriptCode"); code != nil {
		s.Code = *code
	}
	return s
}

func (r *reader) stop(e *markup.Element) survey.Node {
	h := survey.Header{Origin: r.header(e).Origin}
	if kind := r.setting(e, "StopType"); kind == "Screened" || kind == "QuotaFull" {
		return &survey.Terminate{Header: h, Reason: kind}
	}
	return &survey.Finish{Header: h}
}
