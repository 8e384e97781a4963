package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"canvass/session/api"
	"canvass/survey/secret"
	"canvass/survey/sheet"
)

type readSpreadsheetInput struct {
	FileID   string `json:"file_id,omitempty"`
	Name     string `json:"name,omitempty" doc:"In place of file_id"`
	Sheet    string `json:"sheet,omitempty" doc:"By default all, as far as they fit"`
	StartRow int    `json:"start_row,omitempty" doc:"From 1"`
}

// sheetPage is some rows of a sheet.
type sheetPage struct {
	Name      string     `json:"name"`
	TotalRows int        `json:"total_rows"`
	StartRow  int        `json:"start_row"`
	Rows      [][]string `json:"rows"`
	// NextRow is where to go on, if rows were left out.
	NextRow int `json:"next_row,omitempty"`
}

func (a *Agent) readSpreadsheet(ctx context.Context, in readSpreadsheetInput) (any, error) {
	f, data, err := a.content(ctx, in.FileID, in.Name)
	if err != nil {
		return nil, err
	}
	if !sheet.Supported(f.Name) {
		return nil, fmt.Errorf("%s is not a spreadsheet; use %s", f.Name, api.ReadFileTool)
	}
	sheets, err := sheet.Read(f.Name, data)
	if err != nil {
		return nil, err
	}
	var names []string
	var pages []sheetPage
	room := pageBytes
	for _, s := range sheets {
		if names = append(names, s.Name); in.Sheet == "" || strings.EqualFold(s.Name, in.Sheet) {
			pages = append(pages, pageOf(s, max(in.StartRow, 1), &room))
		}
	}
	if pages == nil {
		return nil, fmt.Errorf("%s has no sheet %q; its sheets are: %s", f.Name, in.Sheet, strings.Join(names, ", "))
	}
	return map[string]any{"file_id": f.ID, "name": f.Name, "sheets": pages}, nil
}

// pageOf takes rows while there is room, which it counts down in bytes.
func pageOf(s sheet.Sheet, startRow int, room *int) sheetPage {
	page := sheetPage{Name: s.Name, TotalRows: len(s.Rows), StartRow: startRow, Rows: [][]string{}}
	for r := startRow - 1; r < len(s.Rows); r++ {
		if *room <= 0 {
			page.NextRow = r + 1
			break
		}
		page.Rows = append(page.Rows, append([]string{}, s.Rows[r]...))
		*room -= len(strings.Join(s.Rows[r], `","`)) + len(`[""],`)
	}
	return page
}

type writeSpreadsheetInput struct {
	Name   string       `json:"name"`
	Sheets []sheetInput `json:"sheets"`
}

type sheetInput struct {
	Name     string     `json:"name"`
	Rows     [][]string `json:"rows"`
	StartRow int        `json:"start_row,omitempty" doc:"Replace only the rows from this one (from 1) and keep the rest. Without it, rows is the whole sheet"`
}

func (a *Agent) writeSpreadsheet(ctx context.Context, in writeSpreadsheetInput) (any, error) {
	if !sheet.Supported(in.Name) {
		return nil, fmt.Errorf("%s is not an .xls, .xlsx, .csv or .tsv file; for text use %s", in.Name, api.WriteFileTool)
	}
	old, err := a.existing(ctx, in.Name)
	var current []sheet.Sheet
	if len(old) > 0 {
		current, err = sheet.Read(in.Name, old)
	}
	if err != nil {
		return nil, err
	}
	sheets := make([]sheet.Sheet, len(in.Sheets))
	for i, s := range in.Sheets {
		if err := secret.Check(slices.Concat(s.Rows...)...); err != nil {
			return nil, err
		}
		if sheets[i], err = s.over(current); err != nil {
			return nil, err
		}
	}
	data, err := sheet.Write(in.Name, old, sheets...)
	if err != nil {
		return nil, err
	}
	return a.put(ctx, in.Name, data)
}

// over returns the whole sheet that the input makes of the current ones.
func (s sheetInput) over(current []sheet.Sheet) (sheet.Sheet, error) {
	if s.StartRow == 0 {
		return sheet.Sheet{Name: s.Name, Rows: s.Rows}, nil
	}
	i := sheet.Index(current, s.Name)
	if i < 0 {
		return sheet.Sheet{}, fmt.Errorf("there is no sheet %q yet, so leave out start_row", s.Name)
	}
	rows, first := current[i].Rows, s.StartRow-1
	if first < 0 || first > len(rows) {
		return sheet.Sheet{}, fmt.Errorf("start_row must be from 1 to %d, the row after the last of %q", len(rows)+1, s.Name)
	}
	return sheet.Sheet{Name: s.Name, Rows: slices.Concat(rows[:first], s.Rows, rows[min(first+len(s.Rows), len(rows)):])}, nil
}
