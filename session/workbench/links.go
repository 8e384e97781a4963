package workbench

import (
	"context"

	"canvass/session/api"
	"canvass/survey"
	"canvass/survey/audit/uses"
	"canvass/survey/program"
)

// Links is how one label of the buffer is tied to the others.
type Links struct {
	Label         string // "" when there is none at the place asked about
	ReadBy, Reads []uses.Link
}

// Links returns what reads a label and what it reads. The label is word if
// there is one by that name, or else that of the innermost element at a line.
func (w *Workbench) Links(ctx context.Context, line int, word string) (Links, error) {
	model, err := program.Read(w.doc.Snapshot().New.String())
	if err != nil {
		return Links{}, err
	}
	index := uses.Of(model)
	node := index.Node(word)
	if node == nil {
		if node = nodeAt(model, line); node == nil {
			return Links{}, nil
		}
	}
	files, _ := api.EngineOptions(ctx, w.backend, model.Source) // the program's own links are worth showing without the quotas
	label := node.Head().Label
	if label == "" {
		return Links{Label: "this element", Reads: index.Sources(node)}, nil
	}
	return Links{Label: label, ReadBy: index.Dependents(label, files.Quotas), Reads: index.Sources(node)}, nil
}

// nodeAt returns the innermost node at a line; of a loop's copies, the first.
func nodeAt(model *survey.Survey, line int) (found survey.Node) {
	for n := range model.All() {
		at := n.Head().Origin
		if at.Line <= line && line <= at.EndLine && (found == nil || at.EndLine-at.Line < found.Head().Origin.EndLine-found.Head().Origin.Line) {
			found = n
		}
	}
	return found
}
