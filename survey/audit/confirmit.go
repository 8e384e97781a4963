package audit

import (
	"cmp"
	"slices"

	"canvass/survey"
)

// listLogic lists the routing of a program whose scripts cannot be run: each
// instruction of the questionnaire that asks for some, and the rest in one line.
func (a *auditor) listLogic() {
	if a.Program.Format != survey.ConfirmIt {
		return
	}
	const reason = "ConfirmIt's logic is not run"
	a.unchecked("", "Conditions, masks, pipes and scripts", reason+"; only the names and codes that it reads were checked")
	routing := []survey.Topic{survey.AboutBase, survey.AboutTerminate, survey.AboutSkip, survey.AboutMask, survey.AboutPipe}
	for _, n := range a.spec.nodes {
		switch n := n.(type) {
		case *survey.Block:
			if n.Cond != nil {
				a.unchecked(cmp.Or(n.Label, n.Title), n.Cond.Words, reason)
			}
		case *survey.Question:
			for _, instruction := range n.Instructions {
				if slices.ContainsFunc(instruction.Topics, func(t survey.Topic) bool { return slices.Contains(routing, t) }) {
					a.unchecked(a.labelOf(n), instruction.Text, reason)
				}
			}
			for _, insert := range n.Inserts {
				a.unchecked(a.labelOf(n), insert.Placeholder, reason)
			}
		}
	}
}
