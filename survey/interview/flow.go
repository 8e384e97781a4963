package interview

import (
	"cmp"
	"fmt"
	"slices"

	"canvass/survey"
	"canvass/survey/python"
)

// cursor is a place in one block.
type cursor struct {
	block *node
	rest  []*node         // the children still to come, in this respondent's order
	doubt *python.Unknown // why the block may not be entered at all
	shown int             // how many of its moving children were entered
}

// detour is a jump that may or may not have been taken. All up to its target is in doubt.
type detour struct {
	target *node
	why    *python.Unknown
}

// possibleEnd is an end that something unknown may have brought about.
type possibleEnd struct {
	end survey.End
	why *python.Unknown
}

func (r *Respondent) enter(block *node, doubt *python.Unknown) {
	r.stack = append(r.stack, cursor{block: block, rest: r.children(block), doubt: doubt})
}

// advance runs the flow until a page is ready or the interview ends.
func (r *Respondent) advance() {
	r.page = r.page[:0]
	for r.going() {
		if len(r.stack) == 0 || r.finishes {
			if len(r.page) == 0 {
				if !r.finishes {
					r.current = nil
				}
				r.finish(survey.Complete, "")
			}
			return
		}
		top := &r.stack[len(r.stack)-1]
		if len(top.rest) == 0 {
			r.stack = r.stack[:len(r.stack)-1]
			continue
		}
		n := top.rest[0]
		top.rest = top.rest[1:]
		if r.visit(n, top) && len(r.page) > 0 {
			return
		}
	}
}

// visit runs one node and reports whether it ends the page.
func (r *Respondent) visit(n *node, in *cursor) (breaks bool) {
	r.current = n
	if r.detour.target == n {
		r.detour = detour{}
	}
	count := in.block.Node.(*survey.Block).Count
	counted := count > 0 && moves(n)
	if counted && in.shown >= count || !n.runsInPlace() {
		r.skip(n)
		return false
	}
	if r.driver.Reach != nil {
		if r.driver.Reach(r, n.Node); r.stopped {
			return false
		}
	}
	doubt := cmp.Or(in.doubt, r.detour.why)
	verdict, why := r.holds(n.cond, doubt)
	r.Steps = append(r.Steps, Step{Node: n.Node, Cond: verdict, InDoubt: doubt != nil})
	if verdict == False || !r.going() {
		r.skip(n)
		return false
	}
	if counted {
		in.shown++
	}
	return r.perform(n, cmp.Or(doubt, why))
}

// runsInPlace is false for a node that is only read, or runs at another moment.
func (n *node) runsInPlace() bool {
	switch source := n.Node.(type) {
	case *survey.NamedCondition, *survey.Resource:
		return false
	case *survey.Script:
		return source.When == survey.WhenReached
	}
	return true
}

func (r *Respondent) skip(n *node) {
	if r.detour.target != nil && n.contains(r.detour.target) {
		r.detour = detour{}
	}
}

// perform does what a node whose condition is not false does.
func (r *Respondent) perform(n *node, doubt *python.Unknown) (breaks bool) {
	switch source := n.Node.(type) {
	case *survey.PageBreak:
		return true
	case *survey.Block:
		r.enter(n, doubt)
	case *survey.Question:
		r.present(n.question, doubt)
	case *survey.Display:
		r.display(n, source, doubt)
	case *survey.Script:
		r.run(n.script, doubt)
	case *survey.Marker:
		r.setMarkers(doubt, source.Names...)
	case *survey.Terminate:
		if doubt == nil { // whoever goes on past it has none of its markers
			r.setMarkers(nil, source.Markers...)
		}
		r.end(survey.Terminated, doubt)
	case *survey.Jump:
		r.jump(source.Target, doubt)
	case *survey.Finish:
		if r.finishes = doubt == nil; source.Now || doubt != nil {
			r.end(survey.Complete, doubt)
		}
	case *survey.Quota:
		r.applyQuota(source, doubt)
	case *survey.Opaque:
		r.unknown(source.Origin.Line, r.program.unchecked(n))
	}
	return false
}

func (r *Respondent) display(n *node, source *survey.Display, doubt *python.Unknown) {
	if doubt == nil {
		r.show(&Prompt{Respondent: r, node: n})
	}
	if source.Final {
		r.end(finalTextEnd, doubt)
	}
}

func (r *Respondent) show(prompt *Prompt) {
	r.page = append(r.page, prompt)
	r.Steps[len(r.Steps)-1].Shown = true
}

func (r *Respondent) jump(label string, doubt *python.Unknown) {
	target := r.program.labels[label]
	switch {
	case target == nil:
		r.fault(r.current.Head().Origin.Line, fmt.Sprintf("the jump's target %q does not exist", label), doubt)
	case doubt == nil && r.circles():
		r.finish(survey.EndUnknown, fmt.Sprintf("line %d: the flow keeps jumping back to %s and may never end", r.current.Head().Origin.Line, label))
	case doubt == nil:
		r.stack = r.stack[:0]
		r.descend(target)
	case target.index > r.current.index && (r.detour.target == nil || target.index > r.detour.target.index):
		r.detour = detour{target, doubt}
	}
}

// The most times that one jump is followed before the flow counts as endless:
// in all, and with a page shown in between. Code loops with more turns than a
// respondent will sit through.
const (
	maxJumps          = 1000
	maxJumpsWithPages = 25
	maxStepsInCircle  = 1000    // nodes visited, past which a long circle of pages is not followed a third time
	maxSteps          = 500_000 // nodes visited, past which no jump is followed
)

// circles counts a jump, and reports whether it has been taken too often.
func (r *Respondent) circles() bool {
	if r.jumps == nil {
		r.jumps = map[*node]jumpCount{}
	}
	count, taken := r.jumps[r.current]
	if !taken {
		count.firstStep = len(r.Steps)
	}
	if count.all++; count.page != r.pages {
		count.withPages, count.page = count.withPages+1, r.pages
	}
	r.jumps[r.current] = count
	long := count.withPages > 2 && len(r.Steps)-count.firstStep > maxStepsInCircle
	return count.all > maxJumps || count.withPages > maxJumpsWithPages || long || len(r.Steps) > maxSteps
}

type jumpCount struct{ all, withPages, page, firstStep int }

// descend sets the stack so that target comes next. The conditions of the
// blocks around it are not tested.
func (r *Respondent) descend(target *node) {
	for n := target; n.parent != nil; n = n.parent {
		children, at := r.children(n.parent), n.position
		if children[at] != n { // they are shuffled
			at = slices.Index(children, n)
		}
		if n != target {
			at++
		}
		r.stack = append(r.stack, cursor{block: n.parent, rest: children[at:]})
	}
	slices.Reverse(r.stack)
}

// end ends the interview or, in doubt, notes that it may have.
func (r *Respondent) end(end survey.End, doubt *python.Unknown) {
	if doubt == nil {
		r.finish(end, "")
	} else {
		r.mayEnd(end, doubt)
	}
}

func (r *Respondent) mayEnd(end survey.End, why *python.Unknown) {
	if !slices.ContainsFunc(r.endings, func(e possibleEnd) bool { return e.end == end }) {
		r.endings = append(r.endings, possibleEnd{end, why})
	}
}

func (r *Respondent) finish(end survey.End, reason string) {
	if r.End != survey.NotEnded {
		return
	}
	r.End, r.Arrived, r.Reason = end, end, reason
	if r.current != nil {
		r.EndAt = r.current.Node
	}
	if end != survey.Stuck && end != survey.EndUnknown {
		r.runScripts(survey.WhenFinished)
	}
	if i := slices.IndexFunc(r.endings, func(e possibleEnd) bool { return e.end != end }); i >= 0 && end != survey.EndUnknown {
		why := r.endings[i].why
		r.End, r.Reason = survey.EndUnknown, Note{Line: why.Line, Reason: why.Reason}.String()
	}
	r.withdrawPage()
}

// withdrawPage takes back what was gathered for a page that will not be shown.
// A final text is the exception: the page that holds it is the last one.
func (r *Respondent) withdrawPage() {
	if text, ok := r.EndAt.(*survey.Display); ok && text.Final || r.EndAt == nil || r.refused() {
		return
	}
	for i, left := len(r.Steps)-1, len(r.page); left > 0; i-- {
		if r.Steps[i].Shown {
			r.Steps[i].Shown = false
			left--
		}
	}
	r.page = nil
}

// refused reports whether the page has been submitted and is still there.
func (r *Respondent) refused() bool { return len(r.page) > 0 && r.page[0].submitted }
