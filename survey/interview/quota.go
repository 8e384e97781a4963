package interview

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"canvass/survey"
	"canvass/survey/python"
)

// applyQuota puts the respondent into a cell of each table on a sheet. A table
// that cannot be decided is open, and the markers that it may set are unknown.
func (r *Respondent) applyQuota(quota *survey.Quota, doubt *python.Unknown) {
	if reason := r.program.unchecked(r.current); reason != "" {
		r.setMarkers(r.unknown(quota.Origin.Line, reason), "/"+quota.Sheet+"/*", anyPlusMarker)
		return
	}
	var taken []*quotaCell
	for _, table := range r.program.workbook.sheets[strings.ToLower(quota.Sheet)] {
		fitting, why := r.fittingCells(table, taken)
		if why = cmp.Or(doubt, why); why != nil {
			r.unknown(quota.Origin.Line, "the quota "+quota.Sheet+" depends on something unknown, so it is taken as open")
			r.mark(fitting, why)
			continue
		}
		chosen := r.chooseCells(table, fitting)
		switch {
		case len(fitting) == 0 && len(table.cells) > 0:
			r.setMarkers(nil, "NQ")
			r.finish(noCellEnd, "")
			return
		case len(chosen) == 0 && len(table.cells) > 0:
			r.overquota(quota)
			return
		}
		taken = append(taken, chosen...)
	}
	r.mark(taken, nil)
	r.cells = append(r.cells, taken...)
}

func (r *Respondent) overquota(quota *survey.Quota) {
	if r.program.labels[quota.Overquota] != nil {
		r.jump(quota.Overquota, nil)
		return
	}
	r.setMarkers(nil, "OQ")
	r.finish(survey.Overquota, "")
}

func (r *Respondent) isPlus(marker string) bool {
	return strings.EqualFold(r.program.workbook.defines[marker], plus)
}

func (r *Respondent) mark(cells []*quotaCell, doubt *python.Unknown) {
	for _, c := range cells {
		r.markers = append(r.markers, marker{c.path, doubt})
		for _, name := range c.markers {
			if r.isPlus(name) {
				r.markers = append(r.markers, marker{name, doubt})
			}
		}
	}
}

// fittingCells returns the cells whose conditions do not fail, and why that is
// unsure, if it is. A plus marker that an earlier table of the sheet handed out
// is kept to.
func (r *Respondent) fittingCells(table *quotaTable, taken []*quotaCell) (fitting []*quotaCell, unsure *python.Unknown) {
	verdicts := map[string]Verdict{}
	fails := func(name string) bool {
		verdict, done := verdicts[name]
		if !done && !r.isPlus(name) {
			var why *python.Unknown
			verdict, why = r.defined(name)
			verdicts[name], unsure = verdict, cmp.Or(unsure, why)
		}
		return verdict == False
	}
	held := func(name string) bool {
		return r.isPlus(name) && slices.ContainsFunc(taken, func(c *quotaCell) bool { return slices.Contains(c.markers, name) })
	}
	var kept []*quotaCell
	for _, c := range table.cells {
		if !slices.ContainsFunc(c.markers, fails) {
			if fitting = append(fitting, c); len(taken) > 0 && slices.ContainsFunc(c.markers, held) {
				kept = append(kept, c)
			}
		}
	}
	if len(kept) > 0 {
		return kept, unsure
	}
	return fitting, unsure
}

// defined tests a marker's condition. One that the workbook does not define must have been set.
func (r *Respondent) defined(name string) (Verdict, *python.Unknown) {
	condition := r.program.workbook.defines[name]
	if condition == "" {
		value, verdict := verdictOf(r.hasMarker(name))
		why, _ := value.(*python.Unknown)
		return verdict, why
	}
	defer r.stepAside()()
	return r.holds(r.program.code(&survey.Code{Text: condition, Origin: r.current.Head().Origin}, test), nil)
}

// chooseCells picks among the cells with room: by priority, then least filled, then by chance.
func (r *Respondent) chooseCells(table *quotaTable, fitting []*quotaCell) []*quotaCell {
	counts := r.driver.tally
	if float64(counts[table.key]) >= table.total {
		return nil
	}
	type candidate struct {
		*quotaCell
		count int
		lot   uint64
	}
	var open []candidate
	for _, c := range fitting {
		if count := counts[c.path]; float64(count) < c.limit {
			open = append(open, candidate{c, count, r.chance.Uint64()})
		}
	}
	var chosen []*quotaCell
	for len(chosen) < table.takes && len(open) > 0 {
		best := slices.MinFunc(open, func(a, b candidate) int {
			return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(a.count, b.count), cmp.Compare(a.lot, b.lot))
		})
		chosen, open = append(chosen, best.quotaCell), slices.DeleteFunc(open, func(c candidate) bool { return c == best })
	}
	return chosen
}

// add counts a completed interview.
func (t tally) add(cells []*quotaCell) {
	for i, c := range cells {
		if t[c.path]++; i == 0 || cells[i-1].table != c.table {
			t[c.table.key]++
		}
	}
}

// quotaCell gives getQuotaCells()[path]: the count, the limit and the number
// over quota. A cell that no workbook lists is open.
func (r *Respondent) quotaCell(t *python.Thread, path python.Value) python.Value {
	state := python.NewTuple(0, math.Inf(1), 0)
	if w := r.program.workbook; w != nil {
		if c := w.cells[t.Text(path)]; c != nil {
			if state.Items[0] = r.driver.tally[c.path]; !math.IsInf(c.limit, 1) {
				state.Items[1] = int(c.limit)
			}
		}
	}
	return r.trait(t, "how full a quota is", state)
}
