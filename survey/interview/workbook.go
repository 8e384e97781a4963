package interview

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"canvass/survey/sheet"
)

// workbook is what quota.xls says.
type workbook struct {
	defines map[string]string        // a marker's condition, or plus
	sheets  map[string][]*quotaTable // by name, in lower case
	cells   map[string]*quotaCell    // by path
}

// plus is the definition of a marker that the platform hands out.
const plus = "plus"

type quotaTable struct {
	key   string  // under which its total is tallied
	takes int     // the most cells that one respondent is put in
	total float64 // the most respondents in all
	cells []*quotaCell
}

type quotaCell struct {
	table    *quotaTable
	path     string // "/Sheet/marker", which is also the marker that it sets
	markers  []string
	limit    float64
	priority int
}

// tally counts the completed interviews in each quota cell and table.
type tally map[string]int

func readWorkbook(sheets []sheet.Sheet) *workbook {
	if len(sheets) == 0 {
		return nil
	}
	w := &workbook{defines: map[string]string{}, sheets: map[string][]*quotaTable{}, cells: map[string]*quotaCell{}}
	for _, s := range sheets {
		if !strings.EqualFold(s.Name, "defines") {
			w.sheets[strings.ToLower(s.Name)] = w.readTables(s)
			continue
		}
		for row := range s.Rows {
			w.defines[strings.TrimSpace(s.Cell(row, 0))] = strings.TrimSpace(s.Cell(row, 1))
		}
	}
	return w
}

// readTables reads the tables of a sheet. A heading has one # for each column
// of markers down the side, and then the markers along the top, if any.
func (w *workbook) readTables(s sheet.Sheet) (tables []*quotaTable) {
	var side, top []string
	for _, row := range s.Rows {
		row = trimmed(row)
		switch {
		case len(row) == 0:
			side = nil
		case strings.HasPrefix(row[0], "#"):
			tables = append(tables, newTable(row[0], s.Name+"#"+strconv.Itoa(len(tables))))
			top = slices.DeleteFunc(slices.Clone(row), func(text string) bool { return strings.HasPrefix(text, "#") })
			side = make([]string, len(row)-len(top))
		case side != nil:
			for i := range min(len(side), len(row)) {
				if row[i] != "" { // a blank repeats the marker above it
					side[i] = row[i]
				}
			}
			for i, limit := range row[min(len(side), len(row)):min(len(row), len(side)+max(1, len(top)))] {
				w.addCell(tables[len(tables)-1], s.Name, slices.Concat(side, top[min(i, len(top)):min(i+1, len(top))]), limit)
			}
		}
	}
	return tables
}

func trimmed(row []string) []string {
	row = slices.Clone(row)
	for i := range row {
		row[i] = strings.TrimSpace(row[i])
	}
	for len(row) > 0 && row[len(row)-1] == "" {
		row = row[:len(row)-1]
	}
	return row
}

// newTable reads a heading: "# = Title", "#cells:2=Title" or "#500=Title".
func newTable(heading, key string) *quotaTable {
	table := &quotaTable{key: key, takes: 1, total: math.Inf(1)}
	settings, _, _ := strings.Cut(heading[1:], "=")
	for setting := range strings.FieldsSeq(strings.ReplaceAll(settings, ": ", ":")) {
		if takes, err := strconv.Atoi(strings.TrimPrefix(setting, "cells:")); err == nil && strings.HasPrefix(setting, "cells:") {
			table.takes = takes
		} else {
			table.total = readLimit(setting)
		}
	}
	return table
}

func (w *workbook) addCell(table *quotaTable, sheetName string, markers []string, text string) {
	if text == "" {
		return
	}
	limit, priority, _ := strings.Cut(text, ":")
	c := &quotaCell{table: table, path: "/" + sheetName + "/" + strings.Join(markers, "/"), markers: markers, limit: readLimit(limit)}
	c.priority, _ = strconv.Atoi(priority)
	table.cells = append(table.cells, c)
	w.cells[c.path] = c
}

// readLimit reads a number, or the top of a range such as 10-20. Anything else does not limit.
func readLimit(text string) float64 {
	limit, err := strconv.ParseFloat(text[strings.LastIndexByte(text, '-')+1:], 64)
	if err != nil {
		return math.Inf(1)
	}
	return limit
}
