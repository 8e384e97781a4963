package scenario

import (
	"maps"
	"slices"

	"canvass/survey"
	"canvass/survey/route"
)

const noRespondent = "no respondent was found who is certain to be asked it"

// find returns a respondent who meets a goal, or nil. Where a given question
// is itself masked, they pick all they can at its source: a program that masks
// by the wrong question then gives itself away, and the search stays short.
func (p *planner) find(goal route.Goal) *route.Path {
	roomy := maps.Clone(goal.Given)
	for q := range goal.Given {
		p.widen(roomy, q)
	}
	for _, given := range []route.Respondent{roomy, goal.Given}[:1+rank(len(roomy) > len(goal.Given))] {
		goal.Given = given
		if path, outcome := p.Find(goal); outcome == route.Found {
			return path
		}
	}
	return nil
}

func (p *planner) widen(given route.Respondent, q *survey.Question) {
	for _, mask := range []*survey.Mask{q.Rows.Mask, q.Cols.Mask} {
		if mask == nil || mask.From == nil || mask.Exclude || mask.From.Type != survey.Multi || mask.From.IsGrid() {
			continue
		}
		if _, fixed := given[mask.From]; !fixed {
			given[mask.From] = route.Usual(mask.From, route.ShapeOf(mask.From), true)
			p.widen(given, mask.From)
		}
	}
}

// asking finds a respondent who is certain to be asked q, and meets the rest of a goal.
func (p *planner) asking(q *survey.Question, goal route.Goal) (*route.Path, *route.Step) {
	goal.Reach, goal.Asked = q, true
	path := p.find(goal)
	if path == nil || path.At(q) == nil || path.At(q).Holds != route.True {
		return nil, nil
	}
	return path, path.At(q)
}

// meeting is asking for the first of some rules that anyone meets.
func (p *planner) meeting(q *survey.Question, rules ...survey.Rule) (*route.Path, *route.Step) {
	for _, rule := range rules {
		var reads route.Reads
		reads.AddCondition(&survey.Condition{Rule: rule})
		goal := route.Goal{Meet: rule}
		if len(reads) == 1 { // then the answer can be chosen, with no search
			from := reads[0].Question
			candidates, _ := route.Candidates(reads[0], route.ShapeOf(from))
			at := slices.IndexFunc(candidates, func(r route.Response) bool { return answering(r).Meet(rule) == route.True })
			if at < 0 {
				continue
			}
			goal.Given = route.Respondent{from: candidates[at]}
		}
		if path, step := p.asking(q, goal); path != nil {
			return path, step
		}
	}
	return nil, nil
}

// answering is a respondent who gives r, to test a rule about one question.
func answering(r route.Response) route.Answers {
	return func(*survey.Question) (route.Response, route.Truth) { return r, route.True }
}
