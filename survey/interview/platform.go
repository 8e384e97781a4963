package interview

import (
	"slices"
	"strings"
	"sync"

	"canvass/survey"
	"canvass/survey/markup"
	"canvass/survey/python"
)

// environment is a Respondent as its code sees it.
type environment Respondent

// Lookup finds a label, a URL variable or one of the platform's names.
func (e *environment) Lookup(t *python.Thread, name string) (python.Value, bool) {
	r := (*Respondent)(e)
	if value, ok := r.program.names[name]; ok {
		return value, true
	}
	if value, ok := platformNames()[name]; ok {
		return value, true
	}
	switch {
	case isRespondentName(name):
		return r.named(name)
	case r.program.isVariable(name):
		return r.variable(t, name), true
	case isPreimported(name):
		return t.Import(name), true
	}
	return nil, false
}

// Met records an unknown.
func (e *environment) Met(u *python.Unknown) { (*Respondent)(e).unknown(u.Line, u.Reason) }

// WroteBlind makes unknown each hidden question that no code fills by name.
func (e *environment) WroteBlind(u *python.Unknown) { e.blind = u }

func isRespondentName(name string) bool {
	switch name {
	case "this", "thisQuestion", "qualified", "terminated", "overquota", "row", "col", "choice":
		return true
	}
	return false
}

func (r *Respondent) named(name string) (python.Value, bool) {
	switch name {
	case "qualified":
		return r.Arrived == survey.Complete, true
	case "terminated":
		return r.Arrived == survey.Terminated, true
	case "overquota":
		return r.Arrived == survey.Overquota, true
	case "this", "thisQuestion":
		if r.current != nil && r.current.question != nil {
			return r.current.question.whole, true
		}
	}
	return nil, false
}

func (r *Respondent) variable(t *python.Thread, name string) python.Value {
	if value, ok := r.driver.Variables[name]; ok {
		return value
	}
	if name == "list" && (!r.driver.Anyone || len(r.program.survey.Entry.Sources) < 2) {
		return r.source().List
	}
	return r.trait(t, "the URL variable "+name, "")
}

// trait returns value, or an unknown when the respondent stands for anyone.
func (r *Respondent) trait(t *python.Thread, what string, value python.Value) python.Value {
	if r.driver.Anyone {
		return t.Unknown(what + " differs from one interview to the next")
	}
	return value
}

// source returns the sample source that the respondent came from.
func (r *Respondent) source() survey.SampleSource {
	entry := r.program.survey.Entry
	for _, list := range []string{r.driver.Variables["list"], entry.Default} {
		if i := slices.IndexFunc(entry.Sources, func(s survey.SampleSource) bool { return s.List == list }); i >= 0 {
			return entry.Sources[i]
		}
	}
	if len(entry.Sources) > 0 {
		return entry.Sources[0]
	}
	return survey.SampleSource{}
}

var (
	platformOnce  sync.Once
	platformTable map[string]python.Value
)

// platformNames cannot be a sync.OnceValue, since what it holds refers back to it.
func platformNames() map[string]python.Value {
	platformOnce.Do(func() {
		platformTable = map[string]python.Value{"p": persistentObject{}}
		for _, name := range []string{"gv", "res", "pipe", "condition", "allQuestions", "device"} {
			platformTable[name] = namespace(name)
		}
		for _, fn := range platformFunctions() {
			platformTable[fn.Name] = fn
		}
	})
	return platformTable
}

func platformFunctions() []*python.Func {
	nothing := func(*python.Thread, python.Args) python.Value { return nil }
	return []*python.Func{
		{Name: "error", Call: refuseAnswer, Lenient: true},
		{Name: "hasMarker", Call: func(t *python.Thread, a python.Args) python.Value {
			return respondentOf(t).hasMarker(t.Text(t.Arg(a, 0)))
		}},
		{Name: "setMarker", Call: setMarker, Lenient: true},
		{Name: "removeMarker", Call: func(t *python.Thread, a python.Args) python.Value {
			respondentOf(t).removeMarker(t.Text(t.Arg(a, 0)), t.Doubt())
			return nil
		}},
		{Name: "getMarker", Call: func(t *python.Thread, a python.Args) python.Value {
			r := respondentOf(t)
			return r.trait(t, "how full a quota is", r.driver.tally[t.Text(t.Arg(a, 0))])
		}},
		{Name: "timeSpent", Call: func(t *python.Thread, _ python.Args) python.Value {
			r := respondentOf(t)
			return r.trait(t, "the time spent", float64(r.pages*secondsPerPage))
		}},
		{Name: "ishuffle", Call: func(t *python.Thread, a python.Args) python.Value {
			list := python.NewList(slices.Clone(t.Items(t.Arg(a, 0)))...)
			t.Call(t.Import("random").(python.Object).Attr(t, "shuffle"), list)
			return list
		}},
		{Name: "open", Call: openFile},
		{Name: "File", Call: openTable},
		{Name: "setLanguage", Call: nothing},
		{Name: "setExtra", Call: nothing},
	}
}

// refuseAnswer is error(). A refusal that may not happen is no refusal.
func refuseAnswer(t *python.Thread, args python.Args) python.Value {
	prompt := respondentOf(t).validating
	if prompt == nil || t.Doubt() != nil {
		return nil
	}
	message, ok := args.Or(0, "message", nil).(string)
	if message = markup.Plain(message); !ok || message == "" {
		message = "The answer is not accepted."
	}
	prompt.refuse("%s", message)
	return nil
}

// persistentObject is p, whose attributes last from page to page.
type persistentObject struct{}

func (persistentObject) Attr(t *python.Thread, name string) python.Value {
	r := respondentOf(t)
	if value, ok := r.persistent[name]; ok {
		return value
	}
	switch name {
	case "markers":
		return r.markerList()
	case "get":
		return &python.Func{Name: name, Call: func(t *python.Thread, a python.Args) python.Value {
			if value, ok := r.persistent[t.Text(t.Arg(a, 0))]; ok {
				return value
			}
			return a.Or(1, "", nil)
		}}
	}
	if unknown, ok := r.persistent[python.Subscripted]; ok {
		return unknown
	}
	return t.Raise("AttributeError", "p.%s has not been set", name)
}

func (persistentObject) SetAttr(t *python.Thread, name string, value python.Value) {
	respondentOf(t).persist(name, value)
}

func (p persistentObject) Index(t *python.Thread, key python.Value) python.Value {
	return p.Attr(t, t.Text(key))
}

func (p persistentObject) SetIndex(t *python.Thread, key, value python.Value) {
	if unknown, ok := key.(*python.Unknown); ok {
		key, value = python.Subscripted, unknown
	}
	p.SetAttr(t, t.Text(key), value)
}

func (persistentObject) Items(t *python.Thread) (names []python.Value) {
	for name := range respondentOf(t).persistent {
		names = append(names, name)
	}
	slices.SortFunc(names, func(a, b python.Value) int { return strings.Compare(a.(string), b.(string)) })
	return names
}

// namespace is a dotted path into the platform, such as gv.survey.
type namespace string

const quotaCells namespace = "getQuotaCells()"

func (n namespace) Index(t *python.Thread, key python.Value) python.Value {
	if unknown, ok := key.(*python.Unknown); ok && n == "allQuestions" {
		return unknown.Anything()
	}
	if n == quotaCells {
		return respondentOf(t).quotaCell(t, key)
	}
	return n.Attr(t, t.Text(key))
}

func (n namespace) Attr(t *python.Thread, name string) python.Value {
	r := respondentOf(t)
	switch n {
	case "res", "pipe", "condition", "allQuestions":
		if value, ok := r.labelled(t, n, name); ok {
			return value
		}
		return n.lacks(t, name)
	case "device", "gv.request.device":
		return r.deviceTest(t, name)
	case "gv.survey.root.state":
		return r.trait(t, "the survey's state", string(r.program.survey.State) == name)
	}
	returning := func(value python.Value) python.Value {
		return &python.Func{Name: name, Call: func(*python.Thread, python.Args) python.Value { return value }}
	}
	switch path := string(n) + "." + name; path {
	case "gv.request", "gv.request.device", "gv.survey", "gv.survey.root", "gv.survey.root.state", "gv.survey.root.quota":
		return namespace(path)
	case "gv.survey.path":
		return "survey"
	case "gv.isSST", "gv.isStaff", "gv.isUser":
		return returning(r.trait(t, "whether the respondent is a real one", false))
	case "gv.survey.root.quota.getQuotaCells":
		return returning(quotaCells)
	default:
		return t.Unmodelled(path)
	}
}

// lacks gives what code gets for a label that the program does not have.
func (n namespace) lacks(t *python.Thread, label string) python.Value {
	switch n {
	case "res": // a company's theme may define resources too
		return t.Unknown("the resource " + label + " is not defined in the program")
	case "allQuestions":
		return t.Raise("KeyError", "there is no question %s", label)
	}
	return t.Raise("AttributeError", "there is no %s %s", n, label)
}

// labelled finds a resource, pipe, named condition or question.
func (r *Respondent) labelled(t *python.Thread, in namespace, label string) (python.Value, bool) {
	switch n := r.program.labels[label]; {
	case in == "res":
		return r.resource(label)
	case n == nil:
	case in == "allQuestions" && n.question != nil:
		return n.question.whole, true
	case in == "pipe":
		return r.pipe(label, t.Line()), true
	case in == "condition":
		if _, ok := n.Node.(*survey.NamedCondition); ok && n.cond != nil {
			value, _ := r.run(n.cond, nil)
			return value, true
		}
	}
	return nil, false
}

// deviceTest gives device.desktop and device.isSmartphone(), and their kin.
func (r *Respondent) deviceTest(t *python.Thread, name string) python.Value {
	kind, isCall := strings.CutPrefix(name, "is")
	var value python.Value
	switch device := r.driver.Device; strings.ToLower(kind) {
	case "desktop":
		value = device == Desktop
	case "smartphone", "tablet", "featurephone":
		value = strings.EqualFold(string(device), kind)
	case "mobile", "mobiledevice":
		value = device != Desktop
	default:
		return t.Unmodelled("device." + name)
	}
	if value = r.trait(t, "the device", value); !isCall {
		return value
	}
	return &python.Func{Name: name, Call: func(*python.Thread, python.Args) python.Value { return value }}
}
